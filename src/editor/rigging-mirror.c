/* Mirrors bones across the plane x = constant through their root, in the rest pose. */
#include "src/editor/commands.h"
#include "src/editor/rigging.h"
#include "src/editor/selection.h"
#include "src/editor/sides.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/names.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrDocument *document;
  TrId *image_of;   /* by id, or TR_NONE */
  double rest_x, x; /* of the plane: at rest, and as posed */
  double side;      /* of the bone being mirrored: above 0 for the figure's left, at +x */
} Mirror;

static TrVec3 reflect(TrVec3 at, double x)
{
  return tr_vec(tr_number_tidy(2 * x - at.x, fabs(x) + fabs(at.x)), at.y, at.z);
}

/* Gives the record a side if it has none, and returns the name for the other side. */
static char *name_both_sides(const Mirror *mirror, TrId id)
{
  tr_document_give_name(mirror->document, id);
  const char *name = tr_document_get(mirror->document, id)->name;
  char *other = tr_other_side(name);
  if (other)
    return other;
  g_autofree char *stem =
      g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), TR_LONGEST_NAME - 20));
  g_autofree char *wanted = g_strconcat(stem, mirror->side > 0 ? ".L" : ".R", NULL);
  g_autofree char *sided = tr_document_fresh_name(mirror->document, wanted, NULL);
  tr_document_rename(mirror->document, id, sided, NULL);
  return tr_other_side(sided);
}

/* Takes the copy, which replaces the record of that name if that is of its kind. */
static TrId put_image(const Mirror *mirror, TrRecord *copy)
{
  const TrId original = copy->id;
  g_autofree char *name = name_both_sides(mirror, original);
  const TrRecord *twin = tr_document_find(mirror->document, name);
  const gboolean replaces = twin && twin->kind == copy->kind;
  g_clear_pointer(&copy->comment, g_free);
  g_free(copy->name);
  copy->name = replaces ? g_strdup(name) : tr_document_fresh_name(mirror->document, name, NULL);
  copy->line = 0;
  if (!replaces)
    return mirror->image_of[original] = tr_document_add(mirror->document, copy);
  copy->comment = g_strdup(twin->comment);
  mirror->image_of[original] = copy->id = twin->id;
  tr_document_replace(mirror->document, copy);
  return mirror->image_of[original];
}

static gboolean is_on_plane(const Mirror *mirror, const TrRecord *bone, guint end)
{
  const TrVec3 span = tr_sub(tr_record_shape_point(bone, TR_BONE_REST, 1),
                             tr_record_shape_point(bone, TR_BONE_REST, 0));
  return fabs(tr_record_shape_point(bone, TR_BONE_REST, end).x - mirror->rest_x) <=
         1e-3 * tr_length(span);
}

static TrId mirror_end(const Mirror *mirror, const TrRecord *bone, guint end)
{
  const TrId point = bone->operands[end];
  if (mirror->image_of[point] != TR_NONE || is_on_plane(mirror, bone, end))
    return MIN(mirror->image_of[point], is_on_plane(mirror, bone, end) ? point : TR_NONE);
  TrRecord *copy = tr_record_copy(tr_document_get(mirror->document, point));
  tr_record_set_position(copy, reflect(tr_record_position(copy), mirror->x));
  return put_image(mirror, copy);
}

static void negate(TrValue *value)
{
  value->number = 0 - value->number;
  if (!value->text)
    return;
  g_autofree char *formula = value->text;
  value->text = g_strdup_printf("-(%s)", formula);
}

/* Axes are reflected like any direction, so the turns about them change their sense. */
static void reflect_joint(TrRecord *copy, TrJoint joint)
{
  for (guint field = 0; field < copy->kind->n_fields; field++) {
    if (copy->kind->fields[field].type != TR_FIELD_VECTOR || !copy->values[field].is_set)
      continue;
    const TrVec3 image = reflect(tr_record_vector(copy, field, tr_axis(0)), 0);
    tr_record_set_vector(copy, field, field == TR_BONE_TURN ? tr_neg(image) : image);
  }
  if (joint == TR_JOINT_SLIDE)
    return;
  const TrValue least = copy->values[TR_BONE_MIN];
  copy->values[TR_BONE_MIN] = copy->values[TR_BONE_MAX];
  copy->values[TR_BONE_MAX] = least;
  negate(&copy->values[TR_BONE_MIN]);
  negate(&copy->values[TR_BONE_MAX]);
  negate(&copy->values[TR_BONE_ANGLE]);
}

/* Returns TR_NONE for a bone that lies in the plane. */
static TrId mirror_bone(Mirror *mirror, TrId id, TrId parent)
{
  g_autoptr(TrRecord) copy = tr_record_copy(tr_document_get(mirror->document, id));
  if (is_on_plane(mirror, copy, 0) && is_on_plane(mirror, copy, 1))
    return TR_NONE;
  const TrVec3 rest[] = {tr_record_shape_point(copy, TR_BONE_REST, 0),
                         tr_record_shape_point(copy, TR_BONE_REST, 1)};
  mirror->side = mirror->side != 0 ? mirror->side : rest[0].x + rest[1].x - 2 * mirror->rest_x;
  for (guint end = 0; end < 2; end++)
    copy->operands[end] = mirror_end(mirror, copy, end);
  reflect_joint(copy, tr_bone_joint(mirror->document, copy));
  tr_record_set_shape(
      copy, TR_BONE_REST,
      (TrVec3[]){reflect(rest[0], mirror->rest_x), reflect(rest[1], mirror->rest_x)}, 2);
  tr_record_unset(copy, TR_BONE_PARENT);
  parent = parent == TR_NONE ? TR_NONE : tr_twin_bone(mirror->document, parent);
  if (parent != TR_NONE &&
      tr_document_get(mirror->document, parent)->operands[1] != copy->operands[0]) {
    tr_document_give_name(mirror->document, parent);
    tr_record_set_number(copy, TR_BONE_PARENT, parent);
  }
  return put_image(mirror, g_steal_pointer(&copy));
}

static void start_tree(Mirror *mirror, const TrBone *root)
{
  mirror->rest_x =
      tr_record_shape_point(tr_document_get(mirror->document, root->owner), TR_BONE_REST, 0).x;
  mirror->x = tr_record_position(tr_document_get(mirror->document, root->head)).x;
}

/* Where both sides are chosen, the first is the one that counts. */
static GArray *mirror_chosen(Mirror *mirror, gboolean *chosen)
{
  g_autoptr(GArray) bones = tr_skeleton_new(mirror->document);
  GArray *images = tr_indices_new();
  for (guint i = 0; i < bones->len; i++) {
    const TrBone *bone = &g_array_index(bones, TrBone, i);
    const TrId parent =
        bone->parent == TR_NONE ? TR_NONE : g_array_index(bones, TrBone, bone->parent).owner;
    if (parent == TR_NONE)
      start_tree(mirror, bone);
    else
      chosen[bone->owner] |= chosen[parent];
    if (parent == TR_NONE || mirror->image_of[parent] == TR_NONE)
      mirror->side = 0;
    const TrId image =
        chosen[bone->owner] && !tr_indices_contain(tr_indices_of(images), bone->owner)
            ? mirror_bone(mirror, bone->owner, parent)
            : TR_NONE;
    if (image != TR_NONE)
      tr_indices_add(images, image);
  }
  return images;
}

void tr_editor_mirror_bones(TrEditor *self)
{
  const guint n_ids = tr_document_n_ids(self->document);
  g_autofree TrId *image_of = tr_index_map_new(n_ids);
  g_autofree gboolean *chosen = g_new0(gboolean, n_ids + 1);
  for (TrId id = 0; id < n_ids; id++)
    chosen[id] = tr_editor_is_selected(self, id);
  tr_editor_begin(self);
  g_autoptr(GArray) images =
      mirror_chosen(&(Mirror){.document = self->document, .image_of = image_of}, chosen);
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  if (images->len == 0) {
    tr_editor_say(
        self, _("These bones are straight above or below their root, so they have no other side"));
    return;
  }
  tr_editor_select(self, tr_indices_of(images));
  g_autofree char *message = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "Mirrored %u bone", "Mirrored %u bones", images->len),
      images->len);
  tr_editor_say(self, message);
}
