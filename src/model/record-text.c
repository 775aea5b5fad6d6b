/* A field as text, both ways. */
#include "src/model/error.h"
#include "src/model/number.h"
#include "src/model/record.h"
#include <glib/gi18n-lib.h>

static gboolean parse_number(const TrField *field, const char *text, TrValue *value, GError **error)
{
  if (tr_number_parse(text, &value->number))
    return TRUE;
  if (!(field->flags & TR_FIELD_PLAIN) || value->schema) {
    value->text = g_strdup(text);
    return TRUE;
  }
  g_autofree char *typed = tr_excerpt(text);
  if (strchr(text, ','))
    return tr_fail(error,
                   _("“%s” has a comma. Write decimals with a point, and put only spaces between "
                     "numbers."),
                   typed);
  return tr_fail(error, _("%s must be a plain number, such as 12.5, not “%s”."), field->keyword,
                 typed);
}

static gboolean parse_choice(const TrField *field, const char *text, TrValue *value, GError **error)
{
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; field->choices[i].keyword; i++) {
    value->number = i;
    if (g_ascii_strcasecmp(field->choices[i].keyword, text) == 0)
      return TRUE;
    g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", field->choices[i].keyword);
  }
  g_autofree char *typed = tr_excerpt(text);
  return tr_fail(error, _("%s cannot be “%s”. Use one of: %s."), field->keyword, typed, known->str);
}

static gboolean fail_to_be_list(const TrField *field, GError **error)
{
  return tr_fail(error,
                 field->type == TR_FIELD_VECTOR
                     ? _("%s must be three plain numbers, such as (0, 0.5, 1), with a point for "
                         "decimals.")
                     : _("%s must be a list of numbers, such as (0, 0, 4, 0, 2, 3)."),
                 field->keyword);
}

static gboolean parse_shape(const TrField *field, const char *text, TrValue *value, GError **error)
{
  g_autoptr(GArray) shape = g_array_new(FALSE, FALSE, sizeof(double));
  g_auto(GStrv) words = g_strsplit_set(text, "(), ", -1);
  for (guint i = 0; words[i]; i++) {
    double number = 0;
    if (!*words[i])
      continue;
    if (!tr_number_parse(words[i], &number) || fabs(number) > TR_LARGEST_NUMBER)
      return fail_to_be_list(field, error);
    g_array_append_val(shape, number);
  }
  if (field->type == TR_FIELD_VECTOR && shape->len != 3)
    return fail_to_be_list(field, error);
  value->shape = g_steal_pointer(&shape);
  return TRUE;
}

gboolean tr_record_parse_field(TrRecord *record, guint field, const char *text, GError **error)
{
  const TrField *schema = tr_record_schema(record, field);
  TrValue value = {
      .is_set = TRUE, .schema = record->values[field].schema, .key = record->values[field].key};
  gboolean parsed = TRUE;
  switch (schema->type) {
  case TR_FIELD_NUMBER:
    parsed = parse_number(schema, text, &value, error);
    break;
  case TR_FIELD_CHOICE:
    parsed = parse_choice(schema, text, &value, error);
    break;
  case TR_FIELD_SHAPE:
  case TR_FIELD_VECTOR:
    parsed = parse_shape(schema, text, &value, error);
    break;
  case TR_FIELD_TEXT:
  case TR_FIELD_LINK:
  case TR_FIELD_FILE:
    value.text = g_strdup(text);
    break;
  }
  if (parsed) {
    tr_record_unset(record, field);
    record->values[field] = value;
  }
  return parsed;
}

char *tr_record_format_field(const TrRecord *record, guint field)
{
  const TrField *schema = tr_record_schema(record, field);
  const TrValue *value = &record->values[field];
  if (value->text)
    return g_strdup(value->text);
  if (schema->type == TR_FIELD_CHOICE)
    return g_strdup(schema->choices[(guint)tr_record_number(record, field)].keyword);
  if (schema->type == TR_FIELD_NUMBER)
    return g_strdup(tr_number_exact(tr_record_number(record, field)).text);
  if (!value->shape)
    return g_strdup("");
  GString *list = g_string_new("(");
  for (guint i = 0; i < value->shape->len; i++)
    g_string_append_printf(list, "%s%s", i > 0 ? ", " : "",
                           tr_number_exact(g_array_index(value->shape, double, i)).text);
  return g_string_free(g_string_append_c(list, ')'), FALSE);
}
