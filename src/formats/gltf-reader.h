/* What the parts of the glTF reader share. After a failure every getter gives a harmless value, so
 * a part may read on, and need check only before it relies on what it got. */
#pragma once

#include "src/formats/gltf.h"
#include "src/formats/source.h"

#include <jansson.h>

typedef struct {
  TrSource *source;
  TrAsset *asset;
  const json_t *root;
  const char *list; /* with `item`, the place that messages name; or NULL */
  guint item;
  GBytes *chunk;      /* a GLB's own buffer, or NULL */
  GPtrArray *buffers; /* GBytes */
  float **floats;     /* for each accessor, once it is decoded */
  GHashTable *images; /* TrImage or NULL, by twice its index, plus 1 if it is drawn */
  GArray *mappings;   /* TrGltfMapping, for each material */
  guint64 n_spent;    /* bytes decoded */
  guint64 n_vertices, n_triangles;
  guint n_unnamed_morphs;
} TrGltfReader;

/* Which texture coordinates a material uses, and how it moves them. */
typedef struct {
  guint set;
  double offset[2], scale[2], rotation;
} TrGltfMapping;

static inline gboolean tr_gltf_ok(const TrGltfReader *reader)
{
  return !reader->source->has_stopped;
}

/* gltf-values.c */

gboolean tr_gltf_fail(TrGltfReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean tr_gltf_refuse(TrGltfReader *reader, const char *key);
/* The length of an array that may be absent. */
guint tr_gltf_count(TrGltfReader *reader, const json_t *object, const char *key, guint most);
/* A whole number. It must be there if `otherwise` is TR_NONE. */
guint tr_gltf_whole(TrGltfReader *reader, const json_t *object, const char *key, guint otherwise);
/* An index into one of the root's lists, or TR_NONE if `value` is NULL. */
guint tr_gltf_index(TrGltfReader *reader, const json_t *value, const char *list);
/* The item of one of the root's lists that the key's value points to, or NULL. */
const json_t *tr_gltf_follow(TrGltfReader *reader, const json_t *object, const char *key,
                             const char *list);
/* A number if n is 0, or else an array of n. They stay as they are if the key is absent. */
void tr_gltf_numbers(TrGltfReader *reader, const json_t *object, const char *key, double *numbers,
                     guint n);
/* The word's place among `words`; 0 if the key is absent. */
guint tr_gltf_word(TrGltfReader *reader, const json_t *object, const char *key,
                   const char *const *words);
const char *tr_gltf_name(const json_t *object);
const json_t *tr_gltf_extension(const json_t *object, const char *name);

/* gltf-accessors.c */

/* Counts bytes against the budget, which keeps a small file from asking for vast memory. */
gboolean tr_gltf_spend(TrGltfReader *reader, guint64 n_bytes);
/* Errors do not name the URI. */
GBytes *tr_gltf_load_uri(TrGltfReader *reader, const char *uri, GError **error);
/* The bytes of the view that the object's "bufferView" points to. */
GBytes *tr_gltf_view(TrGltfReader *reader, const json_t *object);
/* Each gives a shared array of an accessor's elements, or NULL on failure. There must be `*n` of
 * them, unless that is 0, in which case it is set. Floats are finite, and must not be changed. */
float *tr_gltf_floats(TrGltfReader *reader, const json_t *index, guint width, guint *n);
guint32 *tr_gltf_wholes(TrGltfReader *reader, const json_t *index, guint width, guint *n);

/* Each adds one item to the asset, and needs the lists before it to be complete. */
void tr_gltf_read_material(TrGltfReader *reader, const json_t *json);
void tr_gltf_read_mesh(TrGltfReader *reader, const json_t *json);
void tr_gltf_read_skin(TrGltfReader *reader, const json_t *json);
void tr_gltf_read_node(TrGltfReader *reader, const json_t *json);
/* Joins the nodes into trees, and checks what they carry. */
void tr_gltf_link_nodes(TrGltfReader *reader);
void tr_gltf_read_clip(TrGltfReader *reader, const json_t *json);

TrGltfMapping tr_gltf_mapping(const TrGltfReader *reader, guint material);
gboolean tr_gltf_mappings_agree(TrGltfMapping a, TrGltfMapping b);
/* All of a primitive but its triangles. */
void tr_gltf_read_vertices(TrGltfReader *reader, const json_t *primitive, TrGltfMapping mapping,
                           TrSurface *surface);
