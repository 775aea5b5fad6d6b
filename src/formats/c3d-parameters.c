#include "src/formats/c3d.h"

#include <glib/gi18n-lib.h>

/* Each is also the size of one item. */
typedef enum { LETTER = -1, BYTE = 1, WORD = 2, REAL = 4 } Type;

typedef struct {
  int type;
  const guint8 *data;
  gsize n_items;
  guint width; /* its first dimension */
} Parameter;

double tr_c3d_real(const TrC3d *file, const guint8 *at)
{
  const guint32 first = tr_c3d_word(file, at);
  const guint32 second = tr_c3d_word(file, at + 2);
  const union {
    guint32 bits;
    float real;
  } number = {file->processor == TR_C3D_INTEL ? second << 16 | first : first << 16 | second};
  if (file->processor != TR_C3D_DEC)
    return number.real;
  /* DEC's exponent has a bias that is greater by two, and no values kept for infinities. */
  const int exponent = (int)(number.bits >> 23 & 0xFF);
  const double size = exponent ? ldexp((number.bits & 0x7FFFFF) | 0x800000, exponent - 152) : 0;
  return number.bits >> 31 ? -size : size;
}

/* NULL if it does not fit in the file. */
static Parameter *read_parameter(const guint8 *at, const guint8 *end)
{
  if (end - at < 2 || end - at < 2 + at[1])
    return NULL;
  const guint n_dimensions = at[1];
  Parameter parameter = {at[0] == 0xFF ? LETTER : at[0], at + 2 + n_dimensions, 1,
                         n_dimensions > 0 ? at[2] : 1};
  const gsize room = (gsize)(end - parameter.data);
  for (guint i = 0; i < n_dimensions; i++)
    parameter.n_items = MIN(parameter.n_items * at[2 + i], room + 1);
  return parameter.n_items * (gsize)ABS(parameter.type) <= room
             ? g_memdup2(&parameter, sizeof parameter)
             : NULL;
}

/* Each record has a name, a group, and the distance to the next. Groups may come in any order. */
static void read_records(TrC3d *file, gsize start)
{
  enum { MOST_RECORDS = 100000 };
  const guint8 *end = file->bytes + file->size;
  const guint8 *at = file->bytes + start;
  for (guint i = 0; i < MOST_RECORDS && end - at > 2; i++) {
    /* A negative length only marks it as locked. */
    const int length = ABS((gint8)at[0]);
    const int group = (int)(gint8)at[1];
    if (length == 0 || end - at < 4 + length)
      return;
    g_autofree char *given = g_strndup((const char *)at + 2, (gsize)length);
    char *name = g_ascii_strup(g_strstrip(given), -1);
    at += 2 + length;
    if (group < 0)
      g_hash_table_insert(file->groups, name, g_strdup_printf("%d:", -group));
    else {
      g_hash_table_insert(file->parameters, g_strdup_printf("%d:%s", group, name),
                          read_parameter(at + 2, end));
      g_free(name);
    }
    const guint16 step = tr_c3d_word(file, at);
    at = step > 0 && step < end - at ? at + step : end;
  }
}

TrC3d tr_c3d_open(TrSource *source)
{
  enum { KEY = 0x50, PREAMBLE = 4 };
  TrC3d file = {g_bytes_get_data(source->bytes, NULL), g_bytes_get_size(source->bytes),
                TR_C3D_INTEL, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  if (file.size < 2 || file.bytes[0] < 2 || file.bytes[1] != KEY) {
    tr_source_fail(source, _("It is not a C3D file."));
    return file;
  }
  const gsize start = (gsize)(file.bytes[0] - 1) * TR_C3D_BLOCK + PREAMBLE;
  const guint processor = start <= file.size ? file.bytes[start - 1] : 0;
  if (start > file.size)
    tr_source_fail(source, _("It is cut short: its header promises more than it holds."));
  else if (processor < TR_C3D_INTEL || processor > TR_C3D_MIPS)
    tr_source_fail(source, _("Its numbers are not in the form of Intel, DEC or MIPS."));
  else {
    file.processor = processor;
    read_records(&file, start);
  }
  return file;
}

void tr_c3d_clear(TrC3d *file)
{
  g_hash_table_unref(file->groups);
  g_hash_table_unref(file->parameters);
}

static const Parameter *find(const TrC3d *file, const char *group, const char *name)
{
  const char *prefix = g_hash_table_lookup(file->groups, group);
  g_autofree char *key = prefix ? g_strconcat(prefix, name, NULL) : NULL;
  return key ? g_hash_table_lookup(file->parameters, key) : NULL;
}

double tr_c3d_number(const TrC3d *file, const char *group, const char *name, guint index)
{
  const Parameter *parameter = find(file, group, name);
  switch (parameter && index < parameter->n_items ? parameter->type : LETTER) {
  case BYTE:
    return parameter->data[index];
  case WORD:
    return tr_c3d_word(file, parameter->data + (gsize)WORD * index);
  case REAL:
    return tr_c3d_real(file, parameter->data + (gsize)REAL * index);
  default:
    return NAN;
  }
}

GPtrArray *tr_c3d_texts(const TrC3d *file, const char *group, const char *name)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
  const Parameter *part = find(file, group, name);
  for (guint next = 2; part && part->type == LETTER; next++) {
    for (gsize i = 0; i < part->n_items && texts->len <= G_MAXUINT16; i += part->width)
      g_ptr_array_add(texts, g_strstrip(g_strndup((const char *)part->data + i, part->width)));
    g_autofree char *next_name = g_strdup_printf("%s%u", name, next);
    part = find(file, group, next_name);
  }
  return texts;
}
