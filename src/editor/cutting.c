#include "src/editor/cutting.h"

#include "src/editor/commands.h"
#include "src/editor/typing.h"
#include "src/kinds/kinds.h"

char *tr_editor_sheet_text(const TrEditor *self, TrSheetField field)
{
  const TrRecord *sheet = tr_document_first_of(self->document, &tr_kind_sheet);
  return sheet ? tr_editor_field_text(self, sheet->id, field) : g_strdup("");
}

gboolean tr_editor_set_sheet(TrEditor *self, TrSheetField field, const char *text, GError **error)
{
  const TrRecord *sheet = tr_document_first_of(self->document, &tr_kind_sheet);
  if (sheet)
    return tr_editor_set_field(self, sheet->id, field, text, error);
  g_autofree char *trimmed = g_strstrip(tr_typed_numbers(text));
  if (!*trimmed)
    return TRUE;
  g_autoptr(TrRecord) record = tr_record_new(&tr_kind_sheet, NULL, 0);
  if (!tr_record_parse_field(record, field, trimmed, error))
    return FALSE;
  tr_editor_begin(self);
  tr_document_add(self->document, g_steal_pointer(&record));
  return tr_editor_conclude(self, error);
}
