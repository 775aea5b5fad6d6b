/* Prints all that files and programs rely on in the kinds, a fact to a line, for kinds.txt. */
#include "src/kinds/kinds.h"
#include "src/model/number.h"

#include <locale.h>

static const char *type_name(TrFieldType type)
{
  switch (type) {
  case TR_FIELD_NUMBER:
    return "number";
  case TR_FIELD_CHOICE:
    return "choice";
  case TR_FIELD_TEXT:
    return "text";
  case TR_FIELD_SHAPE:
    return "list";
  case TR_FIELD_VECTOR:
    return "vector";
  case TR_FIELD_LINK:
    return "name";
  case TR_FIELD_FILE:
    return "path";
  }
  g_assert_not_reached();
}

static const char *if_left_out(const TrField *field, TrNumberText *number)
{
  if (field->flags & TR_FIELD_REQUIRED)
    return "required";
  if (field->flags & TR_FIELD_OPTIONAL)
    return "optional";
  if (field->measure || field->derive || field->type == TR_FIELD_SHAPE)
    return "as drawn";
  *number = tr_number_exact(field->fallback);
  return field->choices ? field->choices[0].keyword : number->text;
}

static void write_field(const TrDocument *scene, const TrKind *kind, guint index)
{
  const TrField *field = &kind->fields[index];
  g_autofree char *unit = tr_scene_unit_symbol(scene, field->unit);
  TrNumberText number;
  g_print("%s.%s: %s%s%s, %s\n", kind->keyword, field->keyword, type_name(field->type),
          *unit ? " in " : "", unit, if_left_out(field, &number));
  if (index == 0)
    g_print("%s.%s is the main field\n", kind->keyword, field->keyword);
  if (field->flags & TR_FIELD_BARE)
    g_print("%s.%s is bare, in place %u\n", kind->keyword, field->keyword, index + 1);
  for (guint i = 0; field->choices && field->choices[i].keyword; i++)
    g_print("%s.%s can be %s\n", kind->keyword, field->keyword, field->choices[i].keyword);
}

int main(void)
{
  (void)setlocale(LC_ALL, "C.UTF-8");
  g_autoptr(TrDocument) scene = tr_document_new();
  for (guint i = 0; tr_kinds[i]; i++) {
    const TrKind *kind = tr_kinds[i];
    g_print("%s%s%s: %u to %u operands\n", kind->keyword, *kind->operands ? " " : "",
            kind->operands, tr_kind_least_operands(kind), tr_kind_most_operands(kind));
    for (guint k = 0; k < kind->n_fields; k++)
      if (!(kind->fields[k].flags & TR_FIELD_OPEN))
        write_field(scene, kind, k);
  }
  return 0;
}
