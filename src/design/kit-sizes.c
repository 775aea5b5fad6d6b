/* The sizes that a scene leaves out. */
#include "src/design/kit-steps.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_statistics_double.h>

enum { HOLES_ACROSS_A_LINK = 3, HOLES_ALONG_A_LINK = 20, HOLES_BETWEEN_PINS = 4 };

/* M1, M1.2, M1.6... and so on in each power of ten. */
static double metric_screw(double thickest)
{
  static const double steps[] = {1, 1.2, 1.6, 2, 2.5, 3, 4, 5, 6, 8};
  const double power = pow(10, floor(log10(thickest)));
  double screw = power;
  for (guint i = 0; i < G_N_ELEMENTS(steps); i++)
    if (steps[i] * power <= thickest)
      screw = steps[i] * power;
  return screw;
}

/* 1/8, 3/16, 1/4, 3/8... */
static double inch_screw(double thickest)
{
  const double power = exp2(floor(log2(thickest)));
  return 1.5 * power <= thickest ? 1.5 * power : power;
}

/* The largest stock size that is no thicker, but for rounding. */
static double stock_pin(const TrKit *kit, double thickest)
{
  const double wanted = thickest * kit->file_scale * (1 + 1e-6);
  return (tr_kit_is_metric(kit) ? metric_screw(wanted) : inch_screw(wanted)) / kit->file_scale;
}

/* Pins that are in one place get a warning, and no say in the size. */
static double closest_pins(const TrWorkshop *shop, TrIndices pins, double noise)
{
  double closest = INFINITY;
  for (guint i = 0; i < pins.n; i++)
    for (guint k = 0; k < i; k++) {
      const double distance = tr_distance(tr_workshop_pin_at(shop, pins.items[i]),
                                          tr_workshop_pin_at(shop, pins.items[k]));
      if (distance > noise)
        closest = fmin(closest, distance);
    }
  return closest;
}

static double median_length(const TrWorkshop *shop)
{
  g_autofree double *lengths = g_new(double, shop->bodies->len);
  for (guint i = 0; i < shop->bodies->len; i++) {
    const TrKitBody *body = shop->bodies->pdata[i];
    lengths[i] = tr_distance(tr_workshop_pin_at(shop, g_array_index(body->pins, guint, 0)),
                             tr_workshop_pin_at(shop, tr_workshop_far_pin(shop, body)));
  }
  return gsl_stats_median(lengths, 1, shop->bodies->len);
}

/* In proportion to the links, and not fiddly unless pins are too close for anything larger. */
static double fitting_hole(const TrWorkshop *shop)
{
  const double length = median_length(shop);
  double hole = fmax(length / HOLES_ALONG_A_LINK, tr_kit_length(shop->kit, 3, 0.125));
  for (guint i = 0; i < shop->bodies->len; i++) {
    const TrKitBody *body = shop->bodies->pdata[i];
    hole = fmin(hole,
                closest_pins(shop, tr_indices_of(body->pins), 1e-3 * length) / HOLES_BETWEEN_PINS);
  }
  return hole;
}

void tr_workshop_choose_sizes(TrWorkshop *shop)
{
  TrKit *kit = shop->kit;
  const double thickest = tr_workshop_size_or(shop, TR_SHEET_LINK, INFINITY) / HOLES_ACROSS_A_LINK;
  const double hole =
      tr_workshop_size_or(shop, TR_SHEET_HOLE, stock_pin(kit, fmin(thickest, fitting_hole(shop))));
  kit->sizes[TR_SHEET_HOLE] = hole;
  kit->sizes[TR_SHEET_LINK] = tr_workshop_size_or(shop, TR_SHEET_LINK, HOLES_ACROSS_A_LINK * hole);
  kit->sizes[TR_SHEET_GAP] = tr_workshop_size_or(shop, TR_SHEET_GAP, tr_kit_length(kit, 2, 0.1));
  kit->sizes[TR_SHEET_KERF] = tr_workshop_size_or(shop, TR_SHEET_KERF, 0);

  if (hole >= kit->sizes[TR_SHEET_LINK])
    tr_kit_warn(kit, _("The holes are as wide as the links, and would cut through their edges."));
  if (hole <= kit->sizes[TR_SHEET_KERF])
    tr_kit_warn(kit, _("The kerf is as wide as the holes, so they will come out too large."));
  if (hole < 0.999 * tr_kit_length(kit, 1, 1.0 / 32))
    tr_kit_warn(kit, _("The holes are too fine for most cutters. Are the scene’s units right?"));
}

double tr_kit_cut_radius(const TrKit *kit)
{
  const double hole = kit->sizes[TR_SHEET_HOLE];
  return fmax(hole - kit->sizes[TR_SHEET_KERF], hole / 100) / 2;
}

double tr_kit_spacer_radius(const TrKit *kit)
{
  return (kit->sizes[TR_SHEET_HOLE] + kit->sizes[TR_SHEET_LINK]) / 4;
}
