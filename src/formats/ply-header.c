#include "src/formats/ply.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

enum { MOST_DECLARATIONS = 10000 };

/* Empty if there is none. */
static const char *next_word(TrStatements *statements)
{
  const char *word = tr_statements_word(statements);
  return word ? word : "";
}

static gboolean is_word(const char *word, const char *wanted)
{
  return wanted && g_ascii_strcasecmp(word, wanted) == 0;
}

static void refuse(TrSource *source, const char *word)
{
  g_autofree char *excerpt = tr_excerpt(word);
  if (*word)
    tr_source_fail(source, _("“%s” cannot stand here in a PLY header."), excerpt);
  else
    tr_source_fail(source, _("This line of the header lacks a word."));
}

static TrPlyType type_named(TrSource *source, const char *word)
{
  static const struct {
    const char *name, *other_name;
    TrPlyType type;
  } types[] = {
      {"char", "int8", {TR_PLY_SIGNED, 1}},   {"uchar", "uint8", {TR_PLY_UNSIGNED, 1}},
      {"short", "int16", {TR_PLY_SIGNED, 2}}, {"ushort", "uint16", {TR_PLY_UNSIGNED, 2}},
      {"int", "int32", {TR_PLY_SIGNED, 4}},   {"uint", "uint32", {TR_PLY_UNSIGNED, 4}},
      {"float", "float32", {TR_PLY_REAL, 4}}, {"double", "float64", {TR_PLY_REAL, 8}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(types); i++)
    if (is_word(word, types[i].name) || is_word(word, types[i].other_name))
      return types[i].type;
  refuse(source, word);
  return types[0].type;
}

static TrPlyRole role_named(const char *word, gboolean is_list)
{
  static const char *const names[TR_PLY_UNUSED][3] = {
      [TR_PLY_X] = {"x"},
      [TR_PLY_Y] = {"y"},
      [TR_PLY_Z] = {"z"},
      [TR_PLY_NX] = {"nx"},
      [TR_PLY_NY] = {"ny"},
      [TR_PLY_NZ] = {"nz"},
      [TR_PLY_U] = {"s", "u", "texture_u"},
      [TR_PLY_V] = {"t", "v", "texture_v"},
      [TR_PLY_RED] = {"red", "r", "diffuse_red"},
      [TR_PLY_GREEN] = {"green", "g", "diffuse_green"},
      [TR_PLY_BLUE] = {"blue", "b", "diffuse_blue"},
      [TR_PLY_ALPHA] = {"alpha", "diffuse_alpha"},
      [TR_PLY_CORNERS] = {"vertex_indices", "vertex_index"},
      [TR_PLY_CORNER_UVS] = {"texcoord"},
  };
  for (TrPlyRole role = TR_PLY_X; role < TR_PLY_UNUSED; role++)
    for (guint i = 0; i < G_N_ELEMENTS(names[role]); i++)
      if (is_list == (role >= TR_PLY_CORNERS) && is_word(word, names[role][i]))
        return role;
  return TR_PLY_UNUSED;
}

static void read_format(TrSource *source, TrStatements *statements, TrPlyHeader *header)
{
  const char *word = next_word(statements);
  if (is_word(word, "binary_little_endian"))
    header->encoding = TR_PLY_LITTLE_ENDIAN;
  else if (is_word(word, "binary_big_endian"))
    header->encoding = TR_PLY_BIG_ENDIAN;
  else if (!is_word(word, "ascii"))
    refuse(source, word);
}

static void read_element(TrSource *source, TrStatements *statements, const TrPlyHeader *header)
{
  const char *name = next_word(statements);
  const char *count = next_word(statements);
  guint64 n = 0;
  if (!g_ascii_string_to_unsigned(count, 10, 0, G_MAXUINT, &n, NULL))
    refuse(source, count);
  const TrPlyElement element = {.is_vertex = is_word(name, "vertex"),
                                .is_face = is_word(name, "face"),
                                .n = (guint)n,
                                .first_property = header->properties->len};
  tr_source_allows(source, element.is_vertex ? n : 0, element.is_face ? n : 0);
  g_array_append_val(header->elements, element);
}

static void read_property(TrSource *source, TrStatements *statements, const TrPlyHeader *header)
{
  TrPlyProperty property = {0};
  const char *word = next_word(statements);
  const gboolean is_list = is_word(word, "list");
  if (is_list)
    property.length_type = type_named(source, next_word(statements));
  property.type = type_named(source, is_list ? next_word(statements) : word);
  property.role = role_named(next_word(statements), is_list);
  g_array_append_val(header->properties, property);
  TrPlyElement *element = &g_array_index(header->elements, TrPlyElement, header->elements->len - 1);
  element->n_properties++;
  element->roles |= 1U << property.role;
}

static void read_line(TrSource *source, TrStatements *statements, const char *keyword,
                      TrPlyHeader *header)
{
  if (g_str_equal(keyword, "format"))
    read_format(source, statements, header);
  else if (g_str_equal(keyword, "element"))
    read_element(source, statements, header);
  else if (g_str_equal(keyword, "property") && header->elements->len > 0)
    read_property(source, statements, header);
  else if (!header->texture && is_word(next_word(statements), "TextureFile"))
    header->texture = g_strdup(tr_statements_rest(statements));
  if (header->elements->len + header->properties->len > MOST_DECLARATIONS)
    tr_source_fail(source, _("Its header has more than the limit of %d lines."), MOST_DECLARATIONS);
}

TrPlyHeader tr_ply_header_read(TrSource *source, TrStatements *statements)
{
  TrPlyHeader header = {.elements = g_array_new(FALSE, FALSE, sizeof(TrPlyElement)),
                        .properties = g_array_new(FALSE, FALSE, sizeof(TrPlyProperty))};
  const char *keyword = tr_statements_next(statements);
  source->line = statements->line;
  if (g_strcmp0(keyword, "ply") != 0)
    tr_source_fail(source, _("It is not PLY: it does not start with “ply”."));
  while (tr_source_report(source, 0) && (keyword = tr_statements_next(statements)) &&
         !g_str_equal(keyword, "end_header")) {
    source->line = statements->line;
    read_line(source, statements, keyword, &header);
  }
  source->line = 0;
  if (!keyword)
    tr_source_fail(source, _("It is cut short: its header has no “end_header”."));
  return header;
}

void tr_ply_header_clear(TrPlyHeader *header)
{
  g_array_unref(header->elements);
  g_array_unref(header->properties);
  g_free(header->texture);
}
