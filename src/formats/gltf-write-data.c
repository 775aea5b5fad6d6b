/* Gathers the values and the bulk data of a glTF file. */
#include "solvers/lists.h"
#include "src/formats/gltf-writer.h"
#include "src/formats/mend.h"

/* An accessor, or with no component an image. */
typedef struct {
  GBytes *data;
  TrGltfLayout layout;
  guint index;
} Known;

static guint hash_known(const Known *known)
{
  return g_bytes_hash(known->data);
}

static gboolean same_known(const Known *a, const Known *b)
{
  return memcmp(&a->layout, &b->layout, sizeof a->layout) == 0 && g_bytes_equal(a->data, b->data);
}

void tr_gltf_writer_init(TrGltfWriter *writer, const TrAsset *asset)
{
  *writer = (TrGltfWriter){
      .asset = asset,
      .root = json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", "Trammel"),
      .views = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
      .known = g_hash_table_new_full((GHashFunc)hash_known, (GEqualFunc)same_known, g_free, NULL),
      .meshes = tr_index_map_new(asset->meshes->len),
      .is_finite = TRUE};
}

void tr_gltf_writer_clear(TrGltfWriter *writer)
{
  json_decref(writer->root);
  g_hash_table_unref(writer->known);
  g_ptr_array_unref(writer->views);
  g_free(writer->meshes);
}

guint tr_gltf_append(json_t *object, const char *key, json_t *item)
{
  if (!json_object_get(object, key))
    json_object_set_new(object, key, json_array());
  json_t *array = json_object_get(object, key);
  json_array_append_new(array, item);
  return (guint)json_array_size(array) - 1;
}

void tr_gltf_set_whole(json_t *object, const char *key, gsize number)
{
  json_object_set_new(object, key, json_integer((json_int_t)number));
}

json_t *tr_gltf_text(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return json_string(valid);
}

json_t *tr_gltf_named(const char *name)
{
  return name ? json_pack("{so}", "name", tr_gltf_text(name)) : json_object();
}

void tr_gltf_set_numbers(TrGltfWriter *writer, json_t *object, const char *key,
                         const double *numbers, guint n)
{
  for (guint i = 0; i < MAX(n, 1); i++) {
    writer->is_finite &= isfinite((float)numbers[i]) != 0;
    if (n == 0)
      json_object_set_new(object, key, json_real(numbers[i]));
    else
      tr_gltf_append(object, key, json_real(numbers[i]));
  }
}

GBytes *tr_gltf_borrow(gpointer shared, gsize size)
{
  return g_bytes_new_with_free_func(shared, size, g_atomic_rc_box_release,
                                    g_atomic_rc_box_acquire(shared));
}

static void set_bounds(TrGltfWriter *writer, json_t *accessor, const float *numbers, gsize n,
                       guint width)
{
  double least[] = {INFINITY, INFINITY, INFINITY};
  double most[] = {-INFINITY, -INFINITY, -INFINITY};
  for (gsize i = 0; i < n; i += width)
    for (guint k = 0; k < MIN(width, 3); k++) {
      least[k] = MIN(least[k], numbers[i + k]);
      most[k] = MAX(most[k], numbers[i + k]);
    }
  tr_gltf_set_numbers(writer, accessor, "min", least, MIN(width, 3));
  tr_gltf_set_numbers(writer, accessor, "max", most, MIN(width, 3));
}

/* Gives the data a view and a new item of the list, which it returns; or NULL if they have both. */
static json_t *add_once(TrGltfWriter *writer, const char *list, Known *wanted)
{
  const Known *known = g_hash_table_lookup(writer->known, wanted);
  if (known) {
    g_bytes_unref(wanted->data);
    wanted->index = known->index;
    return NULL;
  }
  json_t *view = json_pack("{si}", "buffer", 0);
  const gsize size = g_bytes_get_size(wanted->data);
  tr_gltf_set_whole(view, "byteOffset", writer->size);
  tr_gltf_set_whole(view, "byteLength", size);
  if (wanted->layout.target != TR_GLTF_OTHER)
    tr_gltf_set_whole(view, "target", wanted->layout.target);
  writer->size += (size + 3) / 4 * 4;
  g_ptr_array_add(writer->views, wanted->data);
  json_t *item = json_object();
  tr_gltf_set_whole(item, "bufferView", tr_gltf_append(writer->root, "bufferViews", view));
  wanted->index = tr_gltf_append(writer->root, list, item);
  g_hash_table_add(writer->known, g_memdup2(wanted, sizeof *wanted));
  return item;
}

guint tr_gltf_add_accessor(TrGltfWriter *writer, GBytes *data, TrGltfLayout layout)
{
  Known wanted = {data, layout, 0};
  json_t *json = add_once(writer, "accessors", &wanted);
  if (!json)
    return wanted.index;
  const gsize n = g_bytes_get_size(data) / tr_gltf_component_size(layout.component);
  tr_gltf_set_whole(json, "componentType", layout.component);
  tr_gltf_set_whole(json, "count", n / layout.width);
  json_object_set_new(json, "type", json_string(tr_gltf_type(layout.width)));
  if (layout.is_normalised)
    json_object_set_new(json, "normalized", json_true());
  if (layout.component == TR_GLTF_FLOAT)
    writer->is_finite &= tr_floats_are_finite(g_bytes_get_data(data, NULL), n);
  if (layout.has_bounds)
    set_bounds(writer, json, g_bytes_get_data(data, NULL), n, layout.width);
  return wanted.index;
}

guint tr_gltf_add_image(TrGltfWriter *writer, const TrImage *image)
{
  Known wanted = {.data = g_bytes_ref(image->file)};
  json_t *json = add_once(writer, "images", &wanted);
  if (json)
    json_object_set_new(json, "mimeType", json_string(image->is_jpeg ? "image/jpeg" : "image/png"));
  return wanted.index;
}
