/* A file that is being read into an asset, and the files beside it that it names. */
#pragma once

#include "src/formats/assets.h"

typedef struct {
  GBytes *bytes;
  const char *path;
  const char *shown; /* the path, for messages */
  TrProgress *progress;
  TrAsset *asset;    /* as far as it has got */
  guint line;        /* for messages, or 0 */
  GHashTable *files; /* GBytes, by real path: those beside it that have been read */
  guint64 n_bytes;   /* in it and in them */
  guint64 n_pixels;
  gboolean has_stopped;
  GError *error; /* the first; none if it was cancelled */
} TrSource;

/* Stops the reading, and returns FALSE. Only the first cause is kept. */
gboolean tr_source_fail(TrSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A note on the asset, with the line if there is one. After the first few, they are dropped. */
void tr_source_warn(TrSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Returns whether to go on. */
gboolean tr_source_report(TrSource *source, double fraction);
/* Fails if these are beyond the limits. */
gboolean tr_source_allows(TrSource *source, guint64 n_vertices, guint64 n_triangles);

/* An ordinary file, in the source's folder or below it. Errors do not name it. */
GBytes *tr_source_load_beside(TrSource *source, const char *name, GError **error);
/* Likewise, but since such paths are often another machine's, also by its last part alone. */
GBytes *tr_source_find_beside(TrSource *source, const char *name, GError **error);
/* The picture in `file`, or NULL with a note. With no file, `cause` says why. */
TrImage *tr_source_texture(TrSource *source, const char *name, GBytes *file, const GError *cause,
                           gboolean is_drawn);

/* Takes the surface, and gives it a mesh and a node that are named after the file. */
void tr_source_add_lone_surface(TrSource *source, TrSurface surface);

void tr_gltf_read(TrSource *source);
void tr_obj_read(TrSource *source);
void tr_collada_read(TrSource *source);
void tr_fbx_read(TrSource *source);
void tr_ply_read(TrSource *source);
void tr_stl_read(TrSource *source);
void tr_bvh_read(TrSource *source);
void tr_trc_read(TrSource *source);
void tr_amc_read(TrSource *source);
void tr_asf_read(TrSource *source);
void tr_c3d_read(TrSource *source);
void tr_csv_read(TrSource *source);
