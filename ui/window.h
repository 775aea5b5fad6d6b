/* A window has one editor, and shows either it or the gallery. */
#pragma once

#include "src/editor/recovery.h"
#include "ui/panel.h"
#include "ui/toolkit.h"

#define TR_TYPE_WINDOW (tr_window_get_type())
G_DECLARE_FINAL_TYPE(TrWindow, tr_window, TR, WINDOW, AdwApplicationWindow)

/* Something that would lose unsaved work, waiting for the user's answer. */
typedef void (*TrWindowDeed)(TrWindow *self, const char *argument);

struct _TrWindow {
  AdwApplicationWindow parent;
  TrEditor *editor;
  char *example; /* the name of an unsaved scene that began as one, or as a mesh; or NULL */
  char *source;  /* the file that was last opened, or NULL */

  GtkStack *pages;
  GtkRevealer *notice;
  GtkLabel *notice_text;
  guint notice_timeout;
  GtkLabel *scene_name;
  GtkWidget *canvas, *outline;
  GMenu *recent_menu, *pose_menu;
  GtkWindow *help; /* NULL until it is asked for */

  const char *export_ending;
  TrId aimed_at;        /* the record that a file is being chosen or dropped for, or TR_NONE */
  TrDocument *incoming; /* read, and waiting for the deed that opens it */
  TrWindowDeed deed;
  char *deed_argument;
  TrRecovery *recovery, *orphan;
  guint autosave;
};

TrWindow *tr_window_new(GtkApplication *application);
/* Asks first if there is unsaved work. With `may_add`, a mesh, a picture or a capture joins the
 * open scene. */
void tr_window_open(TrWindow *self, GFile *file, gboolean may_add);
/* If a crash left work behind, asks whether to bring it back. */
void tr_window_offer_recovery(TrWindow *self);

/* For the window's other files. */

void tr_window_add_edit_actions(TrWindow *self);
void tr_window_update_actions(TrWindow *self);
void tr_window_add_open_actions(TrWindow *self);
void tr_window_add_save_actions(TrWindow *self);
void tr_window_add_export_actions(TrWindow *self);
void tr_window_add_help_actions(TrWindow *self);
void tr_window_add_keys(TrWindow *self);
void tr_window_follow_recent(TrWindow *self);
void tr_window_remember_size(TrWindow *self);
void tr_window_start_autosave(TrWindow *self);
void tr_window_stop_autosave(TrWindow *self);

void tr_window_show_editor(TrWindow *self);
gboolean tr_window_is_editing(const TrWindow *self);
/* Without its folder or its ending. */
char *tr_window_scene_name(const TrWindow *self);
/* Does the deed at once if nothing would be lost, and otherwise after asking. */
void tr_window_guard(TrWindow *self, TrWindowDeed deed, const char *argument);
void tr_window_ask_where_to_save(TrWindow *self, TrFileRequest request, TrPathChosen chosen);
/* The chooser has only asked about replacing the name as typed, so no other file is replaced. */
char *tr_path_with_ending(const char *path, const char *ending);
void tr_remember_scene(const char *path);
