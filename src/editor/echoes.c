#include "src/editor/echoes.h"

#include "src/draw/shapes.h"
#include "src/editor/dressing.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/kinds/skeleton.h"

enum { N_ONIONS = 4, PATH_REACH = 150 /* frames to either side */ };

#define ONION_SECONDS 0.1
#define KEY_PIXELS 5.0

typedef struct {
  TrFrame *frame;
  TrFigure *figure;
  TrSkinPainter *skins; /* with a stage of its own */
} Onion;

struct TrEchoes {
  double warmed; /* the frame that the checkpoints go up to */
  GArray *onions;
  double onion_frame; /* which they are round, or NAN */
  TrId point;
  TrLoop span;
  GArray *path; /* TrVec3, from the span's start */
  GArray *keys; /* their frames */
};

static void clear_onion(Onion *onion)
{
  g_clear_pointer(&onion->skins->stage, tr_stage_free);
  tr_skin_painter_free(onion->skins);
  tr_figure_free(onion->figure);
  tr_frame_free(onion->frame);
}

static TrEchoes *echoes_new(void)
{
  TrEchoes *echoes = g_new(TrEchoes, 1);
  *echoes = (TrEchoes){.onions = g_array_new(FALSE, FALSE, sizeof(Onion)),
                       .onion_frame = NAN,
                       .point = TR_NONE,
                       .path = g_array_new(FALSE, FALSE, sizeof(TrVec3)),
                       .keys = g_array_new(FALSE, FALSE, sizeof(double))};
  g_array_set_clear_func(echoes->onions, (GDestroyNotify)clear_onion);
  return echoes;
}

static void echoes_free(TrEchoes *echoes)
{
  g_array_unref(echoes->onions);
  g_array_unref(echoes->path);
  g_array_unref(echoes->keys);
  g_free(echoes);
}

void tr_editor_forget_echoes(TrEditor *self)
{
  g_clear_pointer(&self->timing.echoes, echoes_free);
}

TrId tr_editor_tracked_point(const TrEditor *self)
{
  const TrRecord *record = tr_editor_sole_selected(self);
  if (!record || !self->timing.shown || self->mode != TR_EDITOR_POSE ||
      (tr_player_score(self->timing.player)->tracks->len == 0 && !self->assembly->blocking))
    return TR_NONE;
  if (record->kind->slots[0] == TR_SLOT_RECORD)
    record = tr_document_get(self->document, record->operands[0]);
  if (tr_record_is_bone(record))
    return record->operands[1];
  return record->kind->provides == TR_SLOT_POINT ? record->id : TR_NONE;
}

/* It moves in leaps, so that it is not worked out again for each frame. */
static TrLoop span_of_path(const TrEditor *self)
{
  const TrLoop loop = tr_editor_loop(self);
  const double middle = PATH_REACH * round(self->timing.frame / PATH_REACH);
  return (TrLoop){fmax(loop.start, middle - PATH_REACH), fmin(loop.end, middle + PATH_REACH)};
}

static gboolean has_this_path(const TrEditor *self)
{
  const TrEchoes *echoes = self->timing.echoes;
  return echoes && echoes->point != TR_NONE && echoes->point == tr_editor_tracked_point(self) &&
         echoes->span.start == span_of_path(self).start &&
         echoes->span.end == span_of_path(self).end;
}

static gboolean lacks_path(const TrEditor *self)
{
  const TrEchoes *echoes = self->timing.echoes;
  return tr_editor_tracked_point(self) != TR_NONE &&
         (!has_this_path(self) || echoes->span.start + echoes->path->len <= echoes->span.end);
}

static gboolean has_onions(const TrEditor *self)
{
  return self->timing.echoes && self->timing.echoes->onion_frame == floor(self->timing.frame);
}

gboolean tr_editor_lacks_echoes(const TrEditor *self)
{
  const TrEchoes *echoes = self->timing.echoes;
  return !echoes || (self->timing.shows_onion && !has_onions(self)) || lacks_path(self) ||
         echoes->warmed < tr_editor_loop(self).end;
}

/* The farthest first, so that the nearer lie over them. */
static void make_onions(const TrEditor *self, TrEchoes *echoes)
{
  const double step =
      fmax(round(ONION_SECONDS * tr_scene_setting(self->document, TR_SCENE_FPS)), 1);
  static const int steps[N_ONIONS] = {-2, 2, -1, 1};
  echoes->onion_frame = floor(self->timing.frame);
  g_array_set_size(echoes->onions, 0);
  for (guint i = 0; i < N_ONIONS; i++) {
    TrFrame *frame = tr_player_frame(self->timing.player, echoes->onion_frame + steps[i] * step);
    const Onion onion = {frame, tr_figure_new(frame->assembly),
                         tr_skin_painter_new(tr_editor_has_skins(self)
                                                 ? tr_frame_stage(frame, self->wardrobe)
                                                 : NULL)};
    g_array_append_val(echoes->onions, onion);
  }
}

static void start_path(const TrEditor *self, TrEchoes *echoes)
{
  echoes->point = tr_editor_tracked_point(self);
  echoes->span = span_of_path(self);
  g_array_set_size(echoes->path, 0);
  g_autoptr(GArray) own = tr_editor_key_frames(self, echoes->point);
  g_array_unref(echoes->keys);
  echoes->keys = own->len > 0 ? g_array_ref(own) : tr_editor_key_frames(self, TR_NONE);
}

void tr_editor_make_echoes(TrEditor *self, gint64 deadline)
{
  if (!self->timing.echoes)
    self->timing.echoes = echoes_new();
  TrEchoes *echoes = self->timing.echoes;
  if (self->timing.shows_onion && !has_onions(self)) {
    make_onions(self, echoes);
  } else if (lacks_path(self)) {
    if (!has_this_path(self))
      start_path(self, echoes);
    for (double frame = 0; (frame = echoes->span.start + echoes->path->len) <= echoes->span.end &&
                           tr_player_approach(self->timing.player, frame, deadline) == frame;) {
      const TrVec3 at = tr_player_point(self->timing.player, frame, echoes->point);
      g_array_append_val(echoes->path, at);
      if (g_get_monotonic_time() > deadline)
        break;
    }
  } else {
    echoes->warmed = tr_player_approach(self->timing.player, tr_editor_loop(self).end, deadline);
    return;
  }
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

void tr_paint_onion(const TrPicture *picture, cairo_t *cr, gconstpointer editor)
{
  const TrEditor *self = editor;
  if (!self->timing.shows_onion || !has_onions(self) || self->playing)
    return;
  for (guint i = 0; i < N_ONIONS; i++) {
    const Onion *onion = &g_array_index(self->timing.echoes->onions, Onion, i);
    const TrPicture other = {.figure = onion->figure,
                             .state = tr_figure_state(onion->figure),
                             .camera = picture->camera,
                             .palette = picture->palette,
                             .lettering = picture->lettering,
                             .hides_rig = onion->skins->stage != NULL,
                             .skins = onion->skins->stage ? onion->skins : NULL};
    const TrColour colour = picture->palette->axes[i % 2];
    if (onion->frame->frame >= 0)
      tr_picture_paint_silhouette(&other, cr, tr_colour_fade(colour, i < 2 ? 0.14 : 0.28));
  }
}

/* Returns FALSE if the path has no such frame. */
static gboolean path_pixel(const TrEditor *self, double frame, TrVec3 *pixel)
{
  const TrEchoes *echoes = self->timing.echoes;
  const double index = round(frame) - echoes->span.start;
  if (index < 0 || index >= echoes->path->len)
    return FALSE;
  *pixel = tr_camera_to_screen(&self->camera, g_array_index(echoes->path, TrVec3, (guint)index));
  return TRUE;
}

void tr_editor_paint_path(const TrEditor *self, const TrPicture *picture, cairo_t *cr)
{
  if (!has_this_path(self))
    return;
  const TrEchoes *echoes = self->timing.echoes;
  const TrPalette *palette = picture->palette;
  g_autofree TrVec3 *pixels = g_new0(TrVec3, echoes->path->len + 1);
  for (guint i = 0; i < echoes->path->len; i++)
    path_pixel(self, echoes->span.start + i, &pixels[i]);
  tr_path_points(cr, pixels, echoes->path->len, FALSE);
  tr_stroke(cr, tr_colour_fade(palette->accent, 0.7), 1.2);
  for (guint i = 0; i < echoes->path->len; i++)
    tr_path_circle(cr, pixels[i], 1.8);
  tr_fill(cr, palette->accent);
  TrVec3 at = {0};
  for (guint i = 0; i < echoes->keys->len; i++) {
    const double frame = g_array_index(echoes->keys, double, i);
    if ((i > 0 && frame == g_array_index(echoes->keys, double, i - 1)) ||
        !path_pixel(self, frame, &at))
      continue;
    tr_path_points(cr,
                   (TrVec3[]){{at.x, at.y - KEY_PIXELS, 0},
                              {at.x + KEY_PIXELS, at.y, 0},
                              {at.x, at.y + KEY_PIXELS, 0},
                              {at.x - KEY_PIXELS, at.y, 0}},
                   4, TRUE);
    tr_fill_and_stroke(cr, palette->paper, palette->accent, 1.6);
  }
}

static TrVec3 point_pixel(const TrEditor *self)
{
  const guint anchor = tr_assembly_anchor(self->assembly, self->timing.echoes->point);
  return tr_camera_to_screen(&self->camera, tr_figure_state(self->figure)->at[anchor]);
}

double tr_editor_path_key_at(const TrEditor *self, TrVec3 pixel)
{
  double best = NAN;
  double least = KEY_PIXELS + 2;
  TrVec3 at = {0};
  /* The point itself comes first. */
  if (!has_this_path(self) || tr_distance(point_pixel(self), pixel) < least)
    return NAN;
  const GArray *keys = self->timing.echoes->keys;
  for (guint i = 0; i < keys->len; i++)
    if (path_pixel(self, g_array_index(keys, double, i), &at) && tr_distance(at, pixel) < least) {
      least = tr_distance(at, pixel);
      best = g_array_index(keys, double, i);
    }
  return best;
}
