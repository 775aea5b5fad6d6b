/* Packs an asset as one GLB or glTF file. */
#include "src/formats/assets.h"
#include "src/formats/gltf-writer.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

static gboolean gather(TrGltfWriter *writer, GError **error)
{
  if (writer->asset->picture)
    return tr_fail(error, _("The picture has not been made into a mesh."));
  tr_gltf_write_materials(writer);
  tr_gltf_write_meshes(writer);
  tr_gltf_write_nodes(writer);
  tr_gltf_write_clips(writer);
  if (writer->size > 0)
    tr_gltf_append(writer->root, "buffers",
                   json_pack("{sI}", "byteLength", (json_int_t)writer->size));
  if (writer->size > (gsize)TR_LARGEST_ASSET_MB << 20)
    return tr_fail(error, _("It is larger than the limit of %d MB."), TR_LARGEST_ASSET_MB);
  return writer->is_finite || tr_fail(error, _("It holds a number that is not finite."));
}

static void pad(GString *file, char filler)
{
  while (file->len % 4 != 0)
    g_string_append_c(file, filler);
}

static void append_views(GString *file, const TrGltfWriter *writer)
{
  for (guint i = 0; i < writer->views->len; i++) {
    GBytes *view = writer->views->pdata[i];
    g_string_append_len(file, g_bytes_get_data(view, NULL), (gssize)g_bytes_get_size(view));
    pad(file, '\0');
  }
}

static int append_json(const char *text, size_t size, gpointer file)
{
  g_string_append_len(file, text, (gssize)size);
  return 0;
}

GBytes *tr_glb_write(const TrAsset *asset, GError **error)
{
  g_auto(TrGltfWriter) writer;
  tr_gltf_writer_init(&writer, asset);
  if (!gather(&writer, error))
    return NULL;
  struct {
    guint32 magic, version, length, json_length, json_type;
  } header = {TR_GLB_MAGIC, 2, 0, 0, TR_GLB_JSON};
  GString *file = g_string_set_size(g_string_sized_new(writer.size), sizeof header);
  json_dump_callback(writer.root, append_json, file, JSON_COMPACT);
  pad(file, ' ');
  header.json_length = (guint32)(file->len - sizeof header);
  if (writer.size > 0) {
    const guint32 chunk[] = {(guint32)writer.size, TR_GLB_BINARY};
    g_string_append_len(file, (const char *)chunk, sizeof chunk);
    append_views(file, &writer);
  }
  header.length = (guint32)file->len;
  memcpy(file->str, &header, sizeof header);
  return g_string_free_to_bytes(file);
}

static GBytes *write_text(const TrAsset *asset, GError **error)
{
  g_auto(TrGltfWriter) writer;
  tr_gltf_writer_init(&writer, asset);
  if (!gather(&writer, error))
    return NULL;
  if (writer.size > 0) {
    g_autoptr(GString) buffer = g_string_sized_new(writer.size);
    append_views(buffer, &writer);
    g_autofree char *encoded = g_base64_encode((const guchar *)buffer->str, buffer->len);
    json_object_set_new(json_array_get(json_object_get(writer.root, "buffers"), 0), "uri",
                        json_pack("s+", "data:application/octet-stream;base64,", encoded));
  }
  GString *file = g_string_new(NULL);
  json_dump_callback(writer.root, append_json, file, JSON_INDENT(1));
  return g_string_free_to_bytes(g_string_append_c(file, '\n'));
}

static gboolean save(GBytes *file, const char *path, GError **error)
{
  if (file)
    return tr_file_save(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
  g_autofree char *shown = g_filename_display_name(path);
  g_prefix_error(error, "%s: ", shown);
  return FALSE;
}

gboolean tr_glb_save(const TrAsset *asset, const char *path, GError **error)
{
  g_autoptr(GBytes) file = tr_glb_write(asset, error);
  return save(file, path, error);
}

gboolean tr_gltf_save(const TrAsset *asset, const char *path, GError **error)
{
  g_autoptr(GBytes) file = write_text(asset, error);
  return save(file, path, error);
}
