#include "src/kinds/common.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"

static const TrChoice curves[] = {{"linear", N_("Linear")}, {"step", N_("Step")},
                                  {"ease", N_("Ease")},     {"spline", N_("Spline")},
                                  {"bezier", N_("Bézier")}, {0}};
static const TrChoice cycles[] = {{"none", N_("None")},
                                  {"repeat", N_("Repeat")},
                                  {"advance", N_("Advance")},
                                  {"bounce", NQ_("cycle|Bounce")},
                                  {0}};

#define SLOT                                                                                       \
  {                                                                                                \
    .keyword = "FIELD", .label = N_("Value"),                                                      \
    .help = N_("Any number, vector or mode of the record"),                                        \
    .flags = TR_FIELD_OPEN | TR_FIELD_OPTIONAL                                                     \
  }

static const TrField fields[] = {
    {.keyword = "frame",
     .label = N_("Frame"),
     .help = N_("When, counted from 0"),
     .flags = TR_FIELD_REQUIRED},
    {.keyword = "curve",
     .label = N_("Curve"),
     .help = N_("How the values go on to their next key"),
     .type = TR_FIELD_CHOICE,
     .choices = curves},
    {.keyword = "in_frames",
     .label = N_("In frames"),
     .help = N_("How far before the key its Bézier handle is"),
     .flags = TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE},
    {.keyword = "in_value",
     .label = N_("In value"),
     .help = N_("How far above the key that handle is"),
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "out_frames",
     .label = N_("Out frames"),
     .help = N_("How far after the key its other handle is"),
     .flags = TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE},
    {.keyword = "out_value",
     .label = N_("Out value"),
     .help = N_("How far above the key that handle is"),
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "cycle",
     .label = N_("Cycle"),
     .help = N_("What its fields do outside their first and last keys"),
     .type = TR_FIELD_CHOICE,
     .choices = cycles},
    {.keyword = "clip",
     .label = N_("Clip"),
     .help = N_("The clip that it is part of, which only strips play"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_OPTIONAL},
    SLOT,
    SLOT,
    SLOT,
    SLOT,
    SLOT,
    SLOT,
    SLOT,
    SLOT,
};

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  const gboolean is_handle = field >= TR_KEY_IN_FRAMES && field <= TR_KEY_OUT_VALUE;
  const gboolean is_extra = is_handle || field >= TR_KEY_CLIP;
  return is_extra && !record->values[field].is_set ? NULL : tr_record_schema(record, field);
}

static gboolean fail_in_plane(const TrRecord *point, GError **error)
{
  return tr_fail(error, _("“%s” stays in the plane z = 0. Give the point a Z to key it elsewhere."),
                 point->name);
}

static gboolean check(const TrRecord *key, const TrRecord *target, GError **error)
{
  if (fabs(tr_record_number(key, TR_KEY_FRAME)) > TR_LAST_FRAME)
    return tr_fail(error, _("frame is beyond the limit of %d."), TR_LAST_FRAME);
  gboolean sets_any = FALSE;
  for (guint slot = TR_KEY_FIRST_SLOT; slot < key->kind->n_fields; slot++) {
    const TrField *field = key->values[slot].schema;
    if (!key->values[slot].is_set)
      continue;
    sets_any = TRUE;
    if (target->kind->provides == TR_SLOT_POINT &&
        !target->values[field - target->kind->fields].is_set && key->values[slot].number != 0)
      return fail_in_plane(target, error);
    if (field->flags & TR_FIELD_OR_RANGE && tr_record_has_range(target))
      return tr_fail(error, _("“%s” has a range instead of %s. Key its min and max."), target->name,
                     field->keyword);
  }
  return sets_any ||
         tr_fail(error, _("The key sets nothing. Write, for example, “key P frame=10 x=5”."));
}

static gint compare_curves(const TrKeyed *one, const TrKeyed *other)
{
  const gint by_clip =
      g_strcmp0(one->key->values[TR_KEY_CLIP].text, other->key->values[TR_KEY_CLIP].text);
  if (by_clip != 0)
    return by_clip;
  if (one->key->operands[0] != other->key->operands[0])
    return one->key->operands[0] < other->key->operands[0] ? -1 : 1;
  return (gint)one->field - (gint)other->field;
}

gboolean tr_keyed_share_curve(const TrKeyed *one, const TrKeyed *other)
{
  return compare_curves(one, other) == 0;
}

static gint compare_keyed(gconstpointer a, gconstpointer b)
{
  const double later = tr_record_number(((const TrKeyed *)a)->key, TR_KEY_FRAME) -
                       tr_record_number(((const TrKeyed *)b)->key, TR_KEY_FRAME);
  const gint by_curve = compare_curves(a, b);
  return by_curve != 0 ? by_curve : (later > 0) - (later < 0);
}

static gboolean is_key_in(const TrRecord *record, const char *clip)
{
  return record->kind == &tr_kind_key &&
         (!clip || g_strcmp0(record->values[TR_KEY_CLIP].text, clip) == 0);
}

GArray *tr_keyed_list(const TrDocument *document, const char *clip)
{
  GArray *list = g_array_new(FALSE, FALSE, sizeof(TrKeyed));
  TR_FOREACH_RECORD (key, document)
    for (guint slot = TR_KEY_FIRST_SLOT; is_key_in(key, clip) && slot < key->kind->n_fields; slot++)
      if (key->values[slot].is_set) {
        const TrKind *kind = tr_document_get(document, key->operands[0])->kind;
        const TrKeyed keyed = {key, slot, (guint)(key->values[slot].schema - kind->fields)};
        g_array_append_val(list, keyed);
      }
  g_array_sort(list, compare_keyed);
  return list;
}

static gboolean check_grounds(const TrDocument *document, const GArray *list, TrId *culprit,
                              GError **error)
{
  for (guint i = 0; i < list->len; i++) {
    const TrKeyed *keyed = &g_array_index(list, TrKeyed, i);
    const TrValue *value = &keyed->key->values[keyed->slot];
    if (value->schema != &tr_kind_fix.fields[2] || value->number == 0)
      continue;
    const TrRecord *ground = tr_document_get(document, keyed->key->operands[0]);
    const TrRecord *point = tr_document_get(document, ground->operands[0]);
    if (point->values[2].is_set)
      continue;
    *culprit = keyed->key->id;
    return fail_in_plane(point, error);
  }
  return TRUE;
}

static gboolean check_all(const TrDocument *document, TrId *culprit, GError **error)
{
  g_autoptr(GArray) list = tr_keyed_list(document, NULL);
  for (guint i = 1; i < list->len; i++) {
    const TrKeyed *keyed = &g_array_index(list, TrKeyed, i);
    if (compare_keyed(keyed - 1, keyed) != 0)
      continue;
    *culprit = keyed->key->id;
    return tr_fail(error, _("%s of “%s” already has a key at this frame."),
                   keyed->key->values[keyed->slot].schema->keyword,
                   tr_document_get(document, keyed->key->operands[0])->name);
  }
  return check_grounds(document, list, culprit, error);
}

gboolean tr_scene_is_timed(const TrDocument *document)
{
  TR_FOREACH_RECORD (record, document)
    if (record->kind->is_timing || record->kind == &tr_kind_emitter ||
        tr_record_names_time(document, record))
      return TRUE;
  return FALSE;
}

const TrKind tr_kind_key = {
    .keyword = "key",
    .operands = "NAME",
    .label = N_("Key"),
    .help = N_("What some fields of a record are at one frame"),
    .slots = {TR_SLOT_RECORD},
    .is_timing = TRUE,
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check = check,
    .check_all = check_all,
    .icon = "M8 2.5 L13.5 8 L8 13.5 L2.5 8 Z",
};
