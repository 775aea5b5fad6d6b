#include "solvers/freedom.h"
#include "src/design/kit-steps.h"
#include "src/kinds/kinds.h"

#include <glib/gi18n-lib.h>

enum { MOST_NAMES_QUOTED = 6, MOST_LOOSE_CONSTRAINTS = 400 };

static void clear_engraving(TrEngraving *engraving)
{
  g_free(engraving->text);
}

TrPart *tr_kit_add_part(TrKit *kit, TrPartRole role, char *name)
{
  TrPart *part = g_new(TrPart, 1);
  *part = (TrPart){.role = role,
                   .holes = g_array_new(FALSE, FALSE, sizeof(TrHole)),
                   .grooves = g_array_new(FALSE, FALSE, sizeof(TrGroove)),
                   .contours = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                   .engravings = g_array_new(FALSE, FALSE, sizeof(TrEngraving))};
  part->name = name;
  g_array_set_clear_func(part->engravings, (GDestroyNotify)clear_engraving);
  g_ptr_array_add(kit->parts, part);
  return part;
}

static void free_part(TrPart *part)
{
  g_free(part->name);
  g_array_unref(part->core);
  g_array_unref(part->holes);
  g_array_unref(part->grooves);
  g_ptr_array_unref(part->contours);
  g_array_unref(part->engravings);
  g_free(part);
}

static void free_pin(TrKitPin *pin)
{
  g_free(pin->name);
  g_array_unref(pin->parts);
  g_free(pin);
}

void tr_kit_free(TrKit *kit)
{
  g_ptr_array_unref(kit->parts);
  g_ptr_array_unref(kit->pins);
  g_array_unref(kit->sheets);
  g_ptr_array_unref(kit->warnings);
  g_free(kit);
}

void tr_kit_warn(TrKit *kit, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(kit->warnings, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

char *tr_quote_names(const GPtrArray *names)
{
  GString *text = g_string_new(NULL);
  const guint n_quoted = MIN(names->len, MOST_NAMES_QUOTED);
  for (guint i = 0; i < n_quoted; i++) {
    g_string_append(text, i > 0 ? ", " : "");
    g_string_append_printf(text, _("“%s”"), (const char *)names->pdata[i]);
  }
  const guint n_more = names->len - n_quoted;
  if (n_more > 0)
    g_string_append_printf(
        text, g_dngettext(GETTEXT_PACKAGE, " and %u more", " and %u more", n_more), n_more);
  return g_string_free(text, FALSE);
}

static TrKit *empty_kit(const TrDocument *document)
{
  const gboolean is_in_inches = g_str_equal(tr_scene_unit(document), "in");
  TrKit *kit = g_new(TrKit, 1);
  *kit = (TrKit){.file_unit = is_in_inches ? "in" : "mm",
                 .file_scale = is_in_inches ? 1 : round(1000 * tr_scene_metres(document)),
                 .parts = g_ptr_array_new_with_free_func((GDestroyNotify)free_part),
                 .pins = g_ptr_array_new_with_free_func((GDestroyNotify)free_pin),
                 .sheets = g_array_new(FALSE, FALSE, sizeof(TrExtent)),
                 .warnings = g_ptr_array_new_with_free_func(g_free)};
  return kit;
}

static gboolean is_loose(const TrState *state, const GArray *gangs)
{
  guint n_drivers = 0;
  for (guint i = 0; i < gangs->len; i++)
    n_drivers += g_array_index(gangs, TrGang, i).drivers->len;
  g_autofree gboolean *mobile = g_new0(gboolean, state->system->n_anchors);
  return tr_count_freedom(state, mobile).dof > n_drivers;
}

/* A large loose mechanism takes minutes to run, and goes only one of the ways that it could. */
static void drop_large_gangs(TrKit *kit, const TrSystem *system, GArray *gangs)
{
  const guint n_before = gangs->len;
  for (guint i = n_before; i-- > 0;) {
    const TrIsland *island = &system->islands[g_array_index(gangs, TrGang, i).island];
    if (!island->closed_form && island->constraints.n > MOST_LOOSE_CONSTRAINTS)
      g_array_remove_index(gangs, i);
  }
  if (gangs->len < n_before)
    tr_kit_warn(kit, _("A mechanism is too large and loose to run, so its layers suit only the "
                       "pose that it is in."));
}

static GArray *gangs_to_run(const TrWorkshop *shop, const TrState *state)
{
  GArray *gangs = tr_gangs_new(shop->assembly->compiled, state);
  if (!tr_state_holds(state)) {
    tr_kit_warn(shop->kit, _("The scene does not hold together, so the parts are not true to it."));
  } else if (is_loose(state, gangs)) {
    tr_kit_warn(shop->kit,
                _("The scene can move in ways that no driver runs. Add a motor for each, "
                  "so that layers and slots allow for it."));
    drop_large_gangs(shop->kit, state->system, gangs);
  }
  return gangs;
}

/* Runs the drivers, for the ways. Returns FALSE if it is cancelled. */
static gboolean run(TrWorkshop *shop)
{
  g_autoptr(TrState) state = tr_state_copy(shop->assembly->state);
  state->deadline = 0;
  state->cancelled = shop->progress ? &shop->progress->cancelled : NULL;
  g_autoptr(GArray) gangs = gangs_to_run(shop, state);
  g_autoptr(GArray) movers = tr_indices_new();
  for (guint anchor = 0; anchor < shop->assembly->compiled->point_of->len; anchor++)
    if (state->system->anchor_island[anchor] != TR_NONE)
      tr_indices_add(movers, anchor);
  shop->travel = tr_survey(state, gangs, tr_indices_of(movers));
  if (!shop->travel)
    return FALSE;
  shop->ways = g_new0(const GArray *, state->system->n_anchors);
  for (guint i = 0; i < shop->travel->traces->len; i++) {
    const TrTrace *trace = &g_array_index(shop->travel->traces, TrTrace, i);
    shop->ways[trace->anchor] = trace->points;
  }
  return TRUE;
}

TrKit *tr_kit_new(const TrAssembly *assembly, TrProgress *progress)
{
  g_autoptr(TrKit) kit = empty_kit(assembly->document);
  TrWorkshop shop = {.kit = kit,
                     .assembly = assembly,
                     .progress = progress,
                     .sheet = tr_document_first_of(assembly->document, &tr_kind_sheet)};
  tr_workshop_find_bodies(&shop);
  if (shop.bodies->len > 0 && run(&shop)) {
    tr_workshop_choose_sizes(&shop);
    tr_workshop_shape_parts(&shop);
    tr_workshop_stack(&shop);
    tr_kit_engrave(kit);
    tr_workshop_pack(&shop);
  }
  g_ptr_array_unref(shop.bodies);
  g_clear_pointer(&shop.travel, tr_travel_free);
  g_free(shop.ways);
  return tr_progress_is_cancelled(progress) ? NULL : g_steal_pointer(&kit);
}
