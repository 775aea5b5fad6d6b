/* A list with a row for each of some names, which only makes the rows that are in view. A row is a
 * box that starts with its name. */
#pragma once

#include "ui/panel.h"

typedef struct {
  void (*make)(TrPanel *panel, GtkBox *row);              /* adds the rest of it */
  void (*show)(TrPanel *panel, GtkBox *row, guint index); /* fills that in */
} TrRowSteps;

/* The steps must outlast it. */
void tr_name_list_init(GtkListView *list, TrPanel *panel, const TrRowSteps *steps);
/* Shows every row again, and keeps its place if the names are the same. */
void tr_name_list_update(GtkListView *list, const GPtrArray *names);
/* Of a widget in a row, or TR_NONE while that is being filled in or is not in use. */
guint tr_name_list_index(GtkWidget *widget);
