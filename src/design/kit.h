/* A kit is a planar mechanism as flat parts: shaped, given layers, labelled and laid out on a
 * sheet. It keeps nothing of the scene. Lengths are in the scene's units. */
#pragma once

#include "src/assembly/assembly.h"
#include "src/design/convex.h"
#include "src/kinds/sheet.h"
#include "src/model/progress.h"

typedef struct {
  guint pin; /* TR_NONE in a spacer */
  TrVec3 at;
} TrHole;

/* The slot that a slider's pin runs in. */
typedef struct {
  guint pin;
  TrVec3 ends[2];
} TrGroove;

/* Runs along the part's x axis. */
typedef struct {
  char *text;
  TrVec3 centre;
  double height; /* of a capital */
} TrEngraving;

#define TR_FONT_SIZE_PER_CAPITAL 1.38

/* A generous guess, since whatever reads a file chooses the font. */
double tr_engraving_width(const TrEngraving *engraving);

typedef enum { TR_PART_BASE, TR_PART_LINK, TR_PART_SPACER } TrPartRole;

/* In coordinates of its own, in which it lies as low as it can. */
typedef struct {
  char *name;
  TrPartRole role;
  guint layer; /* 0 is the base's */
  /* All of it is within `radius` of this convex polygon, which is what collides and is packed. */
  GArray *core; /* TrVec3 */
  double radius;
  GArray *holes;       /* TrHole */
  GArray *grooves;     /* TrGroove */
  GPtrArray *contours; /* the cutter's way, kerf allowed for, with the outline last */
  GArray *engravings;  /* TrEngraving */
  TrLocation in_scene, on_sheet;
} TrPart;

typedef struct {
  char *name;
  guint anchor;
  gboolean is_shaft; /* of a motor */
  GArray *parts;     /* those that it goes through but spacers, from the lowest up */
} TrKitPin;

typedef struct {
  double sizes[TR_SHEET_N_FIELDS]; /* as the scene gives them, or as chosen for it */
  const char *file_unit;           /* "mm" or "in" */
  double file_scale;               /* from the scene's units to that */
  GPtrArray *parts;                /* TrPart; empty if there is nothing to cut */
  GPtrArray *pins;                 /* TrKitPin */
  guint n_layers;                  /* above the base */
  GArray *sheets;                  /* TrExtent */
  TrVec3 size;                     /* of all of them, from the origin */
  GPtrArray *warnings;             /* sentences */
} TrKit;

/* Of an assembly that has been solved. Returns NULL if it is cancelled. */
TrKit *tr_kit_new(const TrAssembly *assembly, TrProgress *progress);
void tr_kit_free(TrKit *kit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrKit, tr_kit_free)

static inline TrPart *tr_kit_part(const TrKit *kit, guint part)
{
  return g_ptr_array_index(kit->parts, part);
}

static inline TrKitPin *tr_kit_pin(const TrKit *kit, guint pin)
{
  return g_ptr_array_index(kit->pins, pin);
}

/* Of the circle that the cutter follows for a hole. */
double tr_kit_cut_radius(const TrKit *kit);

/* A line for each pin that joins parts, saying what goes on it from the base up. */
GStrv tr_kit_describe_pins(const TrKit *kit);
