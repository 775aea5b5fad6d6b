#include "src/formats/import.h"
#include "src/formats/mend.h"

static GBytes *find_picture(const TrImport *import, const char *name, GError **error)
{
  g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
  g_autofree char *last = g_path_get_basename(path);
  for (guint i = 0; i < import->scene->mNumTextures; i++) {
    const struct aiTexture *texture = import->scene->mTextures[i];
    g_autofree char *starred = g_strdup_printf("*%u", i);
    g_autofree char *own = g_strdelimit(g_strdup(texture->mFilename.data), "\\", '/');
    g_autofree char *own_last = g_path_get_basename(own);
    /* With no height, it is a file of that many bytes. */
    if (texture->mHeight == 0 && (g_str_equal(name, starred) || g_str_equal(last, own_last)))
      return g_bytes_new(texture->pcData, texture->mWidth);
  }
  return tr_source_find_beside(import->source, name, error);
}

static TrWrap wrap_of(enum aiTextureMapMode mode)
{
  if (mode == aiTextureMapMode_Mirror)
    return TR_WRAP_MIRROR;
  return mode == aiTextureMapMode_Clamp ? TR_WRAP_CLAMP : TR_WRAP_REPEAT;
}

/* It is decoded only later, in the parent process. */
static TrTexture read_texture(const TrImport *import, const struct aiMaterial *from,
                              enum aiTextureType type)
{
  struct aiString name;
  enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
  if (aiGetMaterialTexture(from, type, 0, &name, NULL, NULL, NULL, NULL, modes, NULL) != AI_SUCCESS)
    return (TrTexture){0};
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) file = find_picture(import, name.data, &error);
  return (TrTexture){tr_source_texture(import->source, name.data, file, error, FALSE),
                     wrap_of(modes[0]), wrap_of(modes[1]), FALSE};
}

static void read_colours(const struct aiMaterial *from, TrMaterial *material)
{
  struct aiColor4D colour;
  if (aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &colour) == AI_SUCCESS) {
    material->colour[0] = tr_srgb_to_light(colour.r);
    material->colour[1] = tr_srgb_to_light(colour.g);
    material->colour[2] = tr_srgb_to_light(colour.b);
  }
  /* Exporters disagree on which way this runs, so nothing is taken to be wholly unseen. */
  ai_real opacity = 1;
  aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &opacity, NULL);
  if (opacity > 0 && opacity < 1) {
    material->colour[3] = opacity;
    material->alpha = TR_ALPHA_BLEND;
  }
}

static gboolean is_on_coloured_mesh(const struct aiScene *scene, guint material)
{
  for (guint i = 0; i < scene->mNumMeshes; i++)
    if (scene->mMeshes[i]->mMaterialIndex == material && scene->mMeshes[i]->mColors[0])
      return TRUE;
  return FALSE;
}

void tr_import_materials(TrImport *import)
{
  for (guint i = 0; i < import->scene->mNumMaterials; i++) {
    const struct aiMaterial *from = import->scene->mMaterials[i];
    struct aiString name = {0};
    aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    const gboolean is_made_up = g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME);
    TrMaterial *material =
        tr_add_plain_material(import->source->asset, is_made_up ? NULL : name.data,
                              is_on_coloured_mesh(import->scene, i));
    if (!is_made_up)
      read_colours(from, material);
    material->maps[TR_MAP_COLOUR] = read_texture(import, from, aiTextureType_DIFFUSE);
    material->maps[TR_MAP_NORMAL] = read_texture(import, from, aiTextureType_NORMALS);
    for (guint k = 0; k < 3 && material->maps[TR_MAP_COLOUR].image; k++)
      material->colour[k] = 1;
    if (aiGetMaterialTextureCount(from, aiTextureType_OPACITY) > 0)
      material->alpha = TR_ALPHA_BLEND;
  }
}
