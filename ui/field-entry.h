/* An entry for one field of a record, or for its name. It applies on Enter and on losing the focus;
 * a wrong value stays in it, marked, and Escape takes it back. Signal "done": Enter or Escape. */
#pragma once

#include "ui/panel.h"

#define TR_TYPE_FIELD_ENTRY (tr_field_entry_get_type())
G_DECLARE_FINAL_TYPE(TrFieldEntry, tr_field_entry, TR, FIELD_ENTRY, GtkEntry)

GtkWidget *tr_field_entry_new(TrPanel *panel, TrId id, guint field);
/* Shows the present value, unless the user has typed another. */
void tr_field_entry_update(TrFieldEntry *self);
