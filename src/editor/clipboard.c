#include "src/editor/clipboard.h"

#include "src/editor/gesture.h"
#include "src/editor/insertion.h"
#include "src/editor/needs.h"
#include "src/editor/view.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"

#include <glib/gi18n-lib.h>

#define NUDGE_PIXELS 40.0

/* By id. */
static gboolean *choose(TrEditor *self)
{
  tr_editor_cancel_drag(self);
  tr_assembly_store(self->base, TR_STORE_KEEP_FORMULAS);
  return tr_editor_choose_with_needs(self);
}

char *tr_editor_copy(TrEditor *self)
{
  g_autofree gboolean *chosen = choose(self);
  g_autofree char *store = g_build_filename(g_get_user_cache_dir(), "trammel", "clipboard", NULL);
  g_autoptr(GError) error = NULL;
  char *text = tr_scene_write_to_share(self->document, chosen, store, &error);
  if (error)
    tr_editor_say(self, error->message);
  return text;
}

static TrVec3 choose_offset(const TrEditor *self, const TrDocument *pasted, gboolean at_pointer)
{
  const double step = tr_camera_round_length(&self->camera, NUDGE_PIXELS);
  const TrBounds bounds = tr_scene_bounds(pasted);
  if (!at_pointer || bounds.least.x > bounds.greatest.x)
    return tr_vec(step, -step, 0);
  const TrVec3 offset = tr_sub(tr_camera_to_scene(&self->camera, self->gesture->pointer),
                               tr_lerp(bounds.least, bounds.greatest, 0.5));
  const TrVec3 rounded = tr_vec(step * round(offset.x / step), step * round(offset.y / step), 0);
  return tr_length(rounded) > 0 ? rounded : tr_vec(step, -step, 0);
}

gboolean tr_editor_paste(TrEditor *self, const char *text, GError **error)
{
  g_autoptr(TrDocument) pasted = tr_scene_read(text, _("Clipboard"), error);
  if (!pasted)
    return FALSE;
  tr_document_set_folder(pasted, tr_document_folder(self->document));
  tr_scene_load_assets(pasted, NULL);
  const gboolean has_first_skin =
      self->wardrobe->len == 0 && tr_document_first_of(pasted, &tr_kind_skin);
  if (!tr_editor_insert(self, pasted, choose_offset(self, pasted, self->gesture->has_pointer),
                        error))
    return FALSE;
  if (has_first_skin)
    tr_editor_fit(self);
  return TRUE;
}

void tr_editor_duplicate(TrEditor *self)
{
  g_autofree gboolean *chosen = choose(self);
  g_autoptr(GPtrArray) paths = tr_scene_paths(self->document);
  g_autofree char *text = tr_scene_write_some(self->document, chosen, paths);
  g_autoptr(GError) error = NULL;
  g_autoptr(TrDocument) copy = tr_scene_read(text, _("Clipboard"), &error);
  if (copy)
    tr_scene_share_assets(self->document, chosen, copy);
  if (!copy || !tr_editor_insert(self, copy, choose_offset(self, copy, FALSE), &error))
    tr_editor_say(self, error->message);
}
