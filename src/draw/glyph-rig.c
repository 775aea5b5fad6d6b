/* The glyphs of bones and goals. */
#include "solvers/bone.h"
#include "src/draw/glyph.h"
#include "src/draw/shapes.h"

#define OUTLINE 1.3
/* A bone is widest this far along. */
#define SHOULDER 0.2

static const TrBone *bone_of(const TrBrush *brush)
{
  const TrPicture *picture = brush->picture;
  return &picture->state->system
              ->bones[tr_assembly_bone(picture->figure->assembly, brush->mark->id)];
}

/* In pixels, at the centre's depth. It does not shrink as the bone turns toward the eye. */
static double half_width(const TrBrush *brush)
{
  const double length = tr_length(bone_of(brush)->span) * brush->picture->camera.scale;
  /* Over a skin it is slim, to leave that in view. */
  return CLAMP(0.12 * length, 0.45 * brush->width,
               (brush->picture->skins ? 0.5 : 1.15) * brush->width);
}

/* One that its joints would hide is drawn as a ring round them. */
static gboolean has_length(const TrBrush *brush)
{
  const TrBone *bone = bone_of(brush);
  return bone->joint == TR_JOINT_SLIDE ||
         tr_length(bone->span) * brush->picture->camera.scale > tr_joint_radius(brush->width);
}

static TrColour bone_fill(const TrBrush *brush)
{
  const TrPalette *palette = brush->picture->palette;
  return tr_brush_fill(brush,
                       bone_of(brush)->joint == TR_JOINT_RIGID ? palette->link : palette->bone);
}

static void paint_kite(const TrBrush *brush, TrVec3 head, TrVec3 tail)
{
  const TrVec3 shoulder = tr_lerp(head, tail, SHOULDER);
  const TrVec3 across = tr_scale(tr_left(tr_unit(tr_sub(tail, head))), half_width(brush));
  const TrVec3 corners[] = {tr_add_scaled(head, across, 0.3), tr_add(shoulder, across),
                            tr_add_scaled(tail, across, 0.2), tr_add_scaled(tail, across, -0.2),
                            tr_sub(shoulder, across),         tr_add_scaled(head, across, -0.3)};
  tr_path_points(brush->cr, corners, G_N_ELEMENTS(corners), TRUE);
  tr_fill_and_stroke(brush->cr, bone_fill(brush), brush->ink, OUTLINE);
}

/* Lit from the upper left. Its corners run counter-clockwise as seen from outside. */
static void paint_facet(const TrBrush *brush, TrVec3 a, TrVec3 b, TrVec3 c)
{
  const TrCamera *camera = &brush->picture->camera;
  const TrVec3 normal = tr_unit(tr_cross(tr_sub(b, a), tr_sub(c, a)));
  if (tr_dot(normal, tr_camera_toward_eye(camera, a)) <= 0)
    return;
  const TrVec3 light = camera->is_turned ? tr_sub(camera->up, camera->right) : tr_vec(-1, 1, 0);
  const double lit = tr_dot(normal, tr_unit(light));
  const TrVec3 corners[] = {tr_camera_to_screen(camera, a), tr_camera_to_screen(camera, b),
                            tr_camera_to_screen(camera, c)};
  tr_path_points(brush->cr, corners, 3, TRUE);
  tr_fill_and_stroke(
      brush->cr,
      tr_colour_mix(bone_fill(brush), (TrColour){lit > 0, lit > 0, lit > 0, 1}, 0.28 * fabs(lit)),
      brush->ink, 0.9);
}

/* Its edges show how it is twisted. */
static void paint_octahedron(const TrBrush *brush, TrVec3 head, TrVec3 tail)
{
  const TrBone *bone = bone_of(brush);
  const TrQuat turn = tr_tripod_turn_at(&bone->tripod, brush->picture->state->at);
  const TrVec3 along = tr_unit(tr_sub(tail, head));
  const TrVec3 side = tr_unit(tr_reject(tr_rotate(turn, tr_square_to(bone->span)), along));
  const TrVec3 shoulder = tr_lerp(head, tail, SHOULDER);
  TrVec3 arm = tr_scale(side, half_width(brush) / brush->picture->camera.scale);
  for (guint i = 0; i < 4; i++) {
    const TrVec3 next = tr_cross(along, arm);
    paint_facet(brush, tr_add(shoulder, arm), tr_add(shoulder, next), tail);
    paint_facet(brush, tr_add(shoulder, next), tr_add(shoulder, arm), head);
    arm = next;
  }
}

static void paint_bone(const TrBrush *brush)
{
  const TrPicture *picture = brush->picture;
  const TrBone *bone = bone_of(brush);
  const TrVec3 head = picture->state->at[bone->head];
  TrVec3 tail = picture->state->at[bone->tail];
  const TrBone *parent =
      bone->parent == TR_NONE ? NULL : &picture->state->system->bones[bone->parent];
  if (parent && parent->tail != bone->head && parent->head != bone->head) {
    tr_path_segment(brush->cr, tr_picture_anchor(picture, parent->tail), tr_brush_point(brush, 0));
    tr_stroke_dashed(brush->cr, tr_colour_fade(brush->ink, 0.6), 1);
  }
  if (bone->joint == TR_JOINT_SLIDE) {
    tr_path_segment(brush->cr, tr_brush_point(brush, 0), tr_brush_point(brush, 1));
    tr_stroke(brush->cr, brush->ink, 0.25 * brush->width);
    tail = tr_lerp(head, tail, 0.6);
  }
  if (!has_length(brush)) {
    tr_path_circle(brush->cr, tr_brush_point(brush, 0), tr_joint_radius(brush->width) + 7);
    tr_fill_and_stroke(brush->cr, bone_fill(brush), brush->ink, OUTLINE);
  } else if (bone->is_planar) {
    paint_kite(brush, tr_brush_point(brush, 0), tr_camera_to_screen(&picture->camera, tail));
  } else {
    paint_octahedron(brush, head, tail);
  }
}

static double bone_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_brush_segment_distance(brush, pixel) -
         (has_length(brush) ? 0.7 * half_width(brush) : tr_joint_radius(brush->width) + 7);
}

const TrGlyphPainter tr_glyph_bone = {paint_bone, bone_distance, NULL, FALSE};

static double target_radius(const TrBrush *brush)
{
  return tr_joint_radius(brush->width) + 7;
}

static void paint_pole(const TrBrush *brush, TrColour colour)
{
  const TrPicture *picture = brush->picture;
  const TrRecord *record = tr_mark_record(picture->figure, brush->mark);
  for (guint i = 0; i < record->kind->n_fields; i++) {
    const guint anchor = tr_assembly_anchor(picture->figure->assembly, tr_record_link(record, i));
    if (anchor == TR_NONE)
      continue;
    const TrVec3 at = tr_picture_anchor(picture, anchor);
    const double size = target_radius(brush);
    TrVec3 corners[4];
    for (guint k = 0; k < 4; k++)
      corners[k] = tr_add(at, tr_polar(size, k * G_PI_2));
    tr_path_points(brush->cr, corners, 4, TRUE);
    tr_stroke(brush->cr, colour, 1.4);
    tr_path_segment(brush->cr, at, tr_brush_point(brush, 0));
    tr_stroke_dashed(brush->cr, tr_colour_fade(colour, 0.35), 1);
  }
}

static void paint_target(const TrBrush *brush)
{
  const TrVec3 at = tr_brush_point(brush, brush->mark->n_points - 1);
  const gboolean plain = brush->tint == 0 && brush->mark->mode == TR_MODE_ON;
  const TrColour colour = plain ? brush->picture->palette->accent : brush->ink;
  const double radius = target_radius(brush);
  tr_path_segment(brush->cr, tr_brush_point(brush, brush->mark->n_points - 2), at);
  tr_stroke_dashed(brush->cr, tr_colour_fade(colour, 0.7), 1.2);
  tr_path_circle(brush->cr, at, radius);
  for (guint i = 0; i < 4; i++)
    tr_path_segment(brush->cr, tr_add(at, tr_polar(radius - 3, i * G_PI_2)),
                    tr_add(at, tr_polar(radius + 4, i * G_PI_2)));
  tr_stroke(brush->cr, colour, brush->tint > 0 ? 2.6 : 1.6);
  paint_pole(brush, colour);
}

static double target_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_distance(pixel, tr_brush_point(brush, brush->mark->n_points - 1)) -
         target_radius(brush) - 2;
}

const TrGlyphPainter tr_glyph_target = {paint_target, target_distance, NULL, FALSE};
