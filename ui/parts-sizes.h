/* An entry for each field of the sheet. It applies on Enter and on losing the focus, and a wrong
 * value stays in it, marked and explained. */
#pragma once

#include "src/design/kit.h"
#include "ui/panel.h"

#define TR_TYPE_PARTS_SIZES (tr_parts_sizes_get_type())
G_DECLARE_FINAL_TYPE(TrPartsSizes, tr_parts_sizes, TR, PARTS_SIZES, GtkGrid)

void tr_parts_sizes_attach(TrPartsSizes *self, TrEditor *editor);
/* Empty entries show the sizes that were chosen for a kit. */
void tr_parts_sizes_suggest(TrPartsSizes *self, const TrKit *kit);
/* Returns whether all that is typed is valid. */
gboolean tr_parts_sizes_apply(TrPartsSizes *self);
