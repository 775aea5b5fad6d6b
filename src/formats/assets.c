#include "src/formats/assets.h"

#include "src/formats/captures.h"
#include "src/formats/gltf.h"
#include "src/formats/obj.h"
#include "src/formats/source.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

static void read_picture(TrSource *source)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(TrImage) image = tr_image_new(source->bytes, &error);
  if (image)
    source->asset->picture = tr_image_upright(image);
  else
    tr_source_fail(source, "%s", error->message);
}

/* The ending, the reader, and the writer if there is one. */
#define CAPTURE_FORMATS(X)                                                                         \
  X("bvh", tr_bvh_read, NULL)                                                                      \
  X("trc", tr_trc_read, NULL)                                                                      \
  X("amc", tr_amc_read, NULL)                                                                      \
  X("asf", tr_asf_read, NULL)                                                                      \
  X("c3d", tr_c3d_read, NULL)                                                                      \
  X("csv", tr_csv_read, NULL)                                                                      \
  X("tsv", tr_csv_read, NULL)
#define FORMATS(X)                                                                                 \
  X("glb", tr_gltf_read, tr_glb_save)                                                              \
  X("gltf", tr_gltf_read, tr_gltf_save)                                                            \
  X("obj", tr_obj_read, tr_obj_save)                                                               \
  X("fbx", tr_fbx_read, NULL)                                                                      \
  X("dae", tr_collada_read, NULL)                                                                  \
  X("stl", tr_stl_read, NULL)                                                                      \
  X("ply", tr_ply_read, NULL)                                                                      \
  X("png", read_picture, NULL)                                                                     \
  X("jpg", read_picture, NULL)                                                                     \
  X("jpeg", read_picture, NULL)                                                                    \
  CAPTURE_FORMATS(X)

typedef struct {
  void (*read)(TrSource *source);
  gboolean (*save)(const TrAsset *asset, const char *path, GError **error);
} Format;

#define ENDING(ending, read, save) ending,
#define FORMAT(ending, read, save) {read, save},
static const char *const endings[] = {FORMATS(ENDING) NULL};
static const char *const capture_endings[] = {CAPTURE_FORMATS(ENDING) NULL};
static const Format formats[] = {FORMATS(FORMAT)};

static Format format_of(const char *path)
{
  const char *dot = strrchr(path, '.');
  for (guint i = 0; dot && i < G_N_ELEMENTS(formats); i++)
    if (g_ascii_strcasecmp(dot + 1, endings[i]) == 0)
      return formats[i];
  return (Format){NULL, NULL};
}

gboolean tr_asset_can_read(const char *path)
{
  return format_of(path).read != NULL;
}

gboolean tr_asset_can_write(const char *path)
{
  return format_of(path).save != NULL;
}

const char *const *tr_asset_endings(void)
{
  return endings;
}

gboolean tr_capture_can_read(const char *path)
{
  const char *dot = strrchr(path, '.');
  g_autofree char *ending = g_ascii_strdown(dot ? dot + 1 : "", -1);
  return g_strv_contains(capture_endings, ending);
}

const char *const *tr_capture_endings(void)
{
  return capture_endings;
}

TrAsset *tr_asset_load(const char *path, TrProgress *progress, GError **error)
{
  g_autoptr(GBytes) bytes = tr_file_load(path, TR_LARGEST_ASSET_MB, error);
  return bytes ? tr_asset_read(bytes, path, progress, error) : NULL;
}

TrAsset *tr_asset_read(GBytes *bytes, const char *path, TrProgress *progress, GError **error)
{
  g_autofree char *shown = g_filename_display_name(path);
  g_autoptr(TrAsset) asset = tr_asset_new();
  g_autoptr(GHashTable) files =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  TrSource source = {.bytes = bytes,
                     .path = path,
                     .shown = shown,
                     .progress = progress,
                     .asset = asset,
                     .files = files,
                     .n_bytes = g_bytes_get_size(bytes)};
  const Format format = format_of(path);
  if (!format.read) {
    g_autofree char *list = g_strjoinv(", .", (char **)endings);
    tr_source_fail(&source, _("The name of a mesh, a picture or a capture must end in one of .%s."),
                   list);
  } else if (g_bytes_get_size(bytes) == 0)
    tr_source_fail(&source, _("The file is empty."));
  else if (tr_source_report(&source, 0))
    format.read(&source);
  if (source.error)
    g_propagate_error(error, source.error);
  return tr_source_report(&source, 1) ? g_steal_pointer(&asset) : NULL;
}

gboolean tr_asset_save(const TrAsset *asset, const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name(path);
  const Format format = format_of(path);
  if (!format.save)
    return tr_fail(error, _("%s: Meshes are written only as .glb, .gltf or .obj."), shown);
  if (asset->picture)
    return tr_fail(error, _("%s: The picture has not been made into a mesh."), shown);
  return format.save(asset, path, error);
}
