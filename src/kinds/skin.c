#include "src/kinds/skin.h"

#include "src/kinds/common.h"
#include "src/model/error.h"
#include "src/model/joints.h"
#include "src/model/operands.h"

/* In the order of TrBlend, and of TrBackground. */
static const TrChoice methods[] = {{"linear", N_("Linear")}, {"dual", N_("Dual Quaternion")}, {0}};
static const TrChoice backgrounds[] = {{"remove", N_("Remove")}, {"keep", N_("Keep")}, {0}};
static const TrChoice modes[] = {{"on", N_("Bound")}, {"off", N_("Loose")}, {0}};

static const TrField fields[] = {
    {.keyword = "file",
     .label = N_("File"),
     .help = N_("A mesh or a picture, by a path from the scene’s folder"),
     .type = TR_FIELD_FILE,
     .flags = TR_FIELD_REQUIRED},
    {.keyword = "method",
     .label = N_("Blend"),
     .help = N_("Dual quaternions keep a twisted or sharply bent limb full"),
     .type = TR_FIELD_CHOICE,
     .choices = methods},
    TR_MODE_FIELD_WITH(modes, N_("Whether it follows its bones")),
    {.keyword = "density",
     .label = N_("Density"),
     .help = N_("How many triangles span a picture’s figure, from 2 to 400"),
     .flags = TR_FIELD_STILL,
     .fallback = TR_USUAL_DENSITY},
    {.keyword = "background",
     .label = N_("Paper"),
     .help = N_("What becomes of the plain background of a picture that has no transparency"),
     .type = TR_FIELD_CHOICE,
     .choices = backgrounds},
    {.keyword = "at",
     .label = N_("Place"),
     .help = N_("Where the file’s origin is, at rest: a picture’s is its lower left corner"),
     .type = TR_FIELD_VECTOR,
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "turn",
     .label = N_("Turn"),
     .help = N_("How it is turned, at rest: an axis as long as the angle"),
     .type = TR_FIELD_VECTOR,
     .unit = TR_UNIT_ANGLE,
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "scale",
     .label = N_("Scale"),
     .help = N_("The length of one of the file’s units, or of a pixel"),
     .flags = TR_FIELD_POSITIVE,
     .fallback = 1},
    {.keyword = "order",
     .label = N_("Order"),
     .help = N_("Of flat skins, one with a greater order is drawn in front")},
    {.keyword = "colour",
     .label = N_("Colour"),
     .help = N_("Red, green and blue from 0 to 1, which tint its own colours"),
     .type = TR_FIELD_VECTOR,
     .flags = TR_FIELD_OPTIONAL | TR_FIELD_FRACTION},
    {.keyword = "opacity",
     .label = N_("Opacity"),
     .help = N_("From 0 for unseen to 1 for solid"),
     .flags = TR_FIELD_NOT_NEGATIVE | TR_FIELD_FRACTION,
     .fallback = 1},
};

TrAffine tr_skin_placement(const TrRecord *skin)
{
  const TrVec3 none = tr_vec(0, 0, 0);
  const double scale = tr_record_number(skin, TR_SKIN_SCALE);
  return tr_affine_of((TrPlacement){
      tr_record_vector(skin, TR_SKIN_AT, none),
      tr_quat_from_vector(tr_scale(tr_record_vector(skin, TR_SKIN_TURN, none), TR_DEGREE)),
      tr_vec(scale, scale, scale)});
}

TrVec3 tr_record_place(const TrRecord *record)
{
  return tr_record_is_skin(record) ? tr_record_vector(record, TR_SKIN_AT, tr_vec(0, 0, 0))
                                   : tr_record_position(record);
}

void tr_record_set_place(TrRecord *record, TrVec3 at)
{
  if (tr_record_is_skin(record))
    tr_record_set_vector(record, TR_SKIN_AT, at);
  else
    tr_record_set_position(record, at);
}

gboolean tr_skin_follows(const TrRecord *skin, const TrRecord *body)
{
  if (tr_record_mode(skin) != TR_MODE_ON)
    return FALSE;
  return skin->n_operands == 0
             ? tr_kind_fills(body->kind, TR_SLOT_BONE)
             : tr_indices_contain((TrIndices){skin->operands, skin->n_operands}, body->id);
}

void tr_skin_set_bodies(TrRecord *skin, TrIndices bodies)
{
  g_free(skin->operands);
  skin->operands = g_memdup2(bodies.items, bodies.n * sizeof(TrId));
  skin->n_operands = bodies.n;
}

void tr_link_take_rest(TrDocument *document, TrId link)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, link));
  g_autofree TrVec3 *points = tr_record_drawing(document, record);
  tr_record_set_shape(record, tr_kind_flagged_field(record->kind, TR_FIELD_REST), points,
                      record->n_operands);
  tr_document_replace(document, record);
}

static void complete(TrDocument *document, TrId id)
{
  const TrRecord *skin = tr_document_get(document, id);
  for (guint i = 0; i < skin->n_operands; i++) {
    const TrRecord *body = tr_document_get(document, skin->operands[i]);
    if (!body->values[tr_kind_flagged_field(body->kind, TR_FIELD_REST)].is_set)
      tr_link_take_rest(document, body->id);
  }
}

static gboolean check(const TrRecord *record, const TrRecord *body, GError **error)
{
  const double density = tr_record_number(record, TR_SKIN_DENSITY);
  if (density < TR_LEAST_DENSITY || density > TR_GREATEST_DENSITY)
    return tr_fail(error, _("density must be from %d to %d."), TR_LEAST_DENSITY,
                   TR_GREATEST_DENSITY);
  const TrVec3 colour = tr_record_vector(record, TR_SKIN_COLOUR, tr_vec(1, 1, 1));
  for (guint i = 0; i < 3; i++)
    if (tr_component(colour, i) < 0 || tr_component(colour, i) > 1)
      return tr_fail(error, _("colour takes three numbers from 0 to 1, such as (1, 0.5, 0)."));
  return TRUE;
}

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  const TrAsset *asset = tr_record_asset(record);
  const TrImage *picture = asset ? asset->picture : NULL;
  if (field == TR_SKIN_ORDER && asset && !tr_asset_is_flat(asset))
    return NULL;
  if (field == TR_SKIN_DENSITY || field == TR_SKIN_BACKGROUND)
    return picture && (field == TR_SKIN_DENSITY || picture->is_opaque) ? &fields[field] : NULL;
  return &fields[field];
}

const TrKind tr_kind_skin = {
    .keyword = "skin",
    .operands = "[BODY...]",
    .label = N_("Skin"),
    .help = N_("A mesh or a picture that follows the bones, or the bones, bars and plates named"),
    .slots = {TR_SLOT_BODIES},
    .provides = TR_SLOT_SKIN,
    .name_stem = "skin",
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check = check,
    .complete = complete,
    .icon = "M2 12.5 L4.5 3.5 L12 2.5 L14 10 L8.5 14 Z M4.5 3.5 L8 8 L14 10 M2 12.5 L8 8 L12 2.5 "
            "M8 8 L8.5 14",
};
