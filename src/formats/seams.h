/* Gathers vertices from a file whose faces give each corner its own normal or place on a picture.
 * The file's vertices keep their numbers, and copies along the seams come after them. */
#pragma once

#include "src/model/surface.h"

/* What sets a vertex apart from others at its place. A normal of no length is found later. */
typedef struct {
  guint listed;
  TrUv uv;
  TrFloat3 normal;
} TrLook;

typedef struct {
  GArray *positions; /* TrFloat3, for each vertex */
  GArray *looks;     /* likewise; `listed` is TR_NONE until a face asks for the vertex */
  GArray *colours;   /* guint32, for each listed vertex */
  GHashTable *copies;
  gboolean has_uvs, has_colours; /* for the caller to set */
} TrSeams;

TrSeams tr_seams_new(void);
void tr_seams_clear(TrSeams *seams);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrSeams, tr_seams_clear)

/* Adds the file's next vertex, with the look that it has unless a face gives it another. */
void tr_seams_list(TrSeams *seams, TrFloat3 position, guint32 colour, TrLook look);
/* Once all are listed. The first look that a vertex is given is its own; each other makes a copy.
 */
guint tr_seams_vertex(TrSeams *seams, TrLook look);
/* Gives the vertices to a surface that has only its triangles. */
void tr_seams_finish(const TrSeams *seams, TrSurface *surface);
