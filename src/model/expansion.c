#include "src/model/expansion.h"

#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/model/member.h"
#include "src/model/number.h"
#include "src/model/operands.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const TrKind stand_in = {.keyword = "", .label = ""};

/* A copy that is being made, within those that contain it. */
typedef struct Level {
  const struct Level *outer;
  const TrDocument *library;
  const TrMaster *master;
  const char *part;
  TrSiting siting;
  guint64 start;
  guint depth;
} Level;

typedef struct {
  TrDocument *document;
  TrExpandHow how;
  TrEvaluation *evaluation;
  GHashTable *members; /* by their origins, to their ids plus one */
  GArray *is_live;     /* gboolean, by id */
  guint n_members;
  gboolean has_new_kinds; /* a name has gone to another kind of record */
} Expansion;

TrId tr_document_add_stand_in(TrDocument *document, const char *name, guint line)
{
  TrRecord *record = tr_record_new(&stand_in, NULL, 0);
  record->line = line;
  record->name = g_strdup(name);
  return tr_document_add(document, record);
}

static gboolean is_stand_in(const TrRecord *record)
{
  return record->kind == &stand_in;
}

static guint hash_origin(gconstpointer key)
{
  const TrOrigin *origin = key;
  return (origin->instance * 8191 + origin->copy) * 2654435761U + origin->source;
}

static gboolean same_origin(gconstpointer one, gconstpointer other)
{
  const TrOrigin *a = one;
  const TrOrigin *b = other;
  return a->instance == b->instance && a->copy == b->copy && a->source == b->source;
}

static void keep_alive(Expansion *self, TrId id)
{
  g_array_set_size(self->is_live, MAX(self->is_live->len, id + 1));
  g_array_index(self->is_live, gboolean, id) = TRUE;
}

static gboolean is_alive(const Expansion *self, TrId id)
{
  return id < self->is_live->len && g_array_index(self->is_live, gboolean, id);
}

/* The member that this record of the master became before, or NULL. */
static const TrRecord *find_member(const Expansion *self, const TrCopy *copy,
                                   const TrRecord *source)
{
  const TrOrigin origin = {
      .instance = copy->instance->id, .copy = copy->index, .source = source->id};
  const TrRecord *old = tr_document_get(
      self->document, GPOINTER_TO_UINT(g_hash_table_lookup(self->members, &origin)) - 1);
  return old && !is_alive(self, old->id) && old->kind == source->kind ? old : NULL;
}

static void rename_member(const Expansion *self, const TrRecord *old, const char *prefix,
                          const char *own_name)
{
  g_autofree char *name = g_strconcat(prefix, own_name, NULL);
  if (tr_document_find(self->document, name))
    return;
  TrRecord *renamed = tr_record_copy(old);
  g_free(renamed->name);
  renamed->name = g_steal_pointer(&name);
  tr_document_replace(self->document, renamed);
}

/* Members find each other by name, so all have their new names, however deep they are, before any
 * is made again. Returns whether the copy had any that were out of date. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the members that there are
static gboolean rename_members(const Expansion *self, const TrCopy *copy, const TrDocument *library)
{
  gboolean any = FALSE;
  TR_FOREACH_RECORD (source, copy->master->document) {
    const TrRecord *old = source->name ? find_member(self, copy, source) : NULL;
    if (!old || old->origin.stamp == copy->stamp)
      continue;
    any = TRUE;
    const TrId id = old->id;
    rename_member(self, old, copy->prefix, source->name);
    const TrRecord *part =
        tr_record_is_instance(source)
            ? tr_document_find_part(library, source->values[TR_INSTANCE_PART].text)
            : NULL;
    if (!part || !part->master)
      continue;
    const gboolean is_array = source->values[TR_INSTANCE_COUNT].is_set;
    TrCopy inner = {.instance = tr_document_get(self->document, id), .master = part->master};
    for (gboolean has_more = TRUE; has_more; inner.index++) {
      g_autofree char *prefix = tr_instance_prefix(inner.instance->name, is_array, inner.index);
      inner.prefix = prefix;
      has_more = rename_members(self, &inner, tr_master_library(part->master, library)) && is_array;
    }
  }
  return any;
}

/* Whatever has its name, or else what it was. */
static const TrRecord *find_old(const Expansion *self, const TrCopy *copy, const TrRecord *source)
{
  const TrRecord *old = find_member(self, copy, source);
  if (!source->name || (old && old->origin.stamp == copy->stamp))
    return old;
  g_autofree char *name = g_strconcat(copy->prefix, source->name, NULL);
  const TrRecord *namesake = tr_document_find(self->document, name);
  return namesake ? namesake : old;
}

/* Returns its id, or TR_NONE with an error. */
static TrId make_member(Expansion *self, const TrCopy *copy, const TrRecord *source, GError **error)
{
  const TrRecord *old = find_old(self, copy, source);
  if (old && (is_alive(self, old->id) ||
              !(tr_record_is_member(old) || is_stand_in(old) ||
                (old->kind == source->kind &&
                 tr_kind_flagged_field(old->kind, TR_FIELD_POSE) != TR_NONE)))) {
    tr_fail(error, _("The name “%s” is already used. Rename that record, or this instance."),
            old->name);
    return TR_NONE;
  }
  TrId id = old ? old->id : TR_NONE;
  if (!old || old->origin.stamp != copy->stamp || self->how == TR_EXPAND_ALL) {
    g_autoptr(TrRecord) member = tr_member_new(copy, source, old);
    member->id = id;
    self->has_new_kinds |= old && old->kind != source->kind;
    if (!old)
      id = tr_document_add(self->document, g_steal_pointer(&member));
    else if (old->origin.stamp != copy->stamp || !tr_record_equal(old, member))
      tr_document_replace(self->document, g_steal_pointer(&member));
  }
  keep_alive(self, id);
  return id;
}

static gboolean number_for(Expansion *self, const TrCopy *copy, guint field, double *number,
                           GError **error)
{
  const TrValue *value = &copy->instance->values[field];
  *number = value->is_set ? value->number : *number;
  g_autofree char *formula = value->text ? tr_copy_formula(copy, field) : NULL;
  if (!formula || tr_evaluation_calculate(self->evaluation, formula, number, error))
    return TRUE;
  g_prefix_error(error, "%s: ", copy->instance->kind->fields[field].keyword);
  return FALSE;
}

static TrVec3 port_in_scene(const TrCopy *copy, guint port)
{
  const TrRecord *point = tr_document_get(copy->document, copy->instance->operands[port]);
  return point->kind->provides == TR_SLOT_POINT ? tr_record_position(point) : tr_vec(0, 0, 0);
}

/* Against the siting of what contains it: the first port goes to the first operand, and the second
 * port toward the second. */
static void fit_to_operands(const TrCopy *copy, const TrSiting *outer, double *numbers)
{
  const guint n = copy->instance->n_operands;
  const TrVec3 origin = n > 0 ? tr_siting_unplace(outer, port_in_scene(copy, 0)) : tr_vec(0, 0, 0);
  const TrVec3 wanted =
      n > 1 ? tr_sub(tr_siting_unplace(outer, port_in_scene(copy, 1)), origin) : tr_vec(0, 0, 0);
  const TrSiting mirror = {.is_mirrored =
                               tr_record_number(copy->instance, TR_INSTANCE_MIRROR) != 0};
  const TrVec3 drawn = tr_siting_direction(
      &mirror, tr_sub(tr_master_port(copy->master, 1), tr_master_port(copy->master, 0)));
  for (guint axis = 0; axis < 3; axis++)
    numbers[axis] = tr_component(origin, axis);
  numbers[2] =
      n > 0 && tr_record_is_spatial(tr_document_get(copy->document, copy->instance->operands[0]))
          ? origin.z
          : tr_master_port(copy->master, 0).z;
  numbers[3] = tr_length(wanted) > 0
                   ? tr_number_tidy(tr_angle_about(tr_axis(2), drawn, wanted) / TR_DEGREE, 360)
                   : 0;
}

static gboolean site_copy(Expansion *self, TrCopy *copy, const Level *outer, GError **error)
{
  double numbers[4];
  fit_to_operands(copy, &outer->siting, numbers);
  copy->start = tr_hash(outer->start, &copy->master->pose, sizeof(guint64));
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
    if (!number_for(self, copy, TR_INSTANCE_X + i, &numbers[i], error))
      return FALSE;
    if (copy->instance->values[TR_INSTANCE_X + i].is_set)
      copy->start = tr_hash(copy->start, &numbers[i], sizeof(double));
  }
  const gboolean mirrors = tr_record_number(copy->instance, TR_INSTANCE_MIRROR) != 0;
  copy->start = tr_hash(copy->start, &mirrors, sizeof mirrors);
  copy->siting = (TrSiting){.degrees = outer->siting.degrees +
                                       (outer->siting.is_mirrored ? -numbers[3] : numbers[3]),
                            .is_mirrored = outer->siting.is_mirrored != mirrors};
  copy->siting.shift =
      tr_sub(tr_siting_place(&outer->siting, tr_vec(numbers[0], numbers[1], numbers[2])),
             tr_siting_direction(&copy->siting, tr_master_port(copy->master, 0)));
  return TRUE;
}

static void stamp_copy(TrCopy *copy)
{
  guint64 stamp = tr_record_hash(tr_hash(copy->start, &copy->master->design, sizeof(guint64)),
                                 copy->instance, 0);
  stamp = tr_hash(stamp, copy->prefix, strlen(copy->prefix));
  copy->stamp = tr_hash(stamp, copy->instance->operands, copy->instance->n_operands * sizeof(TrId));
}

static gboolean expand_instance(Expansion *self, TrId id, const Level *outer, GError **error);

/* A port that the instance gives no point for is a member like any other. */
static gboolean is_copied(const TrCopy *copy, const TrRecord *source)
{
  const TrIndices ports = tr_indices_of(copy->master->ports);
  const TrId subject = source->kind->glyph == TR_GLYPH_GROUND ? source->operands[0] : source->id;
  return tr_master_lends(copy->master, source) ||
         tr_indices_contain((TrIndices){ports.items + copy->instance->n_operands,
                                        ports.n - copy->instance->n_operands},
                            subject);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TR_DEEPEST_NESTING
static gboolean expand_copy(Expansion *self, TrCopy *copy, Level level, GError **error)
{
  if (!site_copy(self, copy, level.outer, error))
    return FALSE;
  stamp_copy(copy);
  level.siting = copy->siting;
  level.start = copy->start;
  rename_members(self, copy, level.library);
  g_autoptr(GArray) nested = tr_indices_new();
  TR_FOREACH_RECORD (source, copy->master->document) {
    if (!is_copied(copy, source))
      continue;
    const TrId id = make_member(self, copy, source, error);
    if (id == TR_NONE)
      return FALSE;
    self->n_members++;
    if (tr_record_is_instance(source))
      tr_indices_add(nested, id);
  }
  for (guint i = 0; i < nested->len; i++)
    if (!expand_instance(self, g_array_index(nested, TrId, i), &level, error))
      return FALSE;
  return TRUE;
}

static const TrMaster *find_master(const TrRecord *instance, const Level *outer, GError **error)
{
  const char *name = instance->values[TR_INSTANCE_PART].text;
  const TrRecord *part = name ? tr_document_find_part(outer->library, name) : NULL;
  g_autofree char *typed = tr_excerpt(name ? name : "");
  if (!part || !part->master) {
    tr_fail(error, name ? _("There is no part “%s”.") : _("Say which part it is of, with part=%s."),
            name ? typed : "NAME");
    return NULL;
  }
  for (const Level *level = outer; level; level = level->outer)
    if (level->master == part->master) {
      tr_fail(error, _("The part “%s” contains itself, by way of “%s”."), typed, outer->part);
      return NULL;
    }
  if (outer->depth == TR_DEEPEST_NESTING)
    tr_fail(error, _("Parts can be nested %d deep at most."), TR_DEEPEST_NESTING);
  else if (instance->n_operands > part->master->ports->len)
    tr_fail(error, _("It is given %u points, but the ports of “%s” number %u."),
            instance->n_operands, typed, part->master->ports->len);
  else
    return part->master;
  return NULL;
}

static gboolean is_parameter(const TrRecord *record)
{
  return record && record->name && record->kind->provides == TR_SLOT_NUMBER &&
         !tr_record_is_member(record);
}

/* Gives it a field for each parameter of its master, as far as they go. */
static gboolean list_parameters(TrRecord *instance, const TrMaster *master, GError **error)
{
  for (guint i = TR_INSTANCE_OVERRIDE; i < instance->kind->n_fields; i++) {
    TrValue *value = &instance->values[i];
    if (!value->key || is_parameter(tr_document_find(master->document, value->key)))
      continue;
    TrGuess guess = {.typed = value->key};
    TR_FOREACH_RECORD (record, master->document)
      if (is_parameter(record))
        tr_guess_offer(&guess, record->name);
    g_autofree char *typed = tr_excerpt(value->key);
    if (value->is_set)
      return tr_fail_with_guess(
          error, &guess, _("Add it to the part, or leave it out here."),
          _("“%s” is neither a field of an instance nor a parameter of its part."), typed);
    value->key = NULL;
  }
  TR_FOREACH_RECORD (record, master->document)
    if (is_parameter(record))
      tr_instance_override(instance, record->name);
  return TRUE;
}

/* Its grounds must not wander when its ports move, so its place is written down. */
static void anchor(const TrCopy *copy, TrRecord *instance)
{
  double numbers[4];
  fit_to_operands(copy, &(TrSiting){0}, numbers);
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
    const gboolean is_needed =
        TR_INSTANCE_X + i == TR_INSTANCE_Z
            ? instance->n_operands > 0 &&
                  tr_record_is_spatial(tr_document_get(copy->document, instance->operands[0]))
            : instance->n_operands > (TR_INSTANCE_X + i == TR_INSTANCE_ANGLE);
    if (is_needed && !instance->values[TR_INSTANCE_X + i].is_set)
      tr_record_set_number(instance, TR_INSTANCE_X + i, numbers[i]);
  }
}

static gboolean has_members(const Expansion *self, const TrCopy *copy)
{
  TR_FOREACH_RECORD (source, copy->master->document)
    if (find_member(self, copy, source))
      return TRUE;
  return FALSE;
}

static guint count_present(const Expansion *self, TrCopy copy)
{
  copy.index = 0;
  while (has_members(self, &copy))
    copy.index++;
  return copy.index;
}

static gboolean count_copies(Expansion *self, const TrCopy *copy, guint *count, GError **error)
{
  /* Playing takes each frame to have the records of the scene, whatever keys or the time say. */
  if (tr_document_is_frame(self->document) &&
      tr_record_has_formula(copy->instance, TR_INSTANCE_COUNT)) {
    *count = count_present(self, *copy);
    return TRUE;
  }
  double number = 1;
  if (!number_for(self, copy, TR_INSTANCE_COUNT, &number, error))
    return FALSE;
  if (number < 0)
    return tr_fail(error, _("count must be 0 or more, but is %s."),
                   tr_number_rounded(number, 6).text);
  number = floor(number + 1e-9);
  if (number * MAX(copy->master->size, 1) + self->n_members > TR_MOST_MEMBERS)
    return tr_fail(error,
                   _("The instances would have more than %d records in all. Take a smaller count."),
                   TR_MOST_MEMBERS);
  *count = (guint)number;
  return TRUE;
}

static gboolean same_keys(const TrRecord *one, const TrRecord *other)
{
  for (guint i = TR_INSTANCE_OVERRIDE; i < one->kind->n_fields; i++)
    if (one->values[i].key != other->values[i].key)
      return FALSE;
  return TRUE;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TR_DEEPEST_NESTING
static gboolean expand_instance(Expansion *self, TrId id, const Level *outer, GError **error)
{
  g_autoptr(TrRecord) instance = tr_record_copy(tr_document_get(self->document, id));
  TrCopy copy = {.document = self->document,
                 .instance = instance,
                 .master = find_master(instance, outer, error)};
  guint count = 0;
  if (!copy.master || !list_parameters(instance, copy.master, error) ||
      !count_copies(self, &copy, &count, error))
    return FALSE;
  if (!instance->name)
    return tr_fail(error, _("An instance needs a name, which its members’ names start with."));
  if (copy.master->is_anchored && outer->depth == 0)
    anchor(&copy, instance);
  if (outer->depth == 0 && !(tr_record_equal(instance, tr_document_get(self->document, id)) &&
                             same_keys(instance, tr_document_get(self->document, id))))
    tr_document_replace(self->document, tr_record_copy(instance));
  const Level level = {.outer = outer,
                       .library = tr_master_library(copy.master, outer->library),
                       .master = copy.master,
                       .part = instance->values[TR_INSTANCE_PART].text,
                       .depth = outer->depth + 1};
  for (; copy.index < count; copy.index++) {
    g_autofree char *prefix =
        tr_instance_prefix(instance->name, instance->values[TR_INSTANCE_COUNT].is_set, copy.index);
    copy.prefix = prefix;
    if (strlen(prefix) > TR_LONGEST_NAME)
      return tr_fail(error,
                     _("Its members’ names would be too long. Give the instances shorter ones."));
    if (!expand_copy(self, &copy, level, error))
      return FALSE;
  }
  return TRUE;
}

/* Takes away the members that are no longer made, and all that hangs on them. */
static gboolean sweep_up(const Expansion *self, TrId *culprit, GError **error)
{
  g_autoptr(GArray) dead = tr_indices_new();
  TR_FOREACH_RECORD (record, self->document)
    if ((tr_record_is_member(record) || (is_stand_in(record) && record->line == 0)) &&
        !is_alive(self, record->id))
      tr_indices_add(dead, record->id);
  tr_document_remove(self->document, tr_indices_of(dead));
  TR_FOREACH_RECORD (record, self->document) {
    *culprit = record->id;
    if (is_stand_in(record))
      return tr_fail(error, _("Nothing is named “%s”, and no instance has such a member."),
                     record->name);
  }
  TR_FOREACH_RECORD (record, self->document) {
    *culprit = record->id;
    if (self->has_new_kinds && !tr_record_check_operands(self->document, record, error))
      return FALSE;
  }
  return TRUE;
}

gboolean tr_document_expand(TrDocument *document, TrExpandHow how, TrId *culprit, GError **error)
{
  g_autoptr(GArray) instances = tr_indices_new();
  g_autoptr(GHashTable) members = g_hash_table_new_full(hash_origin, same_origin, g_free, NULL);
  TR_FOREACH_RECORD (record, document)
    if (tr_record_is_member(record))
      g_hash_table_insert(members, g_memdup2(&record->origin, sizeof(TrOrigin)),
                          GUINT_TO_POINTER(record->id + 1));
    else if (tr_record_is_instance(record))
      tr_indices_add(instances, record->id);
  if (instances->len + g_hash_table_size(members) == 0)
    return TRUE;
  g_autoptr(GArray) is_live = g_array_new(FALSE, TRUE, sizeof(gboolean));
  g_autoptr(TrEvaluation) evaluation = tr_evaluation_new(document);
  Expansion self = {.document = document,
                    .how = how,
                    .evaluation = evaluation,
                    .members = members,
                    .is_live = is_live};
  const Level scene = {.library = document, .start = TR_EMPTY_HASH};
  for (guint i = 0; i < instances->len; i++) {
    *culprit = g_array_index(instances, TrId, i);
    if (!expand_instance(&self, *culprit, &scene, error))
      return FALSE;
  }
  return sweep_up(&self, culprit, error);
}
