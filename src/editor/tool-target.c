/* The tools that make the target. A press works on a draft, and its release is one step of undo. */
#include "src/draw/glyph-targets.h"
#include "src/editor/designing.h"
#include "src/editor/tools.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { SKETCH_POINTS = 64 };

#define SHORTEST_SKETCH 40.0 /* pixels, as is the next */
#define REACH 9.0
#define CLOSING_GAP 0.15 /* of the sketch's size */
#define CLOSING_TAIL 0.7 /* the share of a stroke after which it may come back to its start */

static TrVec3 pointed_at(const TrEditor *self)
{
  return tr_flat(tr_camera_to_scene(&self->camera, self->gesture->pointer));
}

static void add_point(TrTargets *targets, TrVec3 at, double direction)
{
  const TrTargetPoint point = {.at = at, .direction = direction};
  g_array_append_val(targets->points, point);
}

static void begin_draft(TrEditor *self, TrTargets *draft)
{
  g_clear_pointer(&self->gesture->marked, tr_targets_free);
  self->gesture->marked = draft;
}

static void press_sketch(TrEditor *self, guint clicks)
{
  begin_draft(self, tr_targets_new());
  add_point(self->gesture->marked, pointed_at(self), 0);
}

static void move_sketch(TrEditor *self)
{
  if (!self->gesture->marked)
    return;
  add_point(self->gesture->marked, pointed_at(self), 0);
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

static double step_to(const TrTargets *stroke, guint index)
{
  return tr_distance(tr_targets_point(stroke, index - 1)->at, tr_targets_point(stroke, index)->at);
}

static double length_up_to(const TrTargets *stroke, guint end)
{
  double length = 0;
  for (guint i = 1; i < end; i++)
    length += step_to(stroke, i);
  return length;
}

/* A stroke that comes back near its start is cut there, whether it stops short or runs past. */
static gboolean close_up(TrTargets *stroke)
{
  const TrVec3 start = tr_targets_point(stroke, 0)->at;
  const double tail = CLOSING_TAIL * length_up_to(stroke, stroke->points->len);
  double gap = CLOSING_GAP * tr_targets_size(stroke);
  double length = 0;
  guint end = 0;
  for (guint i = 1; i < stroke->points->len; i++) {
    length += step_to(stroke, i);
    const double distance = tr_distance_to_segment(start, tr_targets_point(stroke, i - 1)->at,
                                                   tr_targets_point(stroke, i)->at);
    if (length > tail && distance < gap) {
      gap = distance;
      end = i;
    }
  }
  if (end == 0)
    return FALSE;
  g_array_set_size(stroke->points, end);
  add_point(stroke, start, 0);
  return TRUE;
}

/* Evenly spaced, so that where the hand was slow counts no more than the rest. */
static TrTargets *resample(const TrTargets *stroke, gboolean is_closed, double per_grain)
{
  const double spacing = length_up_to(stroke, stroke->points->len) / (SKETCH_POINTS - !is_closed);
  TrTargets *targets = tr_targets_new();
  double passed = 0;
  for (guint k = 0, i = 1; k < SKETCH_POINTS; k++) {
    while (i + 1 < stroke->points->len && passed + step_to(stroke, i) <= k * spacing)
      passed += step_to(stroke, i++);
    const TrVec3 at = tr_lerp(tr_targets_point(stroke, i - 1)->at, tr_targets_point(stroke, i)->at,
                              fmin((k * spacing - passed) / step_to(stroke, i), 1));
    add_point(targets,
              tr_vec(round(at.x * per_grain) / per_grain, round(at.y * per_grain) / per_grain, 0),
              0);
  }
  return targets;
}

/* Nothing else on an empty canvas gives the scale. */
static void tell_size(TrEditor *self, const TrTargets *sketch)
{
  TrVec3 least = tr_targets_point(sketch, 0)->at;
  TrVec3 greatest = least;
  for (guint i = 1; i < sketch->points->len; i++) {
    const TrVec3 at = tr_targets_point(sketch, i)->at;
    least = tr_vec(fmin(least.x, at.x), fmin(least.y, at.y), 0);
    greatest = tr_vec(fmax(greatest.x, at.x), fmax(greatest.y, at.y), 0);
  }
  /* Translators: a width, a height and their unit */
  g_autofree char *message = g_strdup_printf(
      _("The sketch is %s by %s %s"), tr_number_rounded(greatest.x - least.x, 3).text,
      tr_number_rounded(greatest.y - least.y, 3).text, tr_scene_unit(self->document));
  tr_editor_say(self, message);
}

static void release_sketch(TrEditor *self)
{
  g_autoptr(TrTargets) stroke = g_steal_pointer(&self->gesture->marked);
  if (!stroke || tr_targets_size(stroke) * self->camera.scale < SHORTEST_SKETCH)
    return;
  const gboolean is_closed = close_up(stroke);
  g_autoptr(TrTargets) targets =
      resample(stroke, is_closed, pow(10, ceil(log10(4 * self->camera.scale))));
  tr_editor_set_targets(self, targets);
  tell_size(self, targets);
}

const TrToolHandlers tr_tool_sketch = {press_sketch, move_sketch, release_sketch, NULL};

static gboolean is_under_pointer(const TrEditor *self, TrVec3 at)
{
  return tr_distance(tr_camera_to_screen(&self->camera, at), self->gesture->pointer) < REACH;
}

/* A point is moved by its cross, and a pose is also aimed by the tip of its arrow. */
static gboolean take_hold(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  for (guint i = gesture->marked->points->len; i-- > 0;) {
    const TrTargetPoint *point = tr_targets_point(gesture->marked, i);
    const TrVec3 arrow =
        tr_polar(TR_POSE_ARROW_PIXELS / self->camera.scale, point->direction * TR_DEGREE);
    gesture->marked_index = i;
    gesture->aims = gesture->marked->has_poses && is_under_pointer(self, tr_add(point->at, arrow));
    if (gesture->aims || is_under_pointer(self, point->at))
      return TRUE;
  }
  return FALSE;
}

/* Presses add to a target of their own sort, and replace any other. */
static void press_mark(TrEditor *self, guint clicks)
{
  TrGesture *gesture = self->gesture;
  const gboolean has_poses = self->designing.marking == TR_MARK_POSES;
  TrTargets *draft = tr_scene_targets(self->document);
  begin_draft(self, draft);
  if (draft->has_poses == has_poses && draft->points->len < SKETCH_POINTS && take_hold(self))
    return;
  if (draft->has_poses != has_poses || draft->is_timed || draft->points->len >= SKETCH_POINTS)
    g_array_set_size(draft->points, 0);
  const guint n = draft->points->len;
  draft->is_timed = FALSE;
  draft->has_poses = has_poses;
  add_point(draft, tr_editor_snap(self, pointed_at(self)),
            n > 0 ? tr_targets_point(draft, n - 1)->direction : 0);
  gesture->marked_index = n;
  gesture->aims = has_poses;
}

static void move_mark(TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  if (!gesture->marked || tr_distance(gesture->pointer, gesture->pressed) < TR_DRAG_THRESHOLD)
    return;
  TrTargetPoint *point = tr_targets_point(gesture->marked, gesture->marked_index);
  if (gesture->aims)
    point->direction = round(tr_heading(tr_sub(pointed_at(self), point->at)) / TR_DEGREE) + 0.0;
  else
    point->at = tr_editor_snap(self, pointed_at(self));
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

static void release_mark(TrEditor *self)
{
  g_autoptr(TrTargets) draft = g_steal_pointer(&self->gesture->marked);
  g_autoptr(TrTargets) before = tr_scene_targets(self->document);
  if (draft && !tr_targets_equal(draft, before))
    tr_editor_set_targets(self, draft);
}

const TrToolHandlers tr_tool_mark = {press_mark, move_mark, release_mark, NULL};
