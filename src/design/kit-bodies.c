/* Reads a scene's records as pins and bodies. */
#include "src/design/welding.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrWorkshop *shop;
  const TrDocument *document;
  TrWelder welder;
  guint *joined_to;  /* by anchor: toward the one that stands for its pin */
  guint *pin_of;     /* by anchor */
  guint *body_of;    /* by id */
  gboolean *is_done; /* by id */
  gboolean *is_used; /* by pin: something needs a hole there */
} Reader;

static guint anchor_of(const Reader *self, const TrRecord *record, guint operand)
{
  return tr_assembly_anchor(self->shop->assembly, record->operands[operand]);
}

static guint pin_of(const Reader *self, const TrRecord *record, guint operand)
{
  return self->pin_of[anchor_of(self, record, operand)];
}

/* The body that has this operand and the next, or TR_NONE. */
static guint body_along(const Reader *self, const TrRecord *record, guint operand)
{
  return tr_welder_find(&self->welder, pin_of(self, record, operand),
                        pin_of(self, record, operand + 1));
}

static gboolean is_planar(const Reader *self, const TrRecord *record)
{
  for (guint i = 0; i < record->n_operands; i++)
    if (anchor_of(self, record, i) != TR_NONE &&
        tr_record_is_spatial(tr_document_get(self->document, record->operands[i])))
      return FALSE;
  return TRUE;
}

static guint pin_anchor(const Reader *self, guint anchor)
{
  while (self->joined_to[anchor] != TR_NONE)
    anchor = self->joined_to[anchor];
  return anchor;
}

static void share_pin(Reader *self, guint one, guint other)
{
  one = pin_anchor(self, one);
  other = pin_anchor(self, other);
  if (one != other)
    self->joined_to[MAX(one, other)] = MIN(one, other);
}

static gboolean join(Reader *self, const TrRecord *record)
{
  share_pin(self, anchor_of(self, record, 0), anchor_of(self, record, 1));
  return TRUE;
}

static gboolean ground(Reader *self, const TrRecord *record)
{
  tr_welder_attach(&self->welder, TR_GROUND, pin_of(self, record, 0));
  return TRUE;
}

static void drill(Reader *self, guint body, guint pin)
{
  tr_welder_attach(&self->welder, body, pin);
  self->is_used[pin] = TRUE;
}

static gboolean add_body(Reader *self, const TrRecord *record)
{
  self->body_of[record->id] = tr_welder_add(&self->welder, record->name);
  for (guint i = 0; i < record->n_operands; i++)
    drill(self, self->body_of[record->id], pin_of(self, record, i));
  return TRUE;
}

static gboolean add_bar(Reader *self, const TrRecord *record)
{
  return !tr_record_has_range(record) && add_body(self, record);
}

/* It is not done until it is jointed. */
static gboolean add_bone(Reader *self, const TrRecord *record)
{
  if (tr_bone_joint(self->document, record) != TR_JOINT_SLIDE)
    add_body(self, record);
  return FALSE;
}

/* Bodies that cannot turn against each other are one, if they are pinned together too. */
static gboolean weld_if_pinned(Reader *self, guint one, guint other)
{
  if (one == TR_NONE || other == TR_NONE || !tr_welder_share_a_pin(&self->welder, one, other))
    return FALSE;
  tr_welder_weld(&self->welder, one, other);
  return TRUE;
}

static gboolean joint_bone(Reader *self, const TrRecord *record)
{
  const TrBone *bones = self->shop->assembly->state->system->bones;
  const TrBone *bone = &bones[tr_assembly_bone(self->shop->assembly, record->id)];
  const guint body = self->body_of[record->id];
  const guint parent =
      bone->parent == TR_NONE ? TR_GROUND : self->body_of[bones[bone->parent].owner];
  if (bone->parent != TR_NONE && parent != TR_NONE)
    drill(self, parent, pin_of(self, record, 0));
  return bone->joint == TR_JOINT_RIGID ? weld_if_pinned(self, body, parent) : body != TR_NONE;
}

static gboolean add_midpoint(Reader *self, const TrRecord *record)
{
  const guint body = body_along(self, record, 1);
  if (body != TR_NONE)
    drill(self, body, pin_of(self, record, 0));
  return body != TR_NONE;
}

static gboolean weld_pair(Reader *self, const TrRecord *record)
{
  return !tr_record_has_range(record) &&
         weld_if_pinned(self, body_along(self, record, 0), body_along(self, record, 2));
}

static gboolean weld_to_ground(Reader *self, const TrRecord *record)
{
  return weld_if_pinned(self, body_along(self, record, 0), TR_GROUND);
}

static double stop_of(const TrRecord *record, TrFieldFlags end, double if_open)
{
  return tr_record_number_or(record, tr_kind_flagged_field(record->kind, end), if_open);
}

static gboolean add_guide(Reader *self, const TrRecord *record)
{
  const guint carrier = body_along(self, record, 1);
  if (carrier == TR_NONE)
    return FALSE;
  const TrGuide guide = {.pin = pin_of(self, record, 0),
                         .from = anchor_of(self, record, 1),
                         .toward = anchor_of(self, record, 2),
                         .least = stop_of(record, TR_FIELD_LEAST, -INFINITY),
                         .greatest = stop_of(record, TR_FIELD_GREATEST, INFINITY)};
  TrKitBody *body = tr_welder_body(&self->welder, carrier);
  if (!tr_indices_contain(tr_indices_of(body->pins), guide.pin))
    g_array_append_val(body->guides, guide);
  self->is_used[guide.pin] = TRUE;
  return TRUE;
}

static gboolean add_shaft(Reader *self, const TrRecord *record)
{
  if (body_along(self, record, 0) == TR_NONE)
    return FALSE;
  tr_kit_pin(self->shop->kit, pin_of(self, record, 0))->is_shaft = TRUE;
  return TRUE;
}

static gboolean needs_nothing(Reader *self, const TrRecord *record)
{
  return TRUE;
}

typedef enum { PINS, BODIES, WELDS, FITTINGS } Stage;

/* What each kind means to a maker. A function returns whether parts now do the record's work. This
 * goes by kind and not by glyph, so that a new kind gets a warning and never a wrong part. */
static const struct {
  const TrKind *kind;
  Stage stage;
  gboolean (*read)(Reader *self, const TrRecord *record);
} meanings[] = {
    {&tr_kind_join, PINS, join},
    {&tr_kind_fix, BODIES, ground},
    {&tr_kind_bar, BODIES, add_bar},
    {&tr_kind_plate, BODIES, add_body},
    {&tr_kind_bone, BODIES, add_bone},
    {&tr_kind_bone, WELDS, joint_bone},
    {&tr_kind_midpoint, WELDS, add_midpoint},
    {&tr_kind_angle, WELDS, weld_pair},
    {&tr_kind_parallel, WELDS, weld_pair},
    {&tr_kind_perpendicular, WELDS, weld_pair},
    {&tr_kind_horizontal, WELDS, weld_to_ground},
    {&tr_kind_vertical, WELDS, weld_to_ground},
    {&tr_kind_slider, FITTINGS, add_guide},
    {&tr_kind_motor, FITTINGS, add_shaft},
    {&tr_kind_trace, FITTINGS, needs_nothing},
    {&tr_kind_load, FITTINGS, needs_nothing},
    {&tr_kind_torque, FITTINGS, needs_nothing},
    {&tr_kind_mass, FITTINGS, needs_nothing},
    {&tr_kind_gravity, FITTINGS, needs_nothing},
};

static gboolean is_waiting(const Reader *self, const TrRecord *record)
{
  return tr_kind_is_solved(record->kind) && tr_record_mode(record) == TR_MODE_ON &&
         !self->is_done[record->id];
}

/* Returns whether any record got done. */
static gboolean read_stage(Reader *self, Stage stage)
{
  gboolean any = FALSE;
  TR_FOREACH_RECORD (record, self->document)
    for (guint i = 0; i < G_N_ELEMENTS(meanings); i++)
      if (meanings[i].kind == record->kind && meanings[i].stage == stage &&
          is_waiting(self, record) && is_planar(self, record) && meanings[i].read(self, record))
        any = self->is_done[record->id] = TRUE;
  return any;
}

static gboolean is_grounded(const Reader *self, guint anchor)
{
  return self->shop->assembly->state->system->anchor_pin[anchor] != TR_NONE;
}

/* Pivots that are grounded in one place are on one pin. */
static void join_coaxial_pivots(Reader *self, guint n_points)
{
  const TrState *state = self->shop->assembly->state;
  g_autoptr(GArray) pivots = tr_indices_new();
  for (guint anchor = 0; anchor < n_points; anchor++) {
    if (!is_grounded(self, anchor))
      continue;
    for (guint i = 0; i < pivots->len; i++)
      if (tr_distance(state->at[anchor], state->at[g_array_index(pivots, guint, i)]) == 0)
        share_pin(self, anchor, g_array_index(pivots, guint, i));
    tr_indices_add(pivots, anchor);
  }
}

static void make_pins(Reader *self)
{
  const GArray *point_of = self->shop->assembly->compiled->point_of;
  GPtrArray *pins = self->shop->kit->pins;
  read_stage(self, PINS);
  join_coaxial_pivots(self, point_of->len);
  for (guint anchor = 0; anchor < point_of->len; anchor++) {
    if (self->joined_to[anchor] != TR_NONE) {
      self->pin_of[anchor] = self->pin_of[self->joined_to[anchor]];
      /* A grounded anchor is in no island, so it can place the links of any. */
      if (is_grounded(self, anchor))
        tr_kit_pin(self->shop->kit, self->pin_of[anchor])->anchor = anchor;
      continue;
    }
    const TrRecord *point = tr_document_get(self->document, g_array_index(point_of, TrId, anchor));
    TrKitPin *pin = g_new(TrKitPin, 1);
    *pin = (TrKitPin){tr_record_title(self->document, point), anchor, FALSE, tr_indices_new()};
    self->pin_of[anchor] = pins->len;
    g_ptr_array_add(pins, pin);
  }
}

static void weld(Reader *self)
{
  tr_welder_weld_doubly_pinned(&self->welder);
  tr_welder_weld_triangles(&self->welder);
  do
    tr_welder_weld_doubly_pinned(&self->welder);
  while (read_stage(self, WELDS));
}

/* The maker supplies these some other way, so the base keeps holes for them. */
static void warn_of_the_rest(Reader *self)
{
  g_autoptr(GPtrArray) unmade = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) spatial = g_ptr_array_new_with_free_func(g_free);
  TR_FOREACH_RECORD (record, self->document) {
    if (!is_waiting(self, record))
      continue;
    g_ptr_array_add(is_planar(self, record) ? unmade : spatial,
                    tr_record_title(self->document, record));
    for (guint i = 0; i < record->n_operands; i++)
      if (anchor_of(self, record, i) != TR_NONE)
        self->is_used[pin_of(self, record, i)] = TRUE;
  }
  g_autofree char *spatial_names = tr_quote_names(spatial);
  g_autofree char *unmade_names = tr_quote_names(unmade);
  if (spatial->len > 0)
    tr_kit_warn(self->shop->kit, _("Parts are flat, so what has points in space is left out: %s."),
                spatial_names);
  if (unmade->len > 0)
    tr_kit_warn(self->shop->kit, _("No part does the work of %s."), unmade_names);
}

/* A point that only marks a line needs no hole, but a base needs one pin to be placed by. */
static void trim_ground(const Reader *self, TrKitBody *body)
{
  for (guint i = body->pins->len; i-- > 0;)
    if (!self->is_used[g_array_index(body->pins, guint, i)] &&
        (body->pins->len > 1 || body->guides->len == 0))
      g_array_remove_index(body->pins, i);
}

static void keep_real_bodies(const Reader *self, GPtrArray *bodies)
{
  trim_ground(self, bodies->pdata[TR_GROUND]);
  if (bodies->len == 1)
    g_ptr_array_set_size(bodies, 0);
  for (guint i = bodies->len; i-- > 0;)
    if (((const TrKitBody *)bodies->pdata[i])->pins->len == 0)
      g_ptr_array_remove_index(bodies, i);
}

void tr_workshop_find_bodies(TrWorkshop *shop)
{
  const TrCompiled *compiled = shop->assembly->compiled;
  g_autofree guint *joined_to = tr_index_map_new(compiled->point_of->len);
  g_autofree guint *pins = tr_index_map_new(compiled->point_of->len);
  g_autofree guint *bodies = tr_index_map_new(compiled->n_ids);
  g_autofree gboolean *is_done = g_new0(gboolean, compiled->n_ids + 1);
  g_autofree gboolean *is_used = g_new0(gboolean, compiled->point_of->len + 1);
  Reader self = {shop, shop->assembly->document, {0}, joined_to, pins, bodies, is_done, is_used};
  make_pins(&self);
  tr_welder_init(&self.welder, shop->kit->pins->len);
  read_stage(&self, BODIES);
  weld(&self);
  read_stage(&self, FITTINGS);
  warn_of_the_rest(&self);
  shop->bodies = tr_welder_finish(&self.welder);
  keep_real_bodies(&self, shop->bodies);
}

guint tr_workshop_far_pin(const TrWorkshop *shop, const TrKitBody *body)
{
  const TrIndices pins = tr_indices_of(body->pins);
  const TrVec3 first = tr_workshop_pin_at(shop, pins.items[0]);
  guint far = pins.items[0];
  for (guint i = 1; i < pins.n; i++)
    if (tr_distance(tr_workshop_pin_at(shop, pins.items[i]), first) >
        tr_distance(tr_workshop_pin_at(shop, far), first))
      far = pins.items[i];
  return far;
}
