/* Stacks the parts, and says what goes on each pin. */
#include "src/design/kit-steps.h"

#include <glib/gi18n-lib.h>

enum { MOST_PINS_WARNED_OF = 8, MOST_SPACERS = 500 };

static guint layer_at(const TrKit *kit, const TrKitPin *pin, guint place)
{
  return tr_kit_part(kit, g_array_index(pin->parts, guint, place))->layer;
}

static gint by_layer(gconstpointer one, gconstpointer other, gpointer kit)
{
  return (gint)tr_kit_part(kit, *(const guint *)one)->layer -
         (gint)tr_kit_part(kit, *(const guint *)other)->layer;
}

static GPtrArray *names_of_hitters(const TrKit *kit, const TrKitPin *pin, TrIndices sweepers)
{
  GPtrArray *names = g_ptr_array_new();
  for (guint i = 0; i < sweepers.n; i++) {
    const TrPart *part = tr_kit_part(kit, sweepers.items[i]);
    if (layer_at(kit, pin, 0) <= part->layer &&
        part->layer <= layer_at(kit, pin, pin->parts->len - 1))
      g_ptr_array_add(names, part->name);
  }
  return names;
}

static void warn_of_hits(TrKit *kit, const TrContacts *contacts)
{
  TrLists sweepers;
  tr_lists_init(&sweepers, kit->pins->len, contacts->sweeps);
  guint n_hit = 0;
  for (guint i = 0; i < kit->pins->len; i++) {
    const TrKitPin *pin = tr_kit_pin(kit, i);
    g_autoptr(GPtrArray) hitters = names_of_hitters(kit, pin, tr_lists_get(&sweepers, i));
    if (hitters->len == 0 || ++n_hit > MOST_PINS_WARNED_OF)
      continue;
    g_autofree char *names = tr_quote_names(hitters);
    tr_kit_warn(kit,
                pin->is_shaft
                    ? _("The shaft at “%s” is hit by %s, even in the best order of layers found.")
                    : _("The pin at “%s” is hit by %s, even in the best order of layers found."),
                pin->name, names);
  }
  const guint n_more = n_hit - MIN(n_hit, MOST_PINS_WARNED_OF);
  if (n_more > 0)
    tr_kit_warn(
        kit, g_dngettext(GETTEXT_PACKAGE, "%u more pin is hit.", "%u more pins are hit.", n_more),
        n_more);
  tr_lists_clear(&sweepers);
}

/* The empty layers just below the part in this place on a pin. */
static guint spacers_below(const TrKit *kit, const TrKitPin *pin, guint place)
{
  return place == 0 ? 0 : MAX(layer_at(kit, pin, place) - layer_at(kit, pin, place - 1), 1) - 1;
}

static guint count_spacers(const TrKit *kit)
{
  guint n = 0;
  for (guint i = 0; i < kit->pins->len; i++)
    for (guint place = 0; place < tr_kit_pin(kit, i)->parts->len; place++)
      n += spacers_below(kit, tr_kit_pin(kit, i), place);
  return n;
}

static void add_spacers(const TrWorkshop *shop)
{
  TrKit *kit = shop->kit;
  const guint n = count_spacers(kit);
  if (n > MOST_SPACERS) {
    tr_kit_warn(kit,
                g_dngettext(GETTEXT_PACKAGE,
                            "The pins need %u spacer, which is left off the sheet.",
                            "The pins need %u spacers, which are left off the sheet.", n),
                n);
    return;
  }
  for (guint i = 0; i < kit->pins->len; i++) {
    const TrKitPin *pin = tr_kit_pin(kit, i);
    for (guint place = 0; place < pin->parts->len; place++)
      for (guint down = spacers_below(kit, pin, place); down > 0; down--)
        tr_kit_add_spacer(kit, layer_at(kit, pin, place) - down, tr_workshop_pin_at(shop, i));
  }
}

void tr_workshop_stack(TrWorkshop *shop)
{
  TrKit *kit = shop->kit;
  g_auto(TrContacts) contacts = tr_workshop_find_contacts(shop);
  g_autofree guint *layers = tr_stack(&contacts, shop->progress);
  for (guint i = 0; i < kit->parts->len; i++) {
    tr_kit_part(kit, i)->layer = layers[i];
    kit->n_layers = MAX(kit->n_layers, layers[i]);
  }
  for (guint i = 0; i < kit->pins->len; i++)
    g_array_sort_with_data(tr_kit_pin(kit, i)->parts, by_layer, kit);
  warn_of_hits(kit, &contacts);
  add_spacers(shop);
}

static char *describe_pin(const TrKit *kit, const TrKitPin *pin)
{
  GString *line = g_string_new(NULL);
  /* Translators: a point's name. A list of the parts on it follows */
  g_string_printf(line, pin->is_shaft ? _("Shaft %s: ") : _("Pin %s: "), pin->name);
  for (guint place = 0; place < pin->parts->len; place++) {
    const TrPart *part = tr_kit_part(kit, g_array_index(pin->parts, guint, place));
    const guint n_spacers = spacers_below(kit, pin, place);
    g_string_append(line, place > 0 ? ", " : "");
    if (n_spacers > 0)
      g_string_append_printf(
          line, g_dngettext(GETTEXT_PACKAGE, "%u spacer, ", "%u spacers, ", n_spacers), n_spacers);
    g_string_append(line, part->name);
  }
  return g_string_free(line, FALSE);
}

GStrv tr_kit_describe_pins(const TrKit *kit)
{
  GPtrArray *lines = g_ptr_array_new();
  for (guint i = 0; i < kit->pins->len; i++)
    if (tr_kit_pin(kit, i)->parts->len > 1)
      g_ptr_array_add(lines, describe_pin(kit, tr_kit_pin(kit, i)));
  g_ptr_array_add(lines, NULL);
  return (GStrv)g_ptr_array_free(lines, FALSE);
}
