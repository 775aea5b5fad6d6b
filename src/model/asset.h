/* An asset is the bulk data that a scene names by a path: meshes on a tree of nodes, with their
 * materials and clips, laid out much as glTF has them. Once it is shared it never changes: an edit
 * changes a copy, which costs little because the bulk arrays are shared. */
#pragma once

#include "solvers/affine.h"
#include "src/model/capture.h"
#include "src/model/image.h"
#include "src/model/surface.h"

enum { TR_MOST_NODES = 100000, TR_MOST_JOINTS = 10000, TR_MOST_MORPHS = 1000 };

/* A parent may come after its child, but no node is its own ancestor. */
typedef struct {
  char *name;                   /* may be NULL */
  guint parent, mesh, armature; /* or TR_NONE */
  TrPlacement local;
} TrNode;

typedef struct {
  char *name;       /* may be NULL */
  GArray *surfaces; /* TrSurface, each with every morph; all have weights or none has */
  GPtrArray *morph_names;
  GArray *morph_weights; /* double: as many, for when nothing else sets them */
} TrMesh;

/* A vertex goes to the sum over its joints of: weight x the node's place x `unbind` x the vertex.
 * The place of the mesh's own node then counts for nothing. */
typedef struct {
  guint node;
  TrAffine unbind;
} TrArmatureJoint;

typedef struct {
  char *name;     /* may be NULL */
  GArray *joints; /* TrArmatureJoint, no node twice */
} TrArmature;

typedef enum { TR_WRAP_REPEAT, TR_WRAP_CLAMP, TR_WRAP_MIRROR } TrWrap;
typedef enum { TR_ALPHA_OPAQUE, TR_ALPHA_MASK, TR_ALPHA_BLEND } TrAlpha;

/* Only the colour is drawn; the others are carried along for export. */
typedef enum {
  TR_MAP_COLOUR,
  TR_MAP_METAL,
  TR_MAP_NORMAL,
  TR_MAP_OCCLUSION,
  TR_MAP_GLOW,
  TR_N_MAPS
} TrMap;

typedef struct {
  TrImage *image; /* may be NULL */
  TrWrap wrap_u, wrap_v;
  gboolean is_blocky; /* enlarged without smoothing */
} TrTexture;

typedef struct {
  char *name;       /* may be NULL */
  double colour[4]; /* red, green and blue in linear light, and alpha */
  double glow[3];
  double metal, roughness;
  TrTexture maps[TR_N_MAPS];
  TrAlpha alpha;
  double cutoff; /* of a mask */
  gboolean is_two_sided, is_unlit;
} TrMaterial;

typedef enum { TR_MOVES_TRANSLATION, TR_MOVES_ROTATION, TR_MOVES_SCALE, TR_MOVES_MORPHS } TrMoves;
typedef enum { TR_BETWEEN_LINEAR, TR_BETWEEN_STEP, TR_BETWEEN_CUBIC } TrBetween;

/* Its arrays are shared. */
typedef struct {
  guint node;
  TrMoves moves;
  TrBetween between;
  guint n_keys;  /* 1 or more */
  guint width;   /* numbers in a value: 3, 4 for x, y, z, w, or as many as the mesh has morphs */
  float *times;  /* seconds, rising */
  float *values; /* a cubic key has three: the tangent in, the value, and the tangent out */
} TrChannel;

typedef struct {
  char *name;       /* may be NULL */
  GArray *channels; /* TrChannel */
} TrClip;

typedef struct TrAsset {
  GArray *nodes, *meshes, *armatures, *materials, *clips;
  TrImage *picture;   /* instead of all those, for a picture that is not yet a mesh; or NULL */
  TrCapture *capture; /* likewise, for a file of motion alone; or NULL */
  GPtrArray *notes;   /* for the user: what was left out, or only done roughly */
  char *failure;      /* why it has nothing, if its file could not be used; or NULL */
  char *hash;         /* of the bytes that it was last saved as, or NULL; only saving touches it */
  TrQuat stood_up;    /* how it was turned as it was read, to have y up */
  gboolean is_saved;  /* its file has it as it is; a copy starts as FALSE */
} TrAsset;

TrAsset *tr_asset_new(void);
TrAsset *tr_asset_new_failed(const char *failure);
/* To be changed. */
TrAsset *tr_asset_copy(const TrAsset *asset);
/* These take NULL too. */
TrAsset *tr_asset_ref(TrAsset *asset);
void tr_asset_unref(TrAsset *asset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrAsset, tr_asset_unref)

/* Each adds a plain one, which lasts until the next of its sort is added. Names may be NULL. */
TrNode *tr_asset_add_node(TrAsset *asset, const char *name, guint parent);
TrMesh *tr_asset_add_mesh(TrAsset *asset, const char *name);
TrArmature *tr_asset_add_armature(TrAsset *asset, const char *name);
TrMaterial *tr_asset_add_material(TrAsset *asset, const char *name);
TrClip *tr_asset_add_clip(TrAsset *asset, const char *name);
/* Adds the sentence, unless it is there already. */
void tr_asset_note(TrAsset *asset, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds a copy of another asset's mesh, with its materials counted from `first_material`. */
TrMesh *tr_asset_add_mesh_like(TrAsset *asset, const TrMesh *mesh, guint first_material);
/* Adds all that another has, after what is there. */
void tr_asset_append(TrAsset *whole, const TrAsset *other);

static inline TrNode *tr_asset_node(const TrAsset *asset, guint index)
{
  return &g_array_index(asset->nodes, TrNode, index);
}

static inline TrMesh *tr_asset_mesh(const TrAsset *asset, guint index)
{
  return &g_array_index(asset->meshes, TrMesh, index);
}

static inline TrSurface *tr_mesh_surface(const TrMesh *mesh, guint index)
{
  return &g_array_index(mesh->surfaces, TrSurface, index);
}

static inline TrArmature *tr_asset_armature(const TrAsset *asset, guint index)
{
  return &g_array_index(asset->armatures, TrArmature, index);
}

static inline TrArmatureJoint *tr_armature_joint(const TrArmature *armature, guint index)
{
  return &g_array_index(armature->joints, TrArmatureJoint, index);
}

static inline TrMaterial *tr_asset_material(const TrAsset *asset, guint index)
{
  return &g_array_index(asset->materials, TrMaterial, index);
}

static inline TrClip *tr_asset_clip(const TrAsset *asset, guint index)
{
  return &g_array_index(asset->clips, TrClip, index);
}

/* TR_NONE if it has none of that name. */
guint tr_mesh_find_morph(const TrMesh *mesh, const char *name);

/* Every node, each after its parent. */
guint *tr_asset_order(const TrAsset *asset);
/* Where each node is in the asset's own space. */
TrAffine *tr_asset_places(const TrAsset *asset);

/* Between linear light and sRGB, both from 0 to 1. */
double tr_light_to_srgb(double light);
double tr_srgb_to_light(double value);
