/* What the parts of the glTF writer share. */
#pragma once

#include "src/formats/gltf.h"

#include <jansson.h>

typedef struct {
  const TrAsset *asset;
  json_t *root;
  GPtrArray *views;  /* GBytes, for each buffer view */
  GHashTable *known; /* so that equal data are written once */
  gsize size;        /* of the buffer so far */
  guint *meshes;     /* each one's index in the file, or TR_NONE if it is left out */
  gboolean is_finite;
} TrGltfWriter;

typedef enum { TR_GLTF_OTHER, TR_GLTF_VERTICES = 34962, TR_GLTF_INDICES = 34963 } TrGltfTarget;

typedef struct {
  TrGltfComponent component;
  guint width;
  TrGltfTarget target;
  gboolean is_normalised, has_bounds;
} TrGltfLayout;

/* gltf-write-data.c. All of these take the JSON values and the bytes that they are given. */

void tr_gltf_writer_init(TrGltfWriter *writer, const TrAsset *asset);
void tr_gltf_writer_clear(TrGltfWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrGltfWriter, tr_gltf_writer_clear)

/* Appends to the object's array, which is made only then, since glTF allows no empty ones. Returns
 * the index. */
guint tr_gltf_append(json_t *object, const char *key, json_t *item);
void tr_gltf_set_whole(json_t *object, const char *key, gsize number);
json_t *tr_gltf_text(const char *text);
/* An object, with the name if there is one. */
json_t *tr_gltf_named(const char *name);
/* A number if n is 0, or else an array of n. */
void tr_gltf_set_numbers(TrGltfWriter *writer, json_t *object, const char *key,
                         const double *numbers, guint n);
/* The first `size` bytes of a shared array, which it keeps. */
GBytes *tr_gltf_borrow(gpointer shared, gsize size);
/* These return an index. */
guint tr_gltf_add_accessor(TrGltfWriter *writer, GBytes *data, TrGltfLayout layout);
guint tr_gltf_add_image(TrGltfWriter *writer, const TrImage *image);

/* Each writes a whole list, and needs those before it. */
void tr_gltf_write_materials(TrGltfWriter *writer);
void tr_gltf_write_meshes(TrGltfWriter *writer);
void tr_gltf_write_nodes(TrGltfWriter *writer);
void tr_gltf_write_clips(TrGltfWriter *writer);
