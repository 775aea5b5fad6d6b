#include "src/draw/movie.h"

#include "src/draw/page.h"
#include "src/kinds/kinds.h"
#include "src/kinds/timing.h"
#include "src/skin/clip.h"

enum { MOST_FITTED_FRAMES = 500, LOOK_MILLISECONDS = 50 };

struct TrMovie {
  const TrAssembly *scene;
  const TrWardrobe *wardrobe;
  TrStill style;
  guint clip;
  double fps, hold;
  TrFrameRange range;
  TrPlayer *player; /* it has this or a relaxation */
  TrRelaxation *relaxation;

  /* What all frames share, so that nothing shimmers. */
  gboolean is_prepared;
  TrCamera camera;
  double typical_length;
  TrTravel *travel; /* may be NULL */
};

static TrMovie *movie_of(const TrAssembly *assembly, const TrWardrobe *wardrobe,
                         const TrStill *style)
{
  TrMovie *movie = g_new(TrMovie, 1);
  *movie = (TrMovie){.scene = assembly,
                     .wardrobe = wardrobe,
                     .style = *style,
                     .clip = TR_NONE,
                     .fps = tr_scene_setting(assembly->document, TR_SCENE_FPS),
                     .hold = tr_scene_setting(assembly->document, TR_SCENE_HOLD)};
  return movie;
}

/* The film is as long as the clip, so that one that loops does so evenly. */
static guint end_of_clip(const TrMovie *movie)
{
  g_autoptr(TrStage) stage = tr_stage_new(movie->scene, movie->wardrobe);
  const double frames = tr_clip_seconds(tr_asset_clip(stage->asset, movie->clip)) * movie->fps;
  return (guint)CLAMP(round(frames) - 1, 0, TR_LAST_FRAME);
}

TrMovie *tr_movie_new(const TrAssembly *assembly, const TrWardrobe *wardrobe, const TrStill *style,
                      guint clip)
{
  TrMovie *movie = movie_of(assembly, wardrobe, style);
  movie->clip = clip;
  /* A clip moves the skin and leaves the bones behind. */
  movie->style.shows_rig = style->shows_rig && clip == TR_NONE;
  movie->player = tr_player_new(assembly);
  const TrRecord *settings = tr_document_first_of(assembly->document, &tr_kind_scene);
  const gboolean has_end = settings && settings->values[TR_SCENE_END].is_set;
  const guint first = (guint)tr_scene_setting(assembly->document, TR_SCENE_START);
  const guint last =
      clip == TR_NONE || has_end ? tr_player_film_end(movie->player) : end_of_clip(movie);
  movie->range = (TrFrameRange){first, MAX(first, last)};
  return movie;
}

TrMovie *tr_movie_new_relaxation(const TrAssembly *assembly, const TrWardrobe *wardrobe,
                                 const TrStill *style, TrRelaxation *relaxation)
{
  TrMovie *movie = movie_of(assembly, wardrobe, style);
  movie->style.shows_rig = TRUE;
  movie->relaxation = relaxation;
  movie->range.last = (guint)fmin(tr_relaxation_seconds(relaxation) * movie->fps, TR_LAST_FRAME);
  return movie;
}

void tr_movie_free(TrMovie *movie)
{
  g_clear_pointer(&movie->player, tr_player_free);
  g_clear_pointer(&movie->relaxation, tr_relaxation_free);
  g_clear_pointer(&movie->travel, tr_travel_free);
  g_free(movie);
}

const TrStill *tr_movie_style(const TrMovie *movie)
{
  return &movie->style;
}

const TrDocument *tr_movie_document(const TrMovie *movie)
{
  return movie->scene->document;
}

TrFrameRange tr_movie_range(const TrMovie *movie)
{
  return movie->range;
}

gboolean tr_movie_can_blur(const TrMovie *movie)
{
  return movie->player && movie->hold <= 1;
}

static TrFrame *frame_of_relaxation(const TrMovie *movie, double number)
{
  const TrRelaxation *relaxation = movie->relaxation;
  TrDocument *document = tr_document_copy(movie->scene->document, TRUE);
  TrAssembly *assembly = g_new(TrAssembly, 1);
  *assembly = (TrAssembly){document, tr_compile(document, NULL), tr_state_copy(relaxation->start),
                           relaxation->solver, NULL};
  tr_film_show(relaxation->film, tr_relaxation_iteration(relaxation, number / movie->fps),
               assembly->state->at);
  TrFrame *frame = g_new(TrFrame, 1);
  *frame = (TrFrame){.frame = number,
                     .assembly = assembly,
                     .accents = g_array_new(FALSE, FALSE, sizeof(TrAccent))};
  return frame;
}

TrFrame *tr_movie_frame(TrMovie *movie, double frame, TrProgress *progress)
{
  double reached = -1;
  while (movie->player && reached < frame) {
    if (tr_progress_is_cancelled(progress))
      return NULL;
    reached = tr_player_approach(
        movie->player, frame, g_get_monotonic_time() + LOOK_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
  }
  return movie->player ? tr_player_frame(movie->player, frame) : frame_of_relaxation(movie, frame);
}

/* A frame's page, with the stage that it shows. */
typedef struct {
  TrStage *stage;
  TrPage page;
} Cel;

static Cel cel_of(const TrMovie *movie, const TrFrame *frame)
{
  const double held =
      movie->hold > 1 ? movie->hold * floor(frame->frame / movie->hold) : frame->frame;
  TrStill still = movie->style;
  still.stage = movie->wardrobe->len > 0 ? tr_frame_stage(frame, movie->wardrobe) : NULL;
  still.cue = &(TrCue){movie->clip, held / movie->fps};
  still.particles = frame->particles;
  Cel cel = {still.stage, tr_page_lay_out(&still, frame->assembly)};
  TrPicture *picture = &cel.page.picture;
  if (picture->hides_rig) {
    tr_figure_count_helpers_as_rig(cel.page.figure);
    picture->show_names = picture->show_dimensions = FALSE;
  }
  if (movie->relaxation) {
    picture->film = movie->relaxation->film;
    picture->frame = tr_relaxation_iteration(movie->relaxation, frame->frame / movie->fps);
    picture->show_strain = TRUE;
    picture->show_dimensions = FALSE;
  }
  return cel;
}

static void cel_clear(Cel *cel)
{
  tr_page_clear(&cel->page);
  g_clear_pointer(&cel->stage, tr_stage_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cel, cel_clear)

/* A long movie is looked at unevenly, so that a cycle is not always caught in the same phase. */
static gboolean add_motion(TrMovie *movie, TrBounds *bounds, TrProgress *progress, double share)
{
  const guint length = movie->range.last - movie->range.first;
  const guint n = MIN(length, MOST_FITTED_FRAMES);
  for (guint i = 1; i <= n; i++) {
    const double stride = (double)length / n;
    const double early = i < n ? (stride - 1) * fabs(tr_noise(i)) : 0;
    g_autoptr(TrFrame) frame =
        tr_movie_frame(movie, movie->range.first + round(i * stride - early), progress);
    if (!frame || !tr_progress_report(progress, share * i / n))
      return FALSE;
    g_auto(Cel) cel = cel_of(movie, frame);
    *bounds = tr_picture_bounds(&cel.page.picture, *bounds);
  }
  return TRUE;
}

static gboolean has_traces(const TrMovie *movie, const TrPicture *picture)
{
  return movie->player && !picture->hides_rig && movie->scene->compiled->pens->len > 0;
}

/* Whether keys may reshape a mechanism, which then has other traces in each frame. */
static gboolean is_reshaped(const TrMovie *movie)
{
  const TrScore *score = tr_player_score(movie->player);
  for (guint i = 0; i < score->tracks->len; i++) {
    const TrRecord *target =
        tr_document_get(movie->scene->document, tr_score_track(score, i)->target);
    if (target->kind != &tr_kind_camera && !tr_assembly_driver(movie->scene, target->id))
      return TRUE;
  }
  return FALSE;
}

gboolean tr_movie_prepare(TrMovie *movie, TrProgress *progress, double share)
{
  if (movie->is_prepared)
    return TRUE;
  g_autoptr(TrFrame) first = tr_movie_frame(movie, movie->range.first, progress);
  if (!first)
    return FALSE;
  g_auto(Cel) cel = cel_of(movie, first);
  TrPicture *picture = &cel.page.picture;
  /* With no keys, drivers go on to the end of their travel, however short the range. */
  const gboolean runs_freely = movie->player && !tr_scene_is_timed(movie->scene->document) &&
                               !picture->hides_rig && movie->scene->compiled->drivers->len > 0;
  g_autoptr(TrTravel) travel =
      has_traces(movie, picture) || runs_freely ? tr_page_survey(first->assembly) : NULL;
  picture->travel = travel;
  if (!tr_page_take_shot(&cel.page, &movie->style)) {
    TrBounds bounds =
        movie->relaxation ? tr_relaxation_bounds(movie->relaxation) : tr_bounds_empty();
    if (movie->player && !add_motion(movie, &bounds, progress, share))
      return FALSE;
    tr_picture_fit(picture, bounds);
  }
  movie->camera = picture->camera;
  movie->typical_length = cel.page.figure->typical_length;
  if (has_traces(movie, picture) && !is_reshaped(movie))
    movie->travel = g_steal_pointer(&travel);
  return movie->is_prepared = TRUE;
}

void tr_movie_paint(const TrMovie *movie, const TrFrame *frame, cairo_t *cr)
{
  g_auto(Cel) cel = cel_of(movie, frame);
  TrPicture *picture = &cel.page.picture;
  g_autoptr(TrTravel) own =
      has_traces(movie, picture) && !movie->travel ? tr_page_survey(frame->assembly) : NULL;
  picture->travel = frame->trails ? frame->trails : (own ? own : movie->travel);
  picture->camera = movie->camera;
  cel.page.figure->typical_length = movie->typical_length;
  tr_page_take_shot(&cel.page, &movie->style);
  tr_page_paint(&cel.page, cr);
  if (!movie->relaxation)
    return;
  cairo_save(cr);
  cairo_scale(cr, cel.page.grain, cel.page.grain);
  tr_relaxation_paint_caption(movie->relaxation, picture, cr);
  cairo_restore(cr);
}
