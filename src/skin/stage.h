/* The stage is all the skins of a scene as one asset, with a node for each carrier. What is drawn,
 * sampled and exported is a pose of it. It is built again after each edit. */
#pragma once

#include "src/skin/deform.h"
#include "src/skin/wardrobe.h"

/* A time in one of the stage's clips. */
typedef struct {
  guint clip; /* or TR_NONE */
  double seconds;
} TrCue;

#define TR_NO_CUE ((TrCue){TR_NONE, 0})

/* What a strip's clip does beyond the reach of bones: it scales nodes, slides joints, and turns
 * nodes that have no bone. */
typedef struct {
  TrId skin;
  guint clip; /* of the skin's own asset */
  double seconds, weight;
} TrAccent;

/* A surface where a node has it. */
typedef struct {
  TrId skin;
  guint node;
  guint own_node, index; /* the node in the skin's own asset, and which surface of its mesh */
  const TrSurface *surface;
  TrBlend blend;
  gboolean is_flat;
  gboolean is_hidden;            /* with its actor */
  double *morph_weights;         /* in the pose; the pieces of one node share them */
  TrFloat3 *positions, *normals; /* in the pose */
} TrPiece;

typedef struct {
  TrAsset *asset; /* at rest */
  GArray *carriers;
  GArray *pieces;    /* TrPiece, in the order of drawing */
  guint *carrier_of; /* by node, or TR_NONE */
  guint *node_of;    /* by carrier */
  guint *order;      /* of the nodes, each after its parent */
  GArray *rest;      /* TrAffine, by node */

  GArray *clip_skins;    /* TrId, by clip */
  GArray *accents;       /* TrAccent, each laid over the last; empty at first */
  TrPresence *presences; /* by node; NULL unless it is of a frame with actors */

  /* The pose, by node. */
  TrPlacement *locals;
  TrAffine *places;
  double **morph_weights;
  TrCue cue;
  guint revision; /* grows whenever the pose changes */
  guint deformed; /* the revision that the pieces are in */
} TrStage;

TrStage *tr_stage_new(const TrAssembly *assembly, const TrWardrobe *wardrobe);
/* Meshes and weights the skins there and then. */
TrStage *tr_stage_new_dressed(const TrAssembly *assembly);
void tr_stage_free(TrStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrStage, tr_stage_free)

static inline TrPiece *tr_stage_piece(const TrStage *stage, guint index)
{
  return &g_array_index(stage->pieces, TrPiece, index);
}

/* Whether it is seen, and is of this skin; or of any, for TR_NONE. */
static inline gboolean tr_piece_shows(const TrPiece *piece, TrId skin)
{
  return !piece->is_hidden && (skin == TR_NONE || skin == piece->skin);
}

/* A clip of a skin's own asset, among the stage's; or TR_NONE. */
guint tr_stage_find_clip(const TrStage *stage, TrId skin, guint clip);
/* TR_NONE if the record is none. */
guint tr_stage_find_carrier(const TrStage *stage, TrId body);
/* The one that moves most of a vertex, or TR_NONE. */
guint tr_piece_mover(const TrStage *stage, const TrPiece *piece, guint vertex);
/* How much of each vertex a carrier moves. */
float *tr_piece_shares(const TrStage *stage, const TrPiece *piece, guint carrier);
