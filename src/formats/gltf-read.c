/* Opens a glTF or GLB file, and reads its lists in turn. */
#include "src/formats/gltf-reader.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

enum { MOST_JSON_VALUES = 5000000, MOST_ITEMS = 100000, MOST_ACCESSORS = 1000000 };

/* Takes the chunk at `*offset`, and moves past it. */
static GBytes *take_chunk(GBytes *file, gsize *offset, guint32 type)
{
  guint32 header[2];
  const guint8 *at = g_bytes_get_region(file, 1, *offset, sizeof header);
  if (!at)
    return NULL;
  memcpy(header, at, sizeof header);
  const gsize start = *offset + sizeof header;
  *offset = start + header[0];
  return header[1] == type && *offset <= g_bytes_get_size(file)
             ? g_bytes_new_from_bytes(file, start, header[0])
             : NULL;
}

/* Returns the JSON text. It is the content that tells which form it has, and not the name. */
static GBytes *open_container(TrGltfReader *reader)
{
  GBytes *file = reader->source->bytes;
  struct {
    guint32 magic, version, length;
  } header = {0, 2, G_MAXUINT32};
  gsize offset = sizeof header;
  memcpy(&header, g_bytes_get_data(file, NULL), MIN(sizeof header, g_bytes_get_size(file)));
  if (header.magic != TR_GLB_MAGIC)
    return tr_text_narrow(file);
  if (header.version != 2)
    tr_gltf_fail(reader, _("Only version 2 of glTF can be read."));
  else if (header.length > g_bytes_get_size(file))
    tr_gltf_fail(reader, _("The file is cut short."));
  GBytes *text = tr_gltf_ok(reader) ? take_chunk(file, &offset, TR_GLB_JSON) : NULL;
  if (text)
    reader->chunk = take_chunk(file, &offset, TR_GLB_BINARY);
  else
    tr_gltf_fail(reader, _("The file is damaged: it has no whole JSON part."));
  return text;
}

typedef struct {
  TrSource *source;
  const char *bytes;
  gsize size, n_given;
} Feed;

/* The parser gets its text bit by bit, so that it can be cancelled. */
static size_t feed_parser(void *buffer, size_t room, void *data)
{
  Feed *feed = data;
  const gsize n = MIN(room, feed->size - feed->n_given);
  if (n == 0 || !tr_source_report(feed->source, 0.1 * (double)feed->n_given / (double)feed->size))
    return 0;
  memcpy(buffer, feed->bytes + feed->n_given, n);
  feed->n_given += n;
  return n;
}

static json_t *parse(TrGltfReader *reader, GBytes *text)
{
  gsize size = 0;
  const char *bytes = g_bytes_get_data(text, &size);
  while (size > 0 && bytes[size - 1] == '\0')
    size--;
  /* A parsed value takes a hundred times the room of its text, and an object more. */
  gsize n_values = 0;
  for (gsize i = 0; i < size; i++)
    n_values += bytes[i] == ',' || bytes[i] == '[' || bytes[i] == '{';
  if (n_values > MOST_JSON_VALUES) {
    tr_gltf_fail(reader, _("Its JSON has more than the limit of %d values."), MOST_JSON_VALUES);
    return NULL;
  }
  json_error_t error;
  Feed feed = {reader->source, bytes, size, 0};
  json_t *root = json_load_callback(feed_parser, &feed, JSON_DECODE_INT_AS_REAL, &error);
  if (!root) {
    g_autofree char *cause = g_utf8_make_valid(error.text, -1);
    reader->source->line = (guint)MAX(error.line, 1);
    tr_gltf_fail(reader, _("It is not valid JSON: %s."), cause);
  }
  return root;
}

static void check_version_and_extensions(TrGltfReader *reader)
{
  static const char *const known[] = {"KHR_materials_unlit", "KHR_mesh_quantization",
                                      "KHR_texture_transform",
                                      "KHR_materials_pbrSpecularGlossiness", NULL};
  const char *version =
      json_string_value(json_object_get(json_object_get(reader->root, "asset"), "version"));
  if (!version)
    tr_gltf_fail(reader, _("It is not glTF: it has no “asset” with a “version”."));
  else if (!g_str_has_prefix(version, "2."))
    tr_gltf_fail(reader, _("Only version 2 of glTF can be read."));
  const json_t *required = json_object_get(reader->root, "extensionsRequired");
  for (gsize i = 0; i < json_array_size(required) && tr_gltf_ok(reader); i++) {
    const char *name = json_string_value(json_array_get(required, i));
    g_autofree char *excerpt = tr_excerpt(name ? name : "");
    if (!g_strv_contains(known, excerpt))
      tr_gltf_fail(reader, _("It needs the extension %s, which cannot be read. Export it without."),
                   excerpt);
  }
}

/* Any bytes would pass for a buffer, so only its name can tell that a file is meant to be one. */
static gboolean names_a_buffer(const char *uri)
{
  static const char *const endings[] = {".bin", ".glbin", ".glbuf", NULL};
  const char *dot = strrchr(uri, '.');
  g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
  return g_ascii_strncasecmp(uri, "data:", 5) == 0 || g_strv_contains(endings, ending);
}

static void read_buffer(TrGltfReader *reader, const json_t *json)
{
  const char *uri = json_string_value(json_object_get(json, "uri"));
  const guint length = tr_gltf_whole(reader, json, "byteLength", TR_NONE);
  if (!uri) {
    /* One that only an extension fills is empty, which matters only if a view uses it. */
    const gboolean is_chunk = reader->item == 0 && reader->chunk;
    g_ptr_array_add(reader->buffers, is_chunk ? g_bytes_ref(reader->chunk) : g_bytes_new("", 0));
    return;
  }
  g_autoptr(GError) error = NULL;
  g_autofree char *excerpt = tr_excerpt(uri);
  if (!names_a_buffer(uri)) {
    tr_gltf_fail(reader, _("“%s” is not read, because a buffer's name must end in .bin."), excerpt);
    return;
  }
  GBytes *buffer = tr_gltf_load_uri(reader, uri, &error);
  if (!buffer) {
    tr_gltf_fail(reader, _("Cannot read “%s”. %s"), excerpt, error->message);
    return;
  }
  g_ptr_array_add(reader->buffers, buffer);
  if (g_bytes_get_size(buffer) < length)
    tr_gltf_fail(reader, _("“%s” is cut short."), excerpt);
}

/* Progress goes from `start` to `end`. */
static void read_list(TrGltfReader *reader, const char *list,
                      void (*read)(TrGltfReader *reader, const json_t *json), double start,
                      double end)
{
  G_STATIC_ASSERT((int)MOST_ITEMS == (int)TR_MOST_NODES);
  const guint n = tr_gltf_count(reader, reader->root, list, MOST_ITEMS);
  reader->list = list;
  for (guint i = 0; i < n && tr_source_report(reader->source, start + (end - start) * i / n); i++) {
    const json_t *json = json_array_get(json_object_get(reader->root, list), i);
    reader->item = i;
    if (json_is_object(json))
      read(reader, json);
    else
      tr_gltf_fail(reader, _("It is not a JSON object."));
  }
  reader->list = NULL;
}

static void read_lists(TrGltfReader *reader)
{
  const guint n_accessors = tr_gltf_count(reader, reader->root, "accessors", MOST_ACCESSORS);
  g_autofree float **floats = g_new0(float *, n_accessors + 1);
  g_autoptr(GPtrArray) buffers = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GHashTable) images =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)tr_image_unref);
  g_autoptr(GArray) mappings = g_array_new(FALSE, FALSE, sizeof(TrGltfMapping));
  reader->floats = floats;
  reader->buffers = buffers;
  reader->images = images;
  reader->mappings = mappings;
  read_list(reader, "buffers", read_buffer, 0.1, 0.2);
  read_list(reader, "materials", tr_gltf_read_material, 0.2, 0.5);
  read_list(reader, "meshes", tr_gltf_read_mesh, 0.5, 0.9);
  read_list(reader, "skins", tr_gltf_read_skin, 0.9, 0.9);
  read_list(reader, "nodes", tr_gltf_read_node, 0.9, 0.9);
  if (tr_gltf_ok(reader))
    tr_gltf_link_nodes(reader);
  read_list(reader, "animations", tr_gltf_read_clip, 0.9, 1);
  for (guint i = 0; i < n_accessors; i++)
    tr_shared_clear(&floats[i]);
}

void tr_gltf_read(TrSource *source)
{
  TrGltfReader reader = {.source = source, .asset = source->asset};
  g_autoptr(GBytes) text = open_container(&reader);
  json_auto_t *root = text ? parse(&reader, text) : NULL;
  reader.root = root;
  check_version_and_extensions(&reader);
  read_lists(&reader);
  g_bytes_unref(reader.chunk);
}
