/* The formats that assimp reads, and the checks for what it would take on trust. */
#include "src/formats/import.h"
#include "src/formats/obj.h"
#include "src/formats/text.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

static void import_bytes(TrSource *source, GBytes *bytes, TrImportFormat format)
{
  GBytes *whole = source->bytes;
  source->bytes = bytes;
  if (!source->has_stopped)
    tr_import(source, &format);
  source->bytes = whole;
}

void tr_collada_read(TrSource *source)
{
  g_autoptr(GBytes) text = tr_text_narrow(source->bytes);
  import_bytes(source, text, (TrImportFormat){"dae", "Collada", .is_in_metres = TRUE});
}

void tr_fbx_read(TrSource *source)
{
  g_autoptr(GBytes) text = tr_text_narrow(source->bytes);
  import_bytes(source, text, (TrImportFormat){.ending = "fbx", .title = "FBX"});
}

/* Checks the rest of a statement, and appends it with plain spaces. Returns how many it had. */
static guint copy_numbers(TrSource *source, TrStatements *statements, GString *copy)
{
  guint n = 0;
  double number = 0;
  for (const char *word; !source->has_stopped && (word = tr_statements_word(statements)); n++) {
    if (!tr_number_parse(word, &number))
      tr_statements_refuse(source, word);
    g_string_append(g_string_append_c(copy, ' '),
                    g_ascii_isgraph(*word) ? word : tr_number_exact(number).text);
  }
  g_string_append_c(copy, '\n');
  return n;
}

/* assimp wants lower case, and reads a cut file without a word. */
static GBytes *tidy_stl(TrSource *source)
{
  g_autoptr(GBytes) text = tr_text_narrow(source->bytes);
  g_auto(TrStatements) statements = tr_statements_of(text);
  GString *copy = g_string_new("solid\n");
  guint n = 0;
  gboolean has_ended = FALSE;
  for (const char *keyword;
       tr_source_report(source, 0) && (keyword = tr_statements_next(&statements));) {
    source->line = statements.line;
    has_ended = g_str_has_prefix(keyword, "end") && !g_str_equal(keyword, "endloop")
                    ? g_str_has_prefix(keyword, "endsolid") || g_str_equal(keyword, "end")
                    : has_ended && !g_str_equal(keyword, "facet");
    if (!g_str_equal(keyword, "vertex"))
      continue;
    g_string_append(copy, n++ % 3 == 0 ? "facet normal 0 0 0\nvertex" : "vertex");
    if (copy_numbers(source, &statements, copy) != 3)
      tr_source_fail(source, _("A vertex must have three numbers."));
  }
  source->line = 0;
  if (!has_ended || n % 3 != 0)
    tr_source_fail(source, _("It is cut short, or is not STL."));
  else if (n == 0)
    tr_source_fail(source, _("It has no faces."));
  return g_string_free_to_bytes(g_string_append(copy, "endsolid\n"));
}

void tr_stl_read(TrSource *source)
{
  enum { TITLE = 80, HEADER = 84, FACET = 50 };
  const guint8 *count = g_bytes_get_region(source->bytes, 1, TITLE, HEADER - TITLE);
  guint32 n = 0;
  if (count)
    memcpy(&n, count, sizeof n);
  /* Text in that place would count hundreds of millions. */
  const gsize size = HEADER + (gsize)FACET * GUINT32_FROM_LE(n);
  const gsize excess = g_bytes_get_size(source->bytes) - size;
  g_autoptr(GBytes) bytes =
      n > 0 && excess < FACET ? g_bytes_new_from_bytes(source->bytes, 0, size) : tidy_stl(source);
  import_bytes(source, bytes, (TrImportFormat){"stl", "STL", .has_facets = TRUE, .is_bare = TRUE});
}

typedef struct {
  gboolean is_text;
  guint64 n_items, least_size;
} PlyHeader;

static guint size_of_ply_type(const char *type)
{
  if (strstr(type, "double") || strstr(type, "64"))
    return 8;
  if (strstr(type, "short") || strstr(type, "16"))
    return 2;
  return strstr(type, "char") || strchr(type, '8') ? 1 : 4;
}

static PlyHeader copy_ply_header(TrSource *source, TrStatements *statements, GString *copy)
{
  static const char *const kept[] = {"format", "element", "property", NULL};
  PlyHeader header = {0};
  guint64 n = 0;
  const char *keyword = tr_statements_next(statements);
  const gboolean is_ply = g_strcmp0(keyword, "ply") == 0;
  while (is_ply && (keyword = tr_statements_next(statements)) &&
         !g_str_equal(keyword, "end_header")) {
    const char *first = tr_statements_word(statements);
    if (!first || !(g_strv_contains(kept, keyword) || g_str_equal(first, "TextureFile")))
      continue;
    const char *rest = tr_statements_rest(statements);
    g_string_append_printf(copy, "%s %s %s\n", keyword, first, rest);
    header.is_text |= g_str_equal(first, "ascii");
    if (g_str_equal(keyword, "element")) {
      n = MIN(g_ascii_strtoull(rest, NULL, 10), G_MAXUINT32);
      header.n_items += n;
    } else if (g_str_equal(keyword, "property"))
      header.least_size +=
          header.is_text || g_str_equal(first, "list") ? n : n * size_of_ply_type(first);
  }
  if (!is_ply || !keyword)
    tr_source_fail(source, _("It is not PLY: it has no whole header."));
  g_string_append(copy, "end_header\n");
  return header;
}

void tr_ply_read(TrSource *source)
{
  g_autoptr(GBytes) text = tr_text_narrow(source->bytes);
  g_auto(TrStatements) statements = tr_statements_of(text);
  GString *copy = g_string_new("ply\n");
  const PlyHeader header = copy_ply_header(source, &statements, copy);
  const gsize size = (gsize)(statements.end - statements.at);
  guint64 n_lines = 0;
  for (const char *first; header.is_text && n_lines < header.n_items &&
                          tr_source_report(source, 0) && (first = tr_statements_next(&statements));
       n_lines++) {
    double number = 0;
    source->line = statements.line;
    if (!tr_number_parse(first, &number))
      tr_statements_refuse(source, first);
    g_string_append(copy, g_ascii_isgraph(*first) ? first : tr_number_exact(number).text);
    copy_numbers(source, &statements, copy);
  }
  source->line = 0;
  if (!header.is_text)
    g_string_append_len(copy, statements.at, (gssize)size);
  if (MAX(header.least_size, header.n_items) > size || (header.is_text && n_lines < header.n_items))
    tr_source_fail(source, _("It is cut short: its header promises more than it holds."));
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(copy);
  import_bytes(source, bytes, (TrImportFormat){"ply", "PLY", .keeps_order = TRUE, .is_bare = TRUE});
}
