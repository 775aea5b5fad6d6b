/* Turns what assimp has read into an asset, in a process of its own: see import.c. */
#pragma once

#include "solvers/affine.h"
#include "src/formats/source.h"

#include <assimp/scene.h>

typedef struct {
  const char *ending, *title;
  gboolean has_ids;      /* its nodes have them as well as names */
  gboolean is_in_metres; /* assimp has scaled its root */
} TrImportFormat;

typedef struct {
  TrSource *source;
  const TrImportFormat *format;
  const struct aiScene *scene;
  GHashTable *nodes; /* each name's index plus 1 */
  guint64 n_vertices, n_triangles;
} TrImport;

void tr_import_scene(TrSource *source, const TrImportFormat *format, const struct aiScene *scene);
void tr_import_materials(TrImport *import);
/* Gives the node a mesh made of these meshes of the scene, and an armature if they have bones. */
void tr_import_meshes(TrImport *import, guint node, const guint *meshes, guint n);

static inline guint tr_import_find_node(const TrImport *import, const char *name)
{
  return GPOINTER_TO_UINT(g_hash_table_lookup(import->nodes, name)) - 1;
}

static inline TrVec3 tr_import_vector(struct aiVector3D a)
{
  return tr_vec(a.x, a.y, a.z);
}

static inline TrAffine tr_import_affine(struct aiMatrix4x4 m)
{
  return (TrAffine){{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}
