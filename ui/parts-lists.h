/* What there is to say of a kit, as rows that replace those in a box. */
#pragma once

#include "src/design/kit.h"
#include "ui/panel.h"

void tr_list_warnings(GtkBox *box, const TrKit *kit);
void tr_list_layers(GtkBox *box, const TrKit *kit);
void tr_list_pins(GtkBox *box, const TrKit *kit);
