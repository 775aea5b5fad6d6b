#include "src/motion/player.h"

#include "solvers/looseness.h"
#include "src/kinds/kinds.h"
#include "src/model/evaluate.h"
#include "src/motion/physics.h"
#include "src/motion/take.h"
#include "src/skin/stage-pose.h"

enum { FRAMES_TO_A_CHECKPOINT = 8, MOST_CHECKPOINT_MB = 128, LONGEST_TURN_SECONDS = 20 };
/* About what a record and its part of a system take. */
enum { BYTES_IN_A_RECORD = 2000 };

/* How long a driver follows its formula in a scene that has no end. */
enum { FORMULA_SECONDS = 4 };
/* And how long things move by force there, after the last hand has let go. */
enum { SIMULATED_SECONDS = 10 };

struct TrPlayer {
  TrScore *score;
  GArray *hands; /* TrHand */
  double hold;
  guint last_frame, film_end;
  gboolean runs_on;       /* only forces move it, and it has no end */
  TrTake *take;           /* at a whole frame */
  TrTake *shown;          /* a copy that was last lent out, or NULL */
  GPtrArray *checkpoints; /* TrPackedTake, by frame / spacing */
  guint spacing;
  gsize n_bytes;
};

static guint film_end(const TrAssembly *assembly, double fps)
{
  const GArray *drivers = assembly->compiled->drivers;
  double seconds = 2;
  for (guint i = drivers->len; i-- > 0;) {
    const TrDriver *driver = &g_array_index(drivers, TrDriver, i);
    const TrRecord *record = tr_document_get(assembly->document, driver->record);
    if (tr_field_follows_time(assembly->document, record, 0))
      seconds = FORMULA_SECONDS;
    else if (driver->speed != 0 && record->kind->fields[0].unit == TR_UNIT_ANGLE)
      seconds = fmin(2 * G_PI / fabs(driver->speed), LONGEST_TURN_SECONDS);
  }
  seconds = fmax(seconds, tr_emitters_seconds(assembly->document));
  /* The frame after it would be the first again. */
  return (guint)CLAMP(round(seconds * fps) - 1, 1, TR_LAST_FRAME);
}

static guint simulated_end(const TrPlayer *player)
{
  double released = player->last_frame;
  for (guint i = 0; i < player->hands->len; i++)
    released = fmax(released, g_array_index(player->hands, TrHand, i).frame +
                                  g_array_index(player->hands, TrHand, i).places->len);
  return (guint)fmin(released + SIMULATED_SECONDS * player->score->fps, TR_LAST_FRAME);
}

static gsize size_of(const TrPackedTake *packed, const TrPackedTake *before)
{
  const gboolean has_own_act = !before || before->take.act != packed->take.act;
  return sizeof *packed + tr_particles_n_bytes(packed->take.particles) +
         (packed->take.trails ? g_bytes_get_size(packed->take.trails) : 0) +
         g_bytes_get_size(packed->pose) * (packed->take.momentum ? 2 : 1) +
         (has_own_act ? (gsize)BYTES_IN_A_RECORD * tr_document_n_ids(packed->take.act->document)
                      : 0);
}

static void count_bytes(TrPlayer *player)
{
  const GPtrArray *all = player->checkpoints;
  player->n_bytes = 0;
  for (guint i = 0; i < all->len; i++)
    player->n_bytes += size_of(all->pdata[i], i > 0 ? all->pdata[i - 1] : NULL);
}

/* Keeps every other one, so that memory does not grow with length. */
static void thin_out(TrPlayer *player)
{
  g_autoptr(GPtrArray) old = player->checkpoints;
  player->checkpoints = g_ptr_array_new_with_free_func((GDestroyNotify)tr_packed_take_free);
  player->spacing *= 2;
  for (guint i = 0; i < old->len; i += 2)
    g_ptr_array_add(player->checkpoints, g_steal_pointer(&old->pdata[i]));
  count_bytes(player);
}

/* It goes on from the packed copy even where that is not kept, so that nothing left in the solvers'
 * scratch memory can make playing differ from scrubbing. */
static void pass_checkpoint(TrPlayer *player)
{
  GPtrArray *all = player->checkpoints;
  TrPackedTake *packed = tr_take_pack(player->take);
  tr_take_free(player->take);
  player->take = tr_take_unpack(packed);
  if (player->take->frame != (double)all->len * player->spacing) {
    tr_packed_take_free(packed);
    return;
  }
  player->n_bytes += size_of(packed, all->len > 0 ? all->pdata[all->len - 1] : NULL);
  g_ptr_array_add(all, packed);
  if (player->n_bytes >> 20 >= MOST_CHECKPOINT_MB && all->len > 2)
    thin_out(player);
}

/* To where the take has just got. */
static void move_particles(TrTake *take)
{
  g_autoptr(TrParticles) before = take->particles;
  g_autoptr(TrBlocking) blocking = tr_director_block(take->score->director, take->frame);
  take->particles = tr_particles_after(before, take->act->document, take->state->at, blocking,
                                       take->frame / take->score->fps);
}

TrPlayer *tr_player_new(const TrAssembly *assembly)
{
  g_autoptr(TrDocument) scene = tr_document_copy(assembly->document, FALSE);
  g_autoptr(TrCompiled) compiled = tr_compile(scene, NULL);
  TrAssembly own = {scene, compiled, assembly->state, &tr_solver_auto, NULL};
  tr_assembly_store(&own, TR_STORE_KEEP_FORMULAS);
  TrScore *score = tr_score_new(&own);
  TrPlayer *player = g_new(TrPlayer, 1);
  *player =
      (TrPlayer){.score = score,
                 .hands = tr_hands_new(scene, score->director),
                 .hold = tr_scene_setting(scene, TR_SCENE_HOLD),
                 .checkpoints = g_ptr_array_new_with_free_func((GDestroyNotify)tr_packed_take_free),
                 .spacing = FRAMES_TO_A_CHECKPOINT};
  const TrRecord *settings = tr_document_first_of(scene, &tr_kind_scene);
  const gboolean has_end = settings && settings->values[TR_SCENE_END].is_set;
  player->last_frame = (guint)(has_end ? tr_record_number(settings, TR_SCENE_END)
                                       : ceil(player->score->last_key - 1e-9));
  /* A birth is no ending: what is born last gets as long as a scene of its own would. */
  const gboolean is_open = !has_end && player->last_frame <= ceil(score->director->last_birth);
  player->film_end =
      MIN(player->last_frame + (is_open ? film_end(&own, score->fps) : 0), TR_LAST_FRAME);
  player->runs_on = is_open && tr_moves_by_force(own.state, &compiled->loading);
  player->take = tr_take_new(player->score, &own, player->hands);
  move_particles(player->take);
  pass_checkpoint(player);
  return player;
}

void tr_player_free(TrPlayer *player)
{
  tr_take_free(player->take);
  g_clear_pointer(&player->shown, tr_take_free);
  g_ptr_array_unref(player->checkpoints);
  tr_score_free(player->score);
  g_array_unref(player->hands);
  g_free(player);
}

const TrScore *tr_player_score(const TrPlayer *player)
{
  return player->score;
}

guint tr_player_last_frame(const TrPlayer *player)
{
  return player->last_frame;
}

guint tr_player_film_end(const TrPlayer *player)
{
  return player->runs_on ? simulated_end(player) : player->film_end;
}

static double held(const TrPlayer *player, double frame)
{
  frame = CLAMP(frame, 0, TR_LAST_FRAME);
  /* Seconds times a rate may fall just short of a whole frame. */
  frame = fabs(frame - round(frame)) < 1e-9 ? round(frame) : frame;
  return player->hold > 1 ? player->hold * floor(frame / player->hold) : frame;
}

double tr_player_approach(TrPlayer *player, double frame, gint64 deadline)
{
  const double whole = floor(held(player, frame));
  const guint index = MIN((guint)whole / player->spacing, player->checkpoints->len - 1);
  const TrPackedTake *nearest = player->checkpoints->pdata[index];
  if (player->take->frame > whole || player->take->frame < nearest->take.frame) {
    tr_take_free(player->take);
    player->take = tr_take_unpack(nearest);
  }
  while (player->take->frame < whole) {
    tr_take_advance(player->take, player->take->frame + 1);
    move_particles(player->take);
    if ((guint)player->take->frame % FRAMES_TO_A_CHECKPOINT == 0)
      pass_checkpoint(player);
    if (player->take->frame < whole && g_get_monotonic_time() > deadline)
      return player->take->frame;
  }
  return frame;
}

/* A copy, so that a fraction of a frame leaves no trace on the frames after it. */
static TrTake *take_at(TrPlayer *player, double frame)
{
  tr_player_approach(player, frame, G_MAXINT64);
  TrPackedTake *packed = tr_take_pack(player->take);
  TrTake *take = tr_take_unpack(packed);
  tr_packed_take_free(packed);
  if (held(player, frame) > take->frame) {
    tr_take_advance(take, held(player, frame));
    move_particles(take);
  }
  tr_take_look_ahead(take);
  return take;
}

TrFrame *tr_player_frame(TrPlayer *player, double frame)
{
  g_autoptr(TrTake) take = take_at(player, frame);
  TrDocument *document = tr_take_document(take);
  TrAssembly *assembly = g_new(TrAssembly, 1);
  *assembly =
      (TrAssembly){document, tr_compile(document, NULL), g_steal_pointer(&take->state),
                   &tr_solver_auto, tr_director_block(player->score->director, take->frame)};
  TrFrame *made = g_new(TrFrame, 1);
  *made = (TrFrame){.frame = frame,
                    .assembly = assembly,
                    .accents = tr_score_accents(player->score, take->frame),
                    .trouble = g_steal_pointer(&take->trouble),
                    .particles = g_steal_pointer(&take->particles),
                    .trails = tr_take_trails(take)};
  return made;
}

const TrState *tr_player_state(TrPlayer *player, guint frame, const char **trouble)
{
  g_clear_pointer(&player->shown, tr_take_free);
  tr_player_approach(player, frame, G_MAXINT64);
  if (player->take->has_switches)
    player->shown = take_at(player, frame);
  const TrTake *take = player->shown ? player->shown : player->take;
  *trouble = take->trouble;
  return take->state;
}

const TrMomentum *tr_player_momentum(TrPlayer *player, guint frame)
{
  tr_player_approach(player, frame, G_MAXINT64);
  return player->take->momentum;
}

TrVec3 tr_player_point(TrPlayer *player, double frame, TrId point)
{
  g_autoptr(TrTake) take = take_at(player, frame);
  const TrDirector *director = player->score->director;
  return tr_presence_show(
      tr_director_presence(director, tr_director_performer_of(director, point), take->frame),
      take->state->at[take->act->compiled->anchor_of[point]]);
}

void tr_player_take_hold(TrPlayer *player, guint frame, TrId point, TrVec3 at)
{
  const TrHand hand = {point, frame, g_array_new(FALSE, FALSE, sizeof(TrVec3))};
  g_array_append_val(hand.places, at);
  g_array_append_val(player->hands, hand);
  tr_player_approach(player, frame, G_MAXINT64);
  g_ptr_array_set_size(player->checkpoints,
                       (gint)MIN(frame / player->spacing + 1, player->checkpoints->len));
  count_bytes(player);
}

const GArray *tr_player_hand(const TrPlayer *player)
{
  return g_array_index(player->hands, TrHand, player->hands->len - 1).places;
}

void tr_player_move_hand(TrPlayer *player, TrVec3 at)
{
  g_array_append_val(g_array_index(player->hands, TrHand, player->hands->len - 1).places, at);
}

void tr_frame_free(TrFrame *frame)
{
  TrDocument *document = frame->assembly->document;
  tr_assembly_free(frame->assembly);
  tr_document_free(document);
  g_array_unref(frame->accents);
  g_free(frame->trouble);
  tr_particles_unref(frame->particles);
  g_clear_pointer(&frame->trails, tr_travel_free);
  g_free(frame);
}

TrStage *tr_frame_stage(const TrFrame *frame, const TrWardrobe *wardrobe)
{
  TrStage *stage = tr_stage_new(frame->assembly, wardrobe);
  g_array_append_vals(stage->accents, frame->accents->data, frame->accents->len);
  tr_stage_pose(stage, frame->assembly->state, TR_NO_CUE);
  return stage;
}
