/* Writes docs/records.md from the kinds. */
#include "src/kinds/kinds.h"
#include "src/model/number.h"

#include <locale.h>

static char *if_left_out(const TrField *field)
{
  if (field->flags & TR_FIELD_REQUIRED)
    return g_strdup("required");
  if (field->flags & TR_FIELD_OPTIONAL)
    return g_strdup("none");
  if (field->measure || field->derive || field->type == TR_FIELD_SHAPE)
    return g_strdup("as drawn");
  return g_strdup(field->choices ? field->choices[0].keyword
                                 : tr_number_exact(field->fallback).text);
}

static void write_field(const TrField *field)
{
  static const char *const units[] = {"number",
                                      "length",
                                      "degrees",
                                      "length a second",
                                      "degrees a second",
                                      "newtons",
                                      "newton metres",
                                      "kilograms",
                                      "m/s²",
                                      "N/m",
                                      "N s/m",
                                      "seconds",
                                      "1/s"};
  G_STATIC_ASSERT(G_N_ELEMENTS(units) == TR_UNIT_PER_SECOND + 1);
  static const char *const types[] = {[TR_FIELD_TEXT] = "text",
                                      [TR_FIELD_SHAPE] = "list of numbers",
                                      [TR_FIELD_VECTOR] = "(x, y, z)",
                                      [TR_FIELD_LINK] = "name",
                                      [TR_FIELD_FILE] = "path"};
  g_autoptr(GString) takes = g_string_new(NULL);
  for (guint i = 0; field->choices && field->choices[i].keyword; i++)
    g_string_append_printf(takes, "%s%s", i > 0 ? ", " : "", field->choices[i].keyword);
  if (field->type == TR_FIELD_NUMBER)
    g_string_printf(takes, "%s%s", units[field->unit],
                    field->flags & TR_FIELD_POSITIVE ? ", above 0" : "");
  else if (!field->choices)
    g_string_assign(takes, types[field->type]);
  g_autofree char *fallback = if_left_out(field);
  g_print("| `%s` | %s | %s | %s |\n", field->keyword, takes->str, fallback, field->help);
}

int main(void)
{
  (void)setlocale(LC_ALL, "C.UTF-8");
  g_print("# Records\n\nEvery kind of record in a [scene file](scenes.md). `./dev docs` writes "
          "this page from the code.\n");
  for (guint i = 0; tr_kinds[i]; i++) {
    const TrKind *kind = tr_kinds[i];
    g_print("\n## %s\n\n`%s%s%s`: %s.\n", kind->label, kind->keyword, *kind->operands ? " " : "",
            kind->operands, kind->help);
    if (kind->key)
      g_print("Its tool is on the key %c.\n", g_ascii_toupper(kind->key));
    if (kind->n_fields > 0)
      g_print("\n| Field | Takes | Left out | Meaning |\n| --- | --- | --- | --- |\n");
    for (guint k = 0;
         k < kind->n_fields && (k == 0 || !(kind->fields[k - 1].flags & TR_FIELD_OPEN)); k++)
      write_field(&kind->fields[k]);
  }
  return 0;
}
