/* Keeps a copy of unsaved work, and offers one that a crash left behind. */
#include "src/editor/gesture.h"
#include "ui/toolkit.h"
#include "ui/window.h"

#include <glib/gi18n.h>

enum { AUTOSAVE_MILLISECONDS = 2000 };

static char *recovery_folder(void)
{
  return g_build_filename(g_get_user_state_dir(), "trammel", "recovery", NULL);
}

static gboolean on_timeout(gpointer user_data)
{
  TrWindow *self = user_data;
  if (tr_editor_is_dragging(self->editor))
    return G_SOURCE_CONTINUE;
  g_autoptr(GError) error = NULL;
  self->autosave = 0;
  if (!tr_recovery_keep(self->recovery, self->editor, &error)) {
    g_autofree char *message = g_strdup_printf(_("Autosave failed. %s"), error->message);
    tr_editor_say(self->editor, message);
  }
  return G_SOURCE_REMOVE;
}

static void on_changed(TrWindow *self, TrChanged changed)
{
  if (!(changed & TR_CHANGED_DOCUMENT))
    return;
  if (!tr_editor_is_modified(self->editor)) {
    g_clear_handle_id(&self->autosave, g_source_remove);
    tr_recovery_discard(self->recovery);
  } else if (!self->autosave) {
    self->autosave = g_timeout_add(AUTOSAVE_MILLISECONDS, on_timeout, self);
  }
}

void tr_window_start_autosave(TrWindow *self)
{
  g_autofree char *folder = recovery_folder();
  self->recovery = tr_recovery_new(folder);
  g_signal_connect_swapped(self->editor, "changed", G_CALLBACK(on_changed), self);
}

void tr_window_stop_autosave(TrWindow *self)
{
  g_clear_handle_id(&self->autosave, g_source_remove);
  g_clear_pointer(&self->recovery, tr_recovery_free);
  g_clear_pointer(&self->orphan, tr_recovery_free);
}

static void on_answer(GtkWindow *window, const char *answer)
{
  TrWindow *self = TR_WINDOW(window);
  g_autoptr(TrRecovery) orphan = g_steal_pointer(&self->orphan);
  g_autoptr(GError) error = NULL;
  if (!orphan || g_str_equal(answer, "cancel"))
    return;
  if (g_str_equal(answer, "discard")) {
    tr_recovery_discard(orphan);
    tr_window_offer_recovery(self);
  } else if (tr_recovery_restore(orphan, self->editor, &error)) {
    /* The copy goes on as this window's own, so the work is never without one. */
    tr_recovery_discard(self->recovery);
    tr_recovery_free(self->recovery);
    self->recovery = g_steal_pointer(&orphan);
    tr_window_show_editor(self);
  } else {
    tr_show_error(window, _("Could Not Recover"), error);
  }
}

void tr_window_offer_recovery(TrWindow *self)
{
  g_autofree char *folder = recovery_folder();
  self->orphan = tr_recovery_claim(folder);
  if (!self->orphan)
    return;
  g_autofree char *origin = tr_recovery_origin(self->orphan);
  g_autofree char *name = origin ? g_filename_display_basename(origin) : g_strdup(_("Untitled"));
  g_autofree char *body =
      g_strdup_printf(_("Trammel stopped while “%s” had unsaved changes."), name);
  tr_ask(GTK_WINDOW(self),
         &(TrQuestion){_("Recover Unsaved Work?"), body, _("_Later"), _("_Discard"), _("_Recover")},
         on_answer);
}
