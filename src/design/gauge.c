/* Which records have which readings, and in what units. */
#include "src/design/gauge.h"

#include "solvers/plan.h"
#include "src/design/pin.h"
#include "src/kinds/kinds.h"
#include "src/model/names.h"

typedef struct {
  const TrAssembly *assembly;
  const TrRecord *record;
  const TrDriver *lead;
  const char *length; /* the scene's unit */
} Subject;

static gboolean is_angular(const TrSystem *system, guint constraint)
{
  return system->constraints[constraint].relation->quantity == TR_QUANTITY_ANGLE;
}

/* A joint that the plan places from two links, or from a link and a rail. */
static gboolean find_dyad(TrGauge *self, const TrSystem *system)
{
  const guint island = system->anchor_island[self->anchors[0]];
  for (guint i = 0; island != TR_NONE && i < system->islands[island].n_steps; i++) {
    const TrStep *step = &system->steps[system->islands[island].first_step + i];
    if ((step->type != TR_STEP_DYAD && step->type != TR_STEP_SLIDE) ||
        step->target != self->anchors[0])
      continue;
    self->n_anchors = step->type == TR_STEP_DYAD ? 3 : 4;
    for (guint k = 1; k < self->n_anchors; k++)
      self->anchors[k] = step->from[k - 1];
    return TRUE;
  }
  return FALSE;
}

/* What comes out for each unit that the driver puts in. */
static char *advantage_unit(TrGauge *self, const Subject *subject)
{
  if (!subject->lead)
    return NULL;
  self->constraint = subject->lead->constraint;
  const gboolean from_torque = is_angular(subject->assembly->state->system, self->constraint);
  if (self->n_anchors == 1)
    return g_strdup(from_torque ? "N per N m" : "N per N");
  return g_strdup(from_torque ? "N m per N m" : "N m per N");
}

/* These return the unit, or NULL if there is no such reading. */
static char *fit_to_point(TrGauge *self, const Subject *subject)
{
  const TrSystem *system = subject->assembly->state->system;
  const TrReadingType reading = self->reading;
  const gboolean is_grounded = system->anchor_pin[self->anchors[0]] != TR_NONE;
  if ((reading == TR_READING_Z || reading == TR_READING_VZ || reading == TR_READING_AZ ||
       reading == TR_READING_RZ) &&
      !tr_record_is_spatial(subject->record))
    return NULL;
  if (reading <= TR_READING_Z)
    return g_strdup(subject->length);
  if (reading <= TR_READING_AZ)
    return g_strconcat(subject->length, reading <= TR_READING_VZ ? "/s" : "/s^2", NULL);
  if (reading == TR_READING_TRANSMISSION)
    return find_dyad(self, system) ? g_strdup("deg") : NULL;
  if (reading == TR_READING_ADVANTAGE)
    return is_grounded ? NULL : advantage_unit(self, subject);
  if (reading == TR_READING_FORCE || (reading >= TR_READING_RX && is_grounded))
    self->shares = tr_pin_shares_new(subject->assembly, self->anchors[0]);
  return self->shares ? g_strdup("N") : NULL;
}

static guint first_constraint(const TrGauge *self, const TrSystem *system)
{
  const TrIndices on = tr_lists_get(&system->anchor_constraints, self->anchors[0]);
  for (guint i = 0; i < on.n; i++)
    if (system->constraints[on.items[i]].owner == self->record)
      return on.items[i];
  return TR_NONE;
}

static gboolean find_tension(TrGauge *self, const Subject *subject)
{
  const TrSystem *system = subject->assembly->state->system;
  const GArray *forces = subject->assembly->compiled->loading.forces;
  for (guint i = 0; subject->record->kind->glyph == TR_GLYPH_SPRING && i < forces->len; i++)
    if (g_array_index(forces, TrForce, i).owner == self->record)
      self->force = i;
  return self->force != TR_NONE ||
         (self->constraint != TR_NONE &&
          system->constraints[self->constraint].relation == &tr_relation_distance &&
          system->constraints[self->constraint].bone == TR_NONE &&
          subject->record->n_operands == 2);
}

static char *fit_to_constraint(TrGauge *self, const Subject *subject)
{
  const TrSystem *system = subject->assembly->state->system;
  self->constraint = first_constraint(self, system);
  if (self->reading == TR_READING_TENSION)
    return find_tension(self, subject) ? g_strdup("N") : NULL;
  if (self->constraint == TR_NONE)
    return NULL;
  const TrConstraint *constraint = &system->constraints[self->constraint];
  const gboolean is_driver = constraint->role == TR_ROLE_DRIVER;
  const gboolean reacts =
      !is_driver && constraint->n_rows == 1 && !tr_kind_fills(subject->record->kind, TR_SLOT_BODY);
  if (self->reading == TR_READING_EFFORT ? !is_driver : !reacts)
    return NULL;
  return g_strdup(is_angular(system, self->constraint) ? "N m" : "N");
}

static char *fit_to_link(TrGauge *self, const Subject *subject)
{
  switch (self->reading) {
  case TR_READING_ANGLE:
    return g_strdup("deg");
  case TR_READING_OMEGA:
    return g_strdup("deg/s");
  case TR_READING_ALPHA:
    return g_strdup("deg/s^2");
  case TR_READING_LENGTH:
    return g_strdup(subject->length);
  case TR_READING_ADVANTAGE:
    return advantage_unit(self, subject);
  default:
    return NULL;
  }
}

static char *fit(TrGauge *self, const Subject *subject)
{
  const TrRecord *record = subject->record;
  if (record->kind->provides == TR_SLOT_POINT) {
    self->anchors[self->n_anchors++] = tr_assembly_anchor(subject->assembly, record->id);
    return fit_to_point(self, subject);
  }
  for (guint i = 0;
       i < MIN(record->n_operands, 2) && tr_kind_operand_type(record->kind, i) == TR_SLOT_POINT;
       i++)
    self->anchors[self->n_anchors++] = tr_assembly_anchor(subject->assembly, record->operands[i]);
  if (self->n_anchors == 0)
    return NULL;
  if (self->reading >= TR_READING_EFFORT && self->reading <= TR_READING_REACTION)
    return fit_to_constraint(self, subject);
  const gboolean is_link =
      record->kind->slots[0] == TR_SLOT_SEGMENT || tr_kind_fills(record->kind, TR_SLOT_BODY);
  return is_link && self->n_anchors == 2 && record->kind->slots[1] == TR_SLOT_NONE
             ? fit_to_link(self, subject)
             : NULL;
}

static TrDepth depth_of(TrReadingType reading)
{
  if (reading >= TR_READING_EFFORT)
    return TR_DEPTH_FORCES;
  return reading <= TR_READING_Z || reading == TR_READING_ANGLE || reading == TR_READING_LENGTH ||
                 reading == TR_READING_TRANSMISSION
             ? TR_DEPTH_POSE
             : TR_DEPTH_RATES;
}

TrGauge *tr_gauge_new(const TrAssembly *assembly, const TrRecord *record, TrReadingType reading,
                      const TrDriver *lead)
{
  g_autoptr(TrGauge) self = g_new(TrGauge, 1);
  *self = (TrGauge){.reading = reading,
                    .record = record->id,
                    .depth = depth_of(reading),
                    .constraint = TR_NONE,
                    .force = TR_NONE};
  self->unit = fit(self, &(Subject){assembly, record, lead, tr_scene_unit(assembly->document)});
  if (!self->unit)
    return NULL;
  self->name = tr_record_reference(record);
  self->title = tr_record_title(assembly->document, record);
  return g_steal_pointer(&self);
}

void tr_gauge_free(TrGauge *self)
{
  g_free(self->name);
  g_free(self->title);
  g_free(self->unit);
  g_clear_pointer(&self->shares, g_array_unref);
  g_free(self);
}

gboolean tr_gauges_add(GPtrArray *gauges, const TrAssembly *assembly, const TrRecord *record,
                       TrReadingType reading, const TrDriver *lead)
{
  TrGauge *gauge = tr_gauge_new(assembly, record, reading, lead);
  if (gauge)
    g_ptr_array_add(gauges, gauge);
  return gauge != NULL;
}

TrDepth tr_gauges_depth(const GPtrArray *gauges)
{
  TrDepth depth = TR_DEPTH_POSE;
  for (guint i = 0; i < gauges->len; i++)
    depth = MAX(depth, ((const TrGauge *)gauges->pdata[i])->depth);
  return depth;
}

TrReadingType tr_reading_named(const char *keyword)
{
  TrReadingType reading = 0;
  while (reading < TR_N_READINGS && g_ascii_strcasecmp(keyword, tr_readings[reading].keyword) != 0)
    reading++;
  return reading;
}

char *tr_readings_of(const TrAssembly *assembly, const TrRecord *record, const TrDriver *lead)
{
  GString *known = g_string_new(NULL);
  for (TrReadingType reading = 0; reading < TR_N_READINGS; reading++) {
    g_autoptr(TrGauge) gauge = tr_gauge_new(assembly, record, reading, lead);
    if (gauge)
      g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "",
                             tr_readings[reading].keyword);
  }
  return g_string_free(known, FALSE);
}
