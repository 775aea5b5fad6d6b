#include "src/design/plots.h"

#include "src/kinds/kinds.h"

static void suggest(GPtrArray *gauges, const TrAssembly *assembly, const TrDriver *lead)
{
  const TrDocument *document = assembly->document;
  if (!tr_loading_is_empty(&assembly->compiled->loading))
    tr_gauges_add(gauges, assembly, tr_document_get(document, lead->record), TR_READING_EFFORT,
                  lead);
  const TrRecord *trace = NULL;
  TR_FOREACH_RECORD (record, document)
    trace = record->kind == &tr_kind_trace ? record : trace;
  if (trace)
    tr_gauges_add(gauges, assembly, tr_document_get(document, trace->operands[0]), TR_READING_SPEED,
                  lead);
  const TrSystem *system = assembly->state->system;
  const TrIndices anchors = system->islands[system->constraint_island[lead->constraint]].anchors;
  const GArray *point_of = assembly->compiled->point_of;
  for (guint i = 0; i < anchors.n && anchors.items[i] < point_of->len; i++)
    if (tr_gauges_add(gauges, assembly,
                      tr_document_get(document, g_array_index(point_of, TrId, anchors.items[i])),
                      TR_READING_TRANSMISSION, lead))
      break;
  /* Gears and cams may have none of those. What was drawn last is most likely what they move. */
  for (guint i = anchors.n; i-- > 0 && gauges->len == 0;)
    if (anchors.items[i] < point_of->len)
      tr_gauges_add(gauges, assembly,
                    tr_document_get(document, g_array_index(point_of, TrId, anchors.items[i])),
                    TR_READING_SPEED, lead);
}

GPtrArray *tr_plotted_gauges(const TrAssembly *assembly, TrId driver)
{
  const TrDocument *document = assembly->document;
  g_autoptr(GArray) gang = tr_gang_of(assembly, driver);
  const TrDriver *lead = tr_lead_of(gang);
  GPtrArray *gauges = tr_gauges_new();
  TR_FOREACH_RECORD (record, document)
    if (record->kind == &tr_kind_plot)
      tr_gauges_add(gauges, assembly, tr_document_get(document, record->operands[0]),
                    (TrReadingType)tr_record_number(record, 0), lead);
  if (lead && !tr_document_first_of(document, &tr_kind_plot))
    suggest(gauges, assembly, lead);
  return gauges;
}
