#include "src/assembly/diagnosis.h"

#include "solvers/conflict.h"
#include "src/kinds/kinds.h"
#include "src/model/names.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { MOST_CONFLICTS = 20, MOST_REMEDIES = 6, MOST_NAMES = 12, LARGEST_ISLAND_TO_REMEDY = 2000 };

static void clear_conflict(TrConflict *conflict)
{
  g_array_unref(conflict->records);
  g_array_unref(conflict->remedies);
}

/* The owner's constraint if it has just one, with one value that it is meant to keep. */
static guint sole_dimension(const TrSystem *system, guint island, guint owner)
{
  const TrIndices constraints = system->islands[island].constraints;
  guint found = TR_NONE;
  for (guint i = 0; i < constraints.n; i++) {
    const TrConstraint *constraint = &system->constraints[constraints.items[i]];
    if (constraint->owner != owner)
      continue;
    const TrRelation *relation = constraint->relation;
    if (found != TR_NONE || constraint->role == TR_ROLE_RANGE ||
        (relation != &tr_relation_distance && relation != &tr_relation_angle &&
         relation != &tr_relation_direction && relation != &tr_relation_on_line))
      return TR_NONE;
    found = constraints.items[i];
  }
  return found;
}

static TrConflict explain(const TrState *state, guint island)
{
  const TrConflict conflict = {tr_find_conflict(state, island),
                               g_array_new(FALSE, FALSE, sizeof(TrRemedy))};
  if (state->system->islands[island].constraints.n > LARGEST_ISLAND_TO_REMEDY)
    return conflict;
  for (guint i = conflict.records->len, tried = 0; i-- > 0 && tried < MOST_REMEDIES;) {
    TrRemedy remedy = {.record = g_array_index(conflict.records, TrId, i)};
    const guint constraint = sole_dimension(state->system, island, remedy.record);
    tried += constraint != TR_NONE;
    if (constraint != TR_NONE &&
        tr_find_working_range(state, constraint, &remedy.least, &remedy.greatest))
      g_array_prepend_val(conflict.remedies, remedy);
  }
  return conflict;
}

static gint compare_sizes(gconstpointer a, gconstpointer b)
{
  return (gint)((const TrConflict *)a)->records->len - (gint)((const TrConflict *)b)->records->len;
}

TrDiagnosis *tr_diagnose(const TrState *state)
{
  TrDiagnosis *diagnosis = g_new(TrDiagnosis, 1);
  diagnosis->mobile = g_new0(gboolean, state->system->n_anchors + 1);
  diagnosis->freedom = tr_count_freedom(state, diagnosis->mobile);
  diagnosis->conflicts = g_array_new(FALSE, FALSE, sizeof(TrConflict));
  g_array_set_clear_func(diagnosis->conflicts, (GDestroyNotify)clear_conflict);
  for (guint i = 0; i < state->system->n_islands && diagnosis->conflicts->len < MOST_CONFLICTS; i++)
    if (!state->islands[i].holds && !tr_state_interrupted(state)) {
      const TrConflict conflict = explain(state, i);
      g_array_append_val(diagnosis->conflicts, conflict);
    }
  g_array_sort(diagnosis->conflicts, compare_sizes);
  return diagnosis;
}

void tr_diagnosis_free(TrDiagnosis *diagnosis)
{
  g_free(diagnosis->mobile);
  g_array_unref(diagnosis->conflicts);
  g_free(diagnosis);
}

char *tr_conflict_describe(const TrConflict *conflict, const TrDocument *document)
{
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < MIN(conflict->records->len, MOST_NAMES); i++) {
    const TrRecord *record = tr_document_get(document, g_array_index(conflict->records, TrId, i));
    g_autofree char *title = tr_record_title(document, record);
    g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", title);
  }
  if (conflict->records->len > MOST_NAMES)
    g_string_append(names, ", …");
  return g_strdup_printf(_("These cannot hold together: %s"), names->str);
}

char *tr_remedy_describe(const TrRemedy *remedy, const TrDocument *document)
{
  const TrRecord *record = tr_document_get(document, remedy->record);
  const TrUnit unit = record->kind->fields[0].unit;
  const double factor = tr_unit_factor(unit);
  const double span = fmax(fabs(remedy->least), fabs(remedy->greatest));
  const double noise = isfinite(span) ? 1e-5 * span : 0;
  const TrNumberText least =
      tr_number_short(fabs(remedy->least) < noise ? 0 : remedy->least / factor, 3);
  const TrNumberText greatest = tr_number_short(remedy->greatest / factor, 3);
  g_autofree char *title = tr_record_title(document, record);
  g_autofree char *bare = tr_scene_unit_symbol(document, unit);
  g_autofree char *symbol = g_strconcat(unit == TR_UNIT_LENGTH ? " " : "", bare, NULL);
  const gboolean open_below =
      isinf(remedy->least) ||
      (record->kind->fields[0].flags & TR_FIELD_POSITIVE && remedy->least <= noise);
  if (open_below || isinf(remedy->greatest))
    return open_below && isfinite(remedy->greatest)
               ? g_strdup_printf(_("%s can be up to %s%s"), title, greatest.text, symbol)
               : g_strdup_printf(_("%s can be %s%s or more"), title, least.text, symbol);
  if (g_str_equal(least.text, greatest.text))
    return g_strdup_printf(_("%s can only be %s%s"), title, least.text, symbol);
  return g_strdup_printf(_("%s can be %s to %s%s"), title, least.text, greatest.text, symbol);
}
