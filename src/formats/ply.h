/* PLY is read here, because assimp fills in what a cut file lacks, mixes up texture coordinates
 * along seams, and fails on binary data whose first byte is a line feed. */
#pragma once

#include "src/formats/statements.h"

typedef enum { TR_PLY_TEXT, TR_PLY_LITTLE_ENDIAN, TR_PLY_BIG_ENDIAN } TrPlyEncoding;
typedef enum { TR_PLY_SIGNED, TR_PLY_UNSIGNED, TR_PLY_REAL } TrPlySort;

typedef struct {
  TrPlySort sort;
  guint size; /* in bytes */
} TrPlyType;

/* What a property is for. */
typedef enum {
  TR_PLY_X,
  TR_PLY_Y,
  TR_PLY_Z,
  TR_PLY_NX,
  TR_PLY_NY,
  TR_PLY_NZ,
  TR_PLY_U,
  TR_PLY_V,
  TR_PLY_RED,
  TR_PLY_GREEN,
  TR_PLY_BLUE,
  TR_PLY_ALPHA,
  TR_PLY_CORNERS,
  TR_PLY_CORNER_UVS,
  TR_PLY_UNUSED
} TrPlyRole;

typedef struct {
  TrPlyRole role;
  TrPlyType type;
  TrPlyType length_type; /* of size 0, unless it is a list */
} TrPlyProperty;

typedef struct {
  gboolean is_vertex, is_face;
  guint n;
  guint first_property, n_properties; /* among the header's */
  guint roles;                        /* a bit for each that it has */
} TrPlyElement;

typedef struct {
  TrPlyEncoding encoding;
  GArray *elements, *properties;
  char *texture; /* the name of a picture, or NULL */
} TrPlyHeader;

/* Leaves the statements at the start of the data. */
TrPlyHeader tr_ply_header_read(TrSource *source, TrStatements *statements);
void tr_ply_header_clear(TrPlyHeader *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrPlyHeader, tr_ply_header_clear)

static inline gboolean tr_ply_has(const TrPlyElement *element, TrPlyRole role)
{
  return (element->roles >> role & 1) != 0;
}
