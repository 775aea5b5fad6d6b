#include "src/formats/import.h"
#include "src/formats/mend.h"
#include "src/formats/weld.h"

#include <assimp/cimport.h>
#include <glib/gi18n-lib.h>

/* What `vectors` add to `base`. Either may be NULL. */
static TrFloat3 *differences(const struct aiVector3D *vectors, const struct aiVector3D *base,
                             guint n)
{
  TrFloat3 *found = vectors ? tr_shared_new(TrFloat3, n) : NULL;
  for (guint v = 0; found && v < n; v++)
    found[v] = tr_narrow(
        tr_sub(tr_import_vector(vectors[v]), base ? tr_import_vector(base[v]) : tr_vec(0, 0, 0)));
  return found;
}

static void read_vertices(const struct aiMesh *from, TrSurface *surface)
{
  const guint n = surface->n_vertices = surface->n_listed = from->mNumVertices;
  surface->positions = differences(from->mVertices, NULL, n);
  surface->normals = differences(from->mNormals, NULL, n);
  surface->uvs = from->mTextureCoords[0] ? tr_shared_new(TrUv, n) : NULL;
  for (guint v = 0; surface->uvs && v < n; v++)
    surface->uvs[v] = (TrUv){from->mTextureCoords[0][v].x, 1 - from->mTextureCoords[0][v].y};
  surface->colours = from->mColors[0] ? tr_shared_new(guint32, n) : NULL;
  for (guint v = 0; surface->colours && v < n; v++) {
    const struct aiColor4D colour = from->mColors[0][v];
    surface->colours[v] = tr_colour_pack((const double[]){colour.r, colour.g, colour.b, colour.a});
  }
  surface->n_morphs = from->mNumAnimMeshes;
  surface->morphs = g_new0(TrMorph, surface->n_morphs);
  for (guint i = 0; i < surface->n_morphs; i++) {
    const struct aiAnimMesh *morph = from->mAnimMeshes[i];
    if (morph->mNumVertices == n)
      surface->morphs[i] =
          (TrMorph){differences(morph->mVertices, from->mVertices, n),
                    differences(from->mNormals ? morph->mNormals : NULL, from->mNormals, n)};
  }
}

static void read_triangles(TrImport *import, const struct aiMesh *from, TrSurface *surface)
{
  surface->triangles = tr_shared_new(TrTriangle, from->mNumFaces);
  for (guint i = 0; i < from->mNumFaces; i++) {
    const guint *corners = from->mFaces[i].mIndices;
    if (from->mFaces[i].mNumIndices != 3) {
      tr_asset_note(import->source->asset, _("Points and lines are left out."));
      continue;
    }
    const guint last = MAX(MAX(corners[0], corners[1]), corners[2]);
    if (last >= from->mNumVertices)
      tr_source_fail(import->source, _("A triangle uses vertex %u, but there are only %u."), last,
                     from->mNumVertices);
    surface->triangles[surface->n_triangles++] = (TrTriangle){{corners[0], corners[1], corners[2]}};
  }
  surface->n_runs = 1;
  surface->runs = tr_shared_new(TrRun, 1);
  surface->runs[0] =
      (TrRun){0, surface->n_triangles,
              from->mMaterialIndex < import->scene->mNumMaterials ? from->mMaterialIndex : TR_NONE};
}

static guint joint_for(TrImport *import, const TrArmature *armature, const struct aiBone *bone)
{
  const TrArmatureJoint joint = {tr_import_find_node(import, bone->mName.data),
                                 tr_import_affine(bone->mOffsetMatrix)};
  if (joint.node == TR_NONE)
    tr_source_fail(import->source, _("A skin follows a bone that is not in the file."));
  for (guint i = 0; i < armature->joints->len; i++)
    if (tr_armature_joint(armature, i)->node == joint.node)
      return i;
  g_array_append_val(armature->joints, joint);
  return armature->joints->len - 1;
}

static guint count_influences(const struct aiMesh *from)
{
  g_autofree guint *counts = g_new0(guint, from->mNumVertices + 1);
  guint most = 1;
  for (guint i = 0; i < from->mNumBones; i++)
    for (guint k = 0; k < from->mBones[i]->mNumWeights; k++) {
      const struct aiVertexWeight given = from->mBones[i]->mWeights[k];
      guint *count = &counts[MIN(given.mVertexId, from->mNumVertices)];
      *count += given.mWeight > 0;
      most = MAX(most, *count);
    }
  return most;
}

/* It takes the place of the lightest, if it is heavier. */
static void offer_weight(const TrWeights *weights, guint joint, struct aiVertexWeight given)
{
  const gsize first = (gsize)given.mVertexId * weights->width;
  gsize lightest = first;
  for (gsize i = first; i < first + weights->width; i++)
    lightest = weights->weights[i] < weights->weights[lightest] ? i : lightest;
  if (given.mWeight > weights->weights[lightest]) {
    weights->weights[lightest] = given.mWeight;
    weights->joints[lightest] = (guint16)joint;
  }
}

static void read_weights(TrImport *import, const struct aiMesh *from, const TrArmature *armature,
                         TrSurface *surface)
{
  const guint width = (count_influences(from) + 3) / 4 * 4;
  if (width > TR_MOST_INFLUENCES)
    tr_asset_note(import->source->asset, _("Vertices keep only their %d heaviest weights."),
                  TR_MOST_INFLUENCES);
  surface->weights = tr_weights_new(surface->n_vertices, MIN(width, TR_MOST_INFLUENCES));
  for (guint i = 0; i < from->mNumBones; i++) {
    const struct aiBone *bone = from->mBones[i];
    const guint joint = joint_for(import, armature, bone);
    for (guint k = 0; k < bone->mNumWeights; k++)
      if (bone->mWeights[k].mVertexId < surface->n_vertices)
        offer_weight(&surface->weights, joint, bone->mWeights[k]);
  }
  for (guint v = 0; v < surface->n_vertices; v++)
    tr_weights_tidy(&surface->weights, v);
}

static void finish(TrSurface *surface)
{
  tr_surface_merge_vertices(surface);
  g_autofree guint *same =
      surface->normals ? NULL : tr_weld(surface->positions, surface->n_vertices);
  tr_mend_normals(surface, same);
}

static void add_mesh(TrImport *import, guint index, const guint *meshes, guint n)
{
  TrAsset *asset = import->source->asset;
  TrNode *node = tr_asset_node(asset, index);
  const struct aiMesh *first = import->scene->mMeshes[meshes[0]];
  node->mesh = asset->meshes->len;
  node->armature = first->mNumBones > 0 ? asset->armatures->len : TR_NONE;
  const TrMesh *mesh = tr_asset_add_mesh(asset, first->mName.length ? first->mName.data : NULL);
  const TrArmature *armature = first->mNumBones > 0 ? tr_asset_add_armature(asset, NULL) : NULL;
  for (guint i = 0; i < first->mNumAnimMeshes; i++)
    g_ptr_array_add(mesh->morph_names, g_strdup(first->mAnimMeshes[i]->mName.data));
  g_array_set_size(mesh->morph_weights, first->mNumAnimMeshes);
  for (guint i = 0; i < n && !import->source->has_stopped; i++) {
    const struct aiMesh *from = import->scene->mMeshes[meshes[i]];
    TrSurface surface = {0};
    read_vertices(from, &surface);
    read_triangles(import, from, &surface);
    if (armature)
      read_weights(import, from, armature, &surface);
    if (!tr_floats_are_finite((const float *)surface.positions, (gsize)3 * surface.n_vertices))
      tr_source_fail(import->source, _("It holds a number that is not finite."));
    if (!import->source->has_stopped)
      finish(&surface);
    import->n_vertices += surface.n_vertices;
    import->n_triangles += surface.n_triangles;
    tr_source_allows(import->source, import->n_vertices, import->n_triangles);
    g_array_append_val(mesh->surfaces, surface);
  }
}

static gboolean can_share_a_mesh(const struct aiMesh *a, const struct aiMesh *b)
{
  for (guint i = 0; i < a->mNumBones; i++)
    for (guint k = 0; k < b->mNumBones; k++)
      if (g_str_equal(a->mBones[i]->mName.data, b->mBones[k]->mName.data) &&
          !aiMatrix4AreEqual(&a->mBones[i]->mOffsetMatrix, &b->mBones[k]->mOffsetMatrix))
        return FALSE;
  return (a->mNumBones > 0) == (b->mNumBones > 0) && a->mNumAnimMeshes == b->mNumAnimMeshes;
}

void tr_import_meshes(TrImport *import, guint node, const guint *meshes, guint n)
{
  TrAsset *asset = import->source->asset;
  gboolean can_share = TRUE;
  for (guint i = 1; i < n; i++)
    can_share &=
        can_share_a_mesh(import->scene->mMeshes[meshes[0]], import->scene->mMeshes[meshes[i]]);
  if (can_share)
    add_mesh(import, node, meshes, n);
  for (guint i = 0; !can_share && i < n; i++) {
    tr_asset_add_node(asset, import->scene->mMeshes[meshes[i]]->mName.data, node);
    add_mesh(import, asset->nodes->len - 1, meshes + i, 1);
  }
}
