/* The steps of making a kit, in their order, and what they share. */
#pragma once

#include "src/design/kit.h"
#include "src/design/stacking.h"
#include "src/motion/travel.h"

/* A slider, as its carrier sees it. */
typedef struct {
  guint pin;
  guint from, toward;     /* the anchors of its line */
  double least, greatest; /* its stops, which are infinite where it has none */
} TrGuide;

/* Points that move as one. */
typedef struct {
  GArray *pins;     /* guint */
  GArray *guides;   /* TrGuide */
  GPtrArray *names; /* of the records in it that have one; not owned */
  gboolean is_ground;
} TrKitBody;

typedef struct {
  TrKit *kit;
  const TrAssembly *assembly;
  TrProgress *progress;
  const TrRecord *sheet; /* may be NULL */
  GPtrArray *bodies;     /* TrKitBody; each becomes the part of the same index */
  TrTravel *travel;
  /* By anchor: its TrVec3 in each pose of its island, or NULL if it is still. */
  const GArray **ways;
} TrWorkshop;

/* Makes the pins and the bodies. */
void tr_workshop_find_bodies(TrWorkshop *shop);
/* Chooses all but the size of the sheet. */
void tr_workshop_choose_sizes(TrWorkshop *shop);
void tr_workshop_shape_parts(TrWorkshop *shop);
TrContacts tr_workshop_find_contacts(const TrWorkshop *shop);
/* Gives the parts their layers, and adds the spacers. */
void tr_workshop_stack(TrWorkshop *shop);
void tr_kit_engrave(TrKit *kit);
void tr_workshop_pack(TrWorkshop *shop);

static inline TrVec3 tr_workshop_pin_at(const TrWorkshop *shop, guint pin)
{
  return shop->assembly->state->at[tr_kit_pin(shop->kit, pin)->anchor];
}

static inline guint tr_workshop_n_poses(const TrWorkshop *shop, guint anchor)
{
  return shop->ways[anchor] ? shop->ways[anchor]->len : 1;
}

static inline TrVec3 tr_workshop_posed(const TrWorkshop *shop, guint anchor, guint pose)
{
  const GArray *way = shop->ways[anchor];
  return way ? g_array_index(way, TrVec3, MIN(pose, way->len - 1))
             : shop->assembly->state->at[anchor];
}

/* A field of the sheet record. */
static inline double tr_workshop_size_or(const TrWorkshop *shop, TrSheetField field,
                                         double if_left_out)
{
  return shop->sheet ? tr_record_number_or(shop->sheet, field, if_left_out) : if_left_out;
}

/* The pin that is farthest from a body's first. The two tell where the body is. */
guint tr_workshop_far_pin(const TrWorkshop *shop, const TrKitBody *body);

/* Adds a part that has no shape yet, and takes the name. */
TrPart *tr_kit_add_part(TrKit *kit, TrPartRole role, char *name);
/* A ring that fills one layer of a pin. */
void tr_kit_add_spacer(TrKit *kit, guint layer, TrVec3 in_scene);
double tr_kit_spacer_radius(const TrKit *kit);

static inline gboolean tr_kit_is_metric(const TrKit *kit)
{
  return g_str_equal(kit->file_unit, "mm");
}

/* A round number of whichever unit the files are in, as a length in the scene. */
static inline double tr_kit_length(const TrKit *kit, double millimetres, double inches)
{
  return (tr_kit_is_metric(kit) ? millimetres : inches) / kit->file_scale;
}

void tr_kit_warn(TrKit *kit, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The first few of an array of names, in quotes, and how many more there are. */
char *tr_quote_names(const GPtrArray *names);
