#include "src/editor/dressing.h"

#include "src/editor/echoes.h"
#include "src/editor/job.h"
#include "src/editor/selection.h"
#include "src/editor/skin-tools.h"
#include "src/editor/view.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"
#include "src/skin/clip.h"

#include <glib/gi18n-lib.h>

void tr_editor_restage(TrEditor *self)
{
  g_clear_pointer(&self->skins->stage, tr_stage_free);
  if (self->wardrobe->len > 0)
    self->skins->stage = self->timing.shown ? tr_frame_stage(self->timing.shown, self->wardrobe)
                                            : tr_stage_new(self->base, self->wardrobe);
  if (self->skins->cue.clip >= tr_editor_n_clips(self))
    self->skins->cue = TR_NO_CUE;
  self->playing &= self->gangs->len > 0 || tr_editor_shows_clip(self) || self->timing.shown;
  tr_editor_restyle(self);
  tr_skin_painter_forget(self->skins);
}

static void make(gpointer wardrobe, TrProgress *progress)
{
  tr_wardrobe_make(wardrobe, progress);
}

static void adopt(TrEditor *self, gpointer wardrobe)
{
  tr_wardrobe_adopt(self->wardrobe, wardrobe);
  tr_editor_restage(self);
  tr_editor_forget_echoes(self);
  if (self->keeps_fitted)
    tr_editor_fit(self);
}

static void start_dressing(TrEditor *self)
{
  static const TrJobSteps steps = {make, adopt, (GDestroyNotify)g_array_unref};
  if (!self->dressing && !tr_wardrobe_is_ready(self->wardrobe))
    tr_job_start(self, &self->dressing, _("Preparing skins…"), &steps,
                 tr_wardrobe_copy(self->wardrobe));
}

void tr_editor_resume_dressing(TrEditor *self)
{
  self->is_dressing_cancelled = FALSE;
  start_dressing(self);
  tr_editor_notify(self, TR_CHANGED_SKINS);
}

void tr_editor_dress(TrEditor *self)
{
  if (tr_wardrobe_update(self->wardrobe, self->base)) {
    tr_job_cancel(&self->dressing);
    self->is_dressing_cancelled = FALSE;
  }
  tr_editor_restage(self);
  if (!self->is_dressing_cancelled && !tr_editor_is_dragging(self))
    start_dressing(self);
}

void tr_editor_drop_skins(TrEditor *self)
{
  tr_job_cancel(&self->reading);
  tr_job_cancel(&self->dressing);
  g_clear_pointer(&self->skins->stage, tr_stage_free);
  g_array_set_size(self->wardrobe, 0);
  g_array_set_size(self->brushes.locked, 0);
  self->brushes.body = self->brushes.morph = TR_NONE;
  self->skins->cue = TR_NO_CUE;
  self->is_dressing_cancelled = self->hides_rig = FALSE;
}

gboolean tr_editor_has_skins(const TrEditor *self)
{
  return self->skins->stage && self->skins->stage->pieces->len > 0;
}

TrStage *tr_editor_stage(const TrEditor *self)
{
  return self->skins->stage ? tr_skin_painter_stage(self->skins, self->assembly->state) : NULL;
}

TrHit tr_editor_probe(const TrEditor *self, TrVec3 pixel)
{
  return tr_editor_has_skins(self) && !self->watch
             ? tr_probe(tr_editor_stage(self), &self->camera, pixel, TR_NONE)
             : (TrHit){0};
}

void tr_editor_set_look(TrEditor *self, TrLook look)
{
  self->skins->look = look;
  tr_skin_painter_forget(self->skins);
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

void tr_editor_show_rig(TrEditor *self, gboolean shown)
{
  self->hides_rig = !shown;
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

void tr_editor_restyle(TrEditor *self)
{
  tr_editor_aim_brushes(self);
  const TrSkinTool *tool = self->skin_tool;
  const gboolean is_heated =
      self->mode == TR_EDITOR_SKIN && (!tool || tool->settings & TR_SETTING_BODY);
  const TrId heated = is_heated ? self->brushes.body : TR_NONE;
  const gboolean shows_edges = tool && tool->shows_edges;
  if (heated == self->skins->heated && shows_edges == self->skins->shows_edges)
    return;
  self->skins->heated = heated;
  self->skins->shows_edges = shows_edges;
  tr_skin_painter_forget(self->skins);
  tr_editor_update_emphasis(self);
}

gboolean tr_editor_wants_polish(const TrEditor *self)
{
  return tr_editor_has_skins(self) && !self->skins->is_polished && !self->watch;
}

void tr_editor_polish(TrEditor *self)
{
  self->skins->is_polished = TRUE;
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

guint tr_editor_n_clips(const TrEditor *self)
{
  return self->skins->stage ? self->skins->stage->asset->clips->len : 0;
}

void tr_editor_show_clip(TrEditor *self, guint clip)
{
  if (clip == self->skins->cue.clip)
    return;
  self->skins->cue = clip < tr_editor_n_clips(self) ? (TrCue){clip, 0} : TR_NO_CUE;
  self->playing &= tr_editor_shows_clip(self);
  tr_editor_notify(self, TR_CHANGED_PLAY | TR_CHANGED_TOOL);
}

gboolean tr_editor_shows_clip(const TrEditor *self)
{
  return self->skins->cue.clip != TR_NONE;
}

guint tr_editor_clip_to_export(const TrEditor *self)
{
  if (tr_editor_shows_clip(self))
    return self->skins->cue.clip;
  return tr_editor_n_clips(self) > 0 && !tr_scene_is_timed(self->document) ? 0 : TR_NONE;
}

char *tr_editor_clip_title(const TrEditor *self, guint clip)
{
  const char *name = tr_asset_clip(self->skins->stage->asset, clip)->name;
  return name && *name ? tr_excerpt(name) : g_strdup_printf(_("Clip %u"), clip);
}

double tr_editor_clip_seconds(const TrEditor *self)
{
  return tr_clip_seconds(tr_asset_clip(self->skins->stage->asset, self->skins->cue.clip));
}
