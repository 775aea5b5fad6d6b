#include "src/editor/sheet-keys.h"

#include "src/kinds/kinds.h"

GArray *tr_sheet_selected(const TrEditor *editor, TrTimed sorts)
{
  GArray *ids = tr_indices_new();
  for (guint i = 0; i < editor->selection->len; i++) {
    const TrRecord *record =
        tr_document_get(editor->document, g_array_index(editor->selection, TrId, i));
    if (!record)
      continue;
    const gboolean is_key = record->kind == &tr_kind_key && !record->values[TR_KEY_CLIP].is_set;
    if ((sorts & TR_TIMED_KEYS && is_key) ||
        (sorts & TR_TIMED_STRIPS && record->kind == &tr_kind_strip))
      tr_indices_add(ids, record->id);
  }
  return ids;
}

static guint frame_field(const TrRecord *record)
{
  return record->kind == &tr_kind_key ? TR_KEY_FRAME : TR_STRIP_FRAME;
}

double tr_timed_frame(const TrRecord *record)
{
  return tr_record_number(record, frame_field(record));
}

void tr_timed_set_frame(TrRecord *record, double frame)
{
  tr_record_set_number(record, frame_field(record),
                       round(CLAMP(frame, -TR_LAST_FRAME, TR_LAST_FRAME) * 1000) / 1000 + 0.0);
}

TrLoop tr_timed_span(const TrDocument *document, TrIndices ids)
{
  TrLoop span = {INFINITY, -INFINITY};
  g_autoptr(TrDirector) director = ids.n > 0 ? tr_director_new(document) : NULL;
  for (guint i = 0; i < ids.n; i++) {
    const TrRecord *record = tr_document_get(document, ids.items[i]);
    if (!record)
      continue;
    const double frame = tr_director_key_origin(director, record) + tr_timed_frame(record);
    span = (TrLoop){fmin(span.start, frame), fmax(span.end, frame)};
  }
  return span;
}
