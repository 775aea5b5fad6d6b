#include "src/cli/sweep-gauges.h"

#include "src/cli/command.h"
#include "src/design/report.h"
#include "src/formats/readings.h"
#include "src/kinds/kinds.h"

enum { MOST_NAMED = 12 };

static const TrRecord *point_at(const TrAssembly *assembly, guint anchor)
{
  return tr_document_get(assembly->document,
                         g_array_index(assembly->compiled->point_of, TrId, anchor));
}

static void add_rates(GPtrArray *gauges, const TrAssembly *assembly, TrIndices anchors,
                      gboolean with_links)
{
  static const TrReadingType of_points[] = {TR_READING_VX, TR_READING_VY, TR_READING_VZ,
                                            TR_READING_AX, TR_READING_AY, TR_READING_AZ};
  for (guint i = 0; i < anchors.n; i++)
    for (guint k = 0; k < G_N_ELEMENTS(of_points); k++)
      tr_gauges_add(gauges, assembly, point_at(assembly, anchors.items[i]), of_points[k], NULL);
  TR_FOREACH_RECORD (record, assembly->document)
    if (with_links && record->kind == &tr_kind_bar && record->name) {
      tr_gauges_add(gauges, assembly, record, TR_READING_OMEGA, NULL);
      tr_gauges_add(gauges, assembly, record, TR_READING_ALPHA, NULL);
    }
}

static void add_forces(GPtrArray *gauges, const TrAssembly *assembly, TrIndices anchors,
                       gboolean with_links)
{
  TR_FOREACH_RECORD (record, assembly->document)
    if (record->name && record->kind->provides != TR_SLOT_POINT &&
        (with_links || tr_assembly_driver(assembly, record->id)))
      tr_gauges_add_forces(gauges, assembly, record);
  for (guint i = 0; i < anchors.n; i++)
    tr_gauges_add_forces(gauges, assembly, point_at(assembly, anchors.items[i]));
}

void tr_sweep_gauges_choose(TrSweepGauges *self, const TrAssembly *assembly, const TrDriver *driver,
                            TrIndices anchors, gboolean with_links)
{
  self->gauges = tr_gauges_new();
  if (!self->rates && !self->forces)
    return;
  if (self->rates)
    add_rates(self->gauges, assembly, anchors, with_links);
  if (self->forces)
    add_forces(self->gauges, assembly, anchors, with_links);
  self->instant = tr_instant_new_driven(&assembly->compiled->loading, assembly->state, driver);
  self->is_open = g_new0(gboolean, self->gauges->len + 1);
}

void tr_sweep_gauges_clear(TrSweepGauges *self)
{
  g_clear_pointer(&self->gauges, g_ptr_array_unref);
  g_clear_pointer(&self->instant, tr_instant_free);
  g_clear_pointer(&self->is_open, g_free);
}

void tr_sweep_gauges_write_headings(const TrSweepGauges *self, GString *out)
{
  for (guint i = 0; i < self->gauges->len; i++)
    tr_csv_gauge_heading(out, self->gauges->pdata[i]);
}

void tr_sweep_gauges_write_row(TrSweepGauges *self, const TrState *state, GString *out)
{
  if (!self->instant)
    return;
  tr_instant_take(self->instant, state, self->forces ? TR_DEPTH_FORCES : TR_DEPTH_RATES);
  self->is_unheld |= self->forces && !self->instant->balances;
  for (guint i = 0; i < self->gauges->len; i++) {
    const double reading = tr_gauge_read(self->gauges->pdata[i], self->instant);
    self->is_open[i] |= !isfinite(reading);
    tr_csv_reading(out, reading);
  }
}

static char *open_columns(const TrSweepGauges *self, TrDepth depth)
{
  GString *names = g_string_new(NULL);
  for (guint i = 0, n = 0; i < self->gauges->len && n <= MOST_NAMED; i++) {
    const TrGauge *gauge = self->gauges->pdata[i];
    if (!self->is_open[i] || gauge->depth != depth)
      continue;
    g_string_append(names, n > 0 ? ", " : "");
    if (n++ < MOST_NAMED)
      g_string_append_printf(names, "%s.%s", gauge->name, tr_readings[gauge->reading].keyword);
    else
      g_string_append(names, "…");
  }
  return g_string_free(names, FALSE);
}

void tr_sweep_gauges_explain(const TrSweepGauges *self)
{
  g_autofree char *rates = open_columns(self, TR_DEPTH_RATES);
  g_autofree char *forces = open_columns(self, TR_DEPTH_FORCES);
  if (*rates)
    tr_complain(
        _("Some rates are nan, because the driver leaves a part loose or is at a toggle: %s"),
        rates);
  if (*forces && self->is_unheld)
    tr_complain(
        _("Some forces are nan, because no driver holds the loads there, or it is at a toggle: %s"),
        forces);
  else if (*forces)
    tr_complain(_("Some forces are indeterminate, and so nan, because more holds the parts than is "
                  "needed: %s"),
                forces);
}
