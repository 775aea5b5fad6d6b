/* An easel holds one skin's vertices, where they are in the scene at rest, while a brush works on
 * its asset. A brush is a ball there, so a stroke does the same in any pose. */
#pragma once

#include "src/skin/stage.h"

typedef struct {
  TrVec3 centre;
  double radius;
} TrDab;

/* One surface of the asset. */
typedef struct {
  guint node, index;
  guint first, n; /* of the easel's vertices */
  GArray *joints; /* TrAffine: where each takes a vertex, at rest */
} TrEaselSheet;

typedef struct {
  GArray *sheets;
  GArray *rest; /* TrFloat3 */
  GArray *carriers;
  TrAffine placement;
  /* These two are empty until tr_easel_connect(). Vertices in one place count as the first. */
  guint *same;
  TrLists neighbours;
} TrEasel;

TrEasel *tr_easel_new(const TrStage *stage, const TrRecord *skin);
void tr_easel_free(TrEasel *easel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrEasel, tr_easel_free)

void tr_easel_connect(TrEasel *easel, const TrAsset *asset);

static inline const TrEaselSheet *tr_easel_sheet(const TrEasel *easel, guint index)
{
  return &g_array_index(easel->sheets, TrEaselSheet, index);
}

/* The sheet of a piece of its skin. */
const TrEaselSheet *tr_easel_find(const TrEasel *easel, const TrPiece *piece);
const TrFloat3 *tr_sheet_rest(const TrEasel *easel, const TrEaselSheet *sheet);
/* The x that is half way across it. */
double tr_easel_middle(const TrEasel *easel);

/* From 1 at the centre, smoothly to 0 at the rim. */
double tr_dab_falloff(TrDab dab, TrFloat3 at);
gboolean tr_dab_touches(TrDab dab, const TrEasel *easel, const TrEaselSheet *sheet);

/* A node's mesh, to be changed: if another node has the same one, it gets a copy. */
TrMesh *tr_asset_own_mesh(TrAsset *asset, guint node);
