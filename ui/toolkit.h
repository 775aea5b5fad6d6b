/* Dialogs, and whatever else newer versions of GTK do another way. */
#pragma once

#include "src/draw/palette.h"

#include <adwaita.h>

typedef void (*TrPathChosen)(GtkWindow *window, const char *path);
typedef void (*TrAnswered)(GtkWindow *window, const char *answer);

typedef struct {
  const char *title;
  gboolean saves;
  const char *filter_name;
  const char *const *endings; /* without their dots; ends with NULL */
  const char *name;           /* to suggest, when it saves */
  const char *beside;         /* a file whose folder it starts in, or NULL */
} TrFileRequest;

/* `chosen` gets NULL if the user cancels. */
void tr_choose_file(GtkWindow *window, const TrFileRequest *request, TrPathChosen chosen);

/* The answers are "cancel", "discard" and "accept". */
typedef struct {
  const char *heading, *body;
  const char *cancel, *discard, *accept;
} TrQuestion;

void tr_ask(GtkWindow *window, const TrQuestion *question, TrAnswered answered);
void tr_show_error(GtkWindow *window, const char *heading, const GError *error);
void tr_show_about(GtkWindow *window);

/* Its property "rgba" tells of a change. */
GtkWidget *tr_colour_button_new(void);
TrColour tr_colour_button_get(GtkWidget *button);
void tr_colour_button_set(GtkWidget *button, TrColour colour);

TrColour tr_widget_text_colour(GtkWidget *widget);
