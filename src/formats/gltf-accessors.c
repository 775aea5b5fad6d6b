/* Decodes the bulk data of a glTF file. */
#include "src/formats/gltf-reader.h"
#include "src/formats/mend.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

/* Sparse morphs rightly grow a great deal, so the budget is generous. */
enum { LEAST_BUDGET_MB = 64, MOST_BUDGET_MB = 1536, BUDGET_PER_BYTE = 64 };
/* An accessor with no data is all zeros. It may be this long, or have an item for each byte read.
 */
enum { FREE_ITEMS = 100000 };

typedef struct {
  TrGltfComponent component;
  guint width, n;
  gboolean is_normalised;
  gboolean wants_floats;
} Layout;

/* A decoded number. */
typedef union {
  float real;
  guint32 whole;
} Cell;

gboolean tr_gltf_spend(TrGltfReader *reader, guint64 n_bytes)
{
  const guint64 budget_mb =
      MIN(LEAST_BUDGET_MB + (BUDGET_PER_BYTE * reader->source->n_bytes >> 20), MOST_BUDGET_MB);
  reader->n_spent += n_bytes;
  if (reader->n_spent > budget_mb << 20)
    tr_gltf_fail(reader, _("Its data would unpack to more than %u MB, the limit for its size."),
                 (guint)budget_mb);
  return tr_gltf_ok(reader);
}

GBytes *tr_gltf_load_uri(TrGltfReader *reader, const char *uri, GError **error)
{
  if (g_ascii_strncasecmp(uri, "data:", 5) != 0) {
    g_autofree char *name = g_uri_unescape_string(uri, NULL);
    return tr_source_load_beside(reader->source, name ? name : uri, error);
  }
  const char *mark = strstr(uri, ";base64,");
  if (!mark) {
    tr_fail(error, _("Its data are not in base 64."));
    return NULL;
  }
  gsize size = 0;
  guchar *bytes = g_base64_decode(strchr(mark, ',') + 1, &size);
  return g_bytes_new_take(bytes, size);
}

GBytes *tr_gltf_view(TrGltfReader *reader, const json_t *object)
{
  const json_t *view = tr_gltf_follow(reader, object, "bufferView", "bufferViews");
  const guint index = tr_gltf_index(reader, json_object_get(view, "buffer"), "buffers");
  if (index >= reader->buffers->len) {
    tr_gltf_refuse(reader, view ? "buffer" : "bufferView");
    return NULL;
  }
  GBytes *buffer = reader->buffers->pdata[index];
  const guint64 offset = tr_gltf_whole(reader, view, "byteOffset", 0);
  const guint64 length = tr_gltf_whole(reader, view, "byteLength", TR_NONE);
  if (offset + length > g_bytes_get_size(buffer))
    tr_gltf_fail(reader, _("A buffer view reaches beyond the end of its buffer."));
  return tr_gltf_ok(reader) ? g_bytes_new_from_bytes(buffer, offset, length) : NULL;
}

static Cell decode(const guint8 *at, Layout layout)
{
  Cell cell = {.whole = 0};
  const guint size = tr_gltf_component_size(layout.component);
  for (guint i = 0; i < size; i++)
    cell.whole |= (guint32)at[i] << 8 * i;
  if (layout.component == TR_GLTF_FLOAT || !layout.wants_floats)
    return cell;
  const gboolean is_signed = layout.component == TR_GLTF_INT8 || layout.component == TR_GLTF_INT16;
  const double range = (double)((guint64)1 << 8 * size);
  const double largest = (is_signed ? range / 2 : range) - 1;
  const double number = cell.whole > largest ? cell.whole - range : cell.whole;
  return (Cell){.real = (float)(layout.is_normalised ? fmax(number / largest, -1) : number)};
}

/* The elements at the object's "bufferView" and "byteOffset", as a shared array. */
static Cell *unpack(TrGltfReader *reader, const json_t *object, Layout layout)
{
  g_autoptr(GBytes) view = tr_gltf_view(reader, object);
  const guint size = tr_gltf_component_size(layout.component);
  const guint element = size * layout.width;
  const guint64 offset = tr_gltf_whole(reader, object, "byteOffset", 0);
  const guint64 stride = tr_gltf_whole(
      reader, tr_gltf_follow(reader, object, "bufferView", "bufferViews"), "byteStride", element);
  if (stride < element || stride > G_MAXUINT8)
    tr_gltf_refuse(reader, "byteStride");
  else if (view && offset + stride * (layout.n - 1) + element > g_bytes_get_size(view))
    tr_gltf_fail(reader, _("An accessor of %u items reaches beyond the end of its data."),
                 layout.n);
  if (!tr_gltf_spend(reader, sizeof(Cell) * layout.n * layout.width))
    return NULL;
  Cell *cells = tr_shared_new(Cell, (gsize)layout.n * layout.width);
  const guint8 *first = (const guint8 *)g_bytes_get_data(view, NULL) + offset;
  for (gsize i = 0; i < layout.n; i++)
    for (gsize k = 0; k < layout.width; k++)
      cells[i * layout.width + k] = decode(first + i * stride + k * size, layout);
  return cells;
}

static TrGltfComponent component_of(TrGltfReader *reader, const json_t *object,
                                    gboolean wants_floats)
{
  const TrGltfComponent component = tr_gltf_whole(reader, object, "componentType", TR_NONE);
  if (wants_floats ? tr_gltf_component_size(component) == 0
                   : component != TR_GLTF_UINT8 && component != TR_GLTF_UINT16 &&
                         component != TR_GLTF_UINT32)
    tr_gltf_refuse(reader, "componentType");
  return component;
}

static void patch(TrGltfReader *reader, const json_t *sparse, Layout layout, Cell *cells)
{
  const json_t *indices = json_object_get(sparse, "indices");
  Layout changes = layout;
  changes.n = tr_gltf_whole(reader, sparse, "count", TR_NONE);
  if (changes.n == 0)
    return;
  const Layout listing = {component_of(reader, indices, FALSE), 1, changes.n, FALSE, FALSE};
  Cell *places = unpack(reader, indices, listing);
  Cell *values = unpack(reader, json_object_get(sparse, "values"), changes);
  for (gsize i = 0; places && values && i < changes.n && tr_gltf_ok(reader); i++)
    if (places[i].whole < layout.n)
      memcpy(cells + (gsize)places[i].whole * layout.width, values + i * layout.width,
             layout.width * sizeof(Cell));
    else
      tr_gltf_fail(reader, _("A sparse accessor changes an item that it does not have."));
  tr_shared_clear(&places);
  tr_shared_clear(&values);
}

static const json_t *open_accessor(TrGltfReader *reader, guint index, Layout *layout)
{
  const json_t *json = json_array_get(json_object_get(reader->root, "accessors"), index);
  if (!json)
    tr_gltf_fail(reader, _("It lacks an accessor that it needs."));
  const guint n = tr_gltf_whole(reader, json, "count", TR_NONE);
  const char *type = tr_gltf_type(layout->width);
  if (g_strcmp0(json_string_value(json_object_get(json, "type")), type) != 0)
    tr_gltf_fail(reader, _("The type of accessors[%u] should be %s."), index, type);
  else if (n == 0)
    tr_gltf_refuse(reader, "count");
  else if (layout->n && n != layout->n)
    tr_gltf_fail(reader, _("There are %u items in accessors[%u], where %u are needed."), n, index,
                 layout->n);
  layout->n = n;
  layout->component = component_of(reader, json, layout->wants_floats);
  layout->is_normalised = json_is_true(json_object_get(json, "normalized"));
  return tr_gltf_ok(reader) ? json : NULL;
}

static Cell *read_accessor(TrGltfReader *reader, const json_t *json, Layout layout)
{
  const gsize n_cells = (gsize)layout.n * layout.width;
  Cell *cells = NULL;
  if (json_object_get(json, "bufferView"))
    cells = unpack(reader, json, layout);
  else if (layout.n > MAX(reader->source->n_bytes, FREE_ITEMS))
    tr_gltf_fail(reader, _("An accessor of %u items has no data."), layout.n);
  else if (tr_gltf_spend(reader, n_cells * sizeof(Cell)))
    cells = tr_shared_new(Cell, n_cells);
  if (cells && json_object_get(json, "sparse"))
    patch(reader, json_object_get(json, "sparse"), layout, cells);
  if (cells && layout.wants_floats && !tr_floats_are_finite(&cells->real, n_cells))
    tr_gltf_fail(reader, _("Its data hold a number that is not finite."));
  reader->source->has_stopped |= tr_progress_is_cancelled(reader->source->progress);
  if (!tr_gltf_ok(reader))
    tr_shared_clear(&cells);
  return cells;
}

float *tr_gltf_floats(TrGltfReader *reader, const json_t *index, guint width, guint *n)
{
  const guint accessor = tr_gltf_index(reader, index, "accessors");
  Layout layout = {.width = width, .n = *n, .wants_floats = TRUE};
  const json_t *json = open_accessor(reader, accessor, &layout);
  if (!json)
    return NULL;
  /* Sharing saves memory here, but not the time of whatever walks the asset. */
  if (!reader->floats[accessor])
    reader->floats[accessor] = (float *)read_accessor(reader, json, layout);
  else if (!tr_gltf_spend(reader, sizeof(float) * layout.n * width))
    return NULL;
  if (reader->floats[accessor])
    *n = layout.n;
  return tr_shared_ref(reader->floats[accessor]);
}

guint32 *tr_gltf_wholes(TrGltfReader *reader, const json_t *index, guint width, guint *n)
{
  Layout layout = {.width = width, .n = *n};
  const json_t *json = open_accessor(reader, tr_gltf_index(reader, index, "accessors"), &layout);
  Cell *cells = json ? read_accessor(reader, json, layout) : NULL;
  if (cells)
    *n = layout.n;
  return (guint32 *)cells;
}
