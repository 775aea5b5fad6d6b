#include "src/headless/sampler.h"

#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/skin/clip.h"
#include "src/skin/stage-pose.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const TrSubject *subject;
  TrCue cue;
  const TrFrame *frame;
  TrStage *stage; /* of the frame; NULL for points */
  TrSampleFunc tell;
  gpointer data;
} Sample;

static void add_place(const Sample *sample, TrId id, const char *name, TrVec3 at)
{
  if (!tr_blocking_presence(sample->frame->assembly->blocking, id).is_seen)
    at.x = NAN;
  sample->tell(name, at, sample->data);
}

static void add_anchor(const Sample *sample, const TrRecord *record, guint anchor)
{
  const TrAssembly *assembly = sample->frame->assembly;
  g_autofree char *name = tr_record_reference(record);
  const TrVec3 solved =
      tr_vec(tr_solved_coordinate(assembly, anchor, 0), tr_solved_coordinate(assembly, anchor, 1),
             tr_solved_coordinate(assembly, anchor, 2));
  const TrPresence presence = tr_blocking_presence(assembly->blocking, record->id);
  const TrVec3 at = tr_presence_show(presence, solved);
  /* A quarter turn leaves rounding errors where there should be zeros. */
  add_place(sample, record->id, name,
            presence.turn.w == 1 ? at
                                 : tr_vector_tidy(at, tr_length(at) + tr_length(presence.shift)));
}

static void add_points(const Sample *sample)
{
  TR_FOREACH_RECORD (record, sample->subject->document)
    if (record->kind->provides == TR_SLOT_POINT)
      add_anchor(sample, record, tr_assembly_anchor(sample->subject->assembly, record->id));
}

static void add_joints(const Sample *sample)
{
  const TrSubject *subject = sample->subject;
  TR_FOREACH_RECORD (record, subject->document) {
    if (!tr_record_is_bone(record))
      continue;
    if (sample->cue.clip == TR_NONE && sample->frame->accents->len == 0) {
      add_anchor(sample, record, tr_assembly_anchor(subject->assembly, record->operands[0]));
      continue;
    }
    g_autofree char *name = tr_record_reference(record);
    /* The bones are the first carriers, in the same order. */
    add_place(sample, record->id, name,
              tr_stage_head(sample->stage, tr_assembly_bone(subject->assembly, record->id)));
  }
}

/* Of the first skin that has weights, or else of the first skin. */
static const TrPiece *first_piece(const TrStage *stage)
{
  const TrPiece *first = NULL;
  for (guint i = 0; i < stage->pieces->len; i++) {
    const TrPiece *piece = tr_stage_piece(stage, i);
    const gboolean is_skinned = tr_asset_node(stage->asset, piece->node)->armature != TR_NONE;
    const gboolean first_is =
        first && tr_asset_node(stage->asset, first->node)->armature != TR_NONE;
    if (!first || is_skinned > first_is || (is_skinned == first_is && piece->skin < first->skin))
      first = piece;
  }
  return first;
}

static void add_vertices(const Sample *sample)
{
  tr_stage_deform(sample->stage);
  const TrPiece *piece = first_piece(sample->stage);
  for (guint v = 0; v < piece->surface->n_listed; v++) {
    char name[16];
    g_snprintf(name, sizeof name, "%u", v);
    add_place(sample, piece->skin, name, tr_widen(piece->positions[v]));
  }
}

static void add_particles(const Sample *sample)
{
  const TrParticles *particles = sample->frame->particles;
  for (guint i = 0; particles && i < particles->sprays->len; i++) {
    const TrSpray *spray = tr_particles_spray(particles, i);
    g_autofree char *emitter =
        tr_record_reference(tr_document_get(sample->frame->assembly->document, spray->emitter.id));
    for (guint k = 0; k < spray->n; k++) {
      g_autofree char *name = g_strdup_printf("%s.%u", emitter, spray->particles[k].number);
      add_place(sample, TR_NONE, name, spray->particles[k].at);
    }
  }
}

static const struct {
  const char *keyword;
  void (*add)(const Sample *sample);
} sampled[TR_N_SAMPLED] = {[TR_SAMPLED_POINTS] = {"points", add_points},
                           [TR_SAMPLED_JOINTS] = {"joints", add_joints},
                           [TR_SAMPLED_VERTICES] = {"vertices", add_vertices},
                           [TR_SAMPLED_PARTICLES] = {"particles", add_particles}};

TrSampled tr_sampled_named(const char *keyword)
{
  for (TrSampled what = 0; keyword && what < TR_N_SAMPLED; what++)
    if (g_ascii_strcasecmp(keyword, sampled[what].keyword) == 0)
      return what;
  return TR_N_SAMPLED;
}

gboolean tr_subject_can_sample(const TrSubject *subject, TrSampled what, GError **error)
{
  if (what == TR_SAMPLED_VERTICES && !first_piece(subject->stage))
    return tr_fail(error, _("%s: It has no mesh, so there are no vertices."), subject->path);
  if (what == TR_SAMPLED_PARTICLES && !tr_document_first_of(subject->document, &tr_kind_emitter))
    return tr_fail(error, _("%s: It has no emitter, so there are no particles."), subject->path);
  return TRUE;
}

TrSampler *tr_sampler_new(const TrSubject *subject, guint clip)
{
  TrSampler *sampler = g_new(TrSampler, 1);
  *sampler = (TrSampler){subject, clip, tr_player_new(subject->assembly), FALSE};
  return sampler;
}

void tr_sampler_free(TrSampler *sampler)
{
  tr_player_free(sampler->player);
  g_free(sampler);
}

double tr_sampler_last_frame(const TrSampler *sampler)
{
  const TrSubject *subject = sampler->subject;
  if (sampler->clip == TR_NONE)
    return tr_player_last_frame(sampler->player);
  const double seconds = tr_clip_seconds(tr_asset_clip(subject->stage->asset, sampler->clip));
  return ceil(seconds * tr_scene_fps(subject->document) - 1e-3);
}

void tr_sampler_take(TrSampler *sampler, TrSampled what, double seconds, TrSampleFunc tell,
                     gpointer data)
{
  const TrSubject *subject = sampler->subject;
  g_autoptr(TrFrame) frame =
      tr_player_frame(sampler->player, seconds * tr_scene_fps(subject->document));
  if (frame->trouble && !sampler->has_trouble)
    tr_subject_warn(subject, _("%s: At frame %g: %s"), subject->path, frame->frame, frame->trouble);
  sampler->has_trouble |= frame->trouble != NULL;
  g_autoptr(TrStage) stage =
      what == TR_SAMPLED_POINTS ? NULL : tr_frame_stage(frame, subject->wardrobe);
  const TrCue cue = {sampler->clip, seconds};
  if (stage && cue.clip != TR_NONE)
    tr_stage_pose(stage, frame->assembly->state, cue);
  sampled[what].add(&(Sample){subject, cue, frame, stage, tell, data});
}
