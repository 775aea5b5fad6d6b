/* Finds how little of the pose of its instances a file can have. The only sure test is to write it,
 * open it and look, so this does that, adding a few members each time. */
#include "src/assembly/assembly.h"
#include "src/formats/scene.h"
#include "src/model/master.h"

/* A flipped joint moves all that hangs from it, so at first each copy gets one point a round. */
enum { SPARING_ROUNDS = 3, MOST_ROUNDS = 6 };

#define SAME_POSE 1e-7

static void settle(TrDocument *document)
{
  g_autoptr(TrAssembly) assembly = tr_assembly_new(document);
  tr_assembly_solve(assembly);
  tr_assembly_store(assembly, TR_STORE_KEEP_FORMULAS);
}

static TrVec3 pose_in(const TrRecord *record, guint field)
{
  return tr_record_vector(record, field, tr_vec(tr_record_number(record, field), 0, 0));
}

static gboolean same_pose(const TrRecord *wanted, const TrRecord *got, double size)
{
  for (guint i = 0; got && i < wanted->kind->n_fields; i++) {
    const TrField *field = &wanted->kind->fields[i];
    const double scale = field->unit == TR_UNIT_LENGTH ? size : 1 + tr_length(pose_in(wanted, i));
    if (field->flags & TR_FIELD_POSE &&
        tr_distance(pose_in(wanted, i), pose_in(got, i)) > SAME_POSE * scale)
      return FALSE;
  }
  return got != NULL;
}

/* Of one copy, which its pose is judged against. */
static double size_of(const TrDocument *document, const TrRecord *record)
{
  const TrRecord *root = tr_record_root(document, record);
  const TrRecord *part = tr_record_is_instance(root)
                             ? tr_document_find_part(document, root->values[TR_INSTANCE_PART].text)
                             : NULL;
  return part ? part->master->extent : 0;
}

typedef struct {
  const TrDocument *wanted;
  gboolean *posed;
  guint round;
  gboolean is_right, has_more;
} Trial;

/* Drivers and joints go first, since the points follow from them. */
static void add_differing(Trial *trial, const TrDocument *got, gboolean points)
{
  TrOrigin last = {.instance = TR_NONE};
  TR_FOREACH_RECORD (record, trial->wanted) {
    if (!tr_member_has_pose(record) || (record->kind->provides == TR_SLOT_POINT) != points)
      continue;
    const gboolean is_member = tr_record_is_member(record);
    if (same_pose(record, tr_document_find(got, record->name),
                  is_member ? size_of(trial->wanted, record) : 1 + tr_length(pose_in(record, 0))))
      continue;
    trial->is_right = FALSE;
    const gboolean waits = points && trial->round < SPARING_ROUNDS &&
                           last.instance == record->origin.instance &&
                           last.copy == record->origin.copy;
    if (!is_member || waits || trial->posed[record->id])
      continue;
    trial->has_more = trial->posed[record->id] = TRUE;
    last = record->origin;
  }
}

static gboolean has_members(const TrDocument *document)
{
  TR_FOREACH_RECORD (record, document)
    if (tr_record_is_member(record))
      return TRUE;
  return FALSE;
}

gboolean *tr_scene_choose_posed(const TrDocument *document)
{
  if (!has_members(document))
    return NULL;
  g_autoptr(TrDocument) wanted = tr_document_copy(document, FALSE);
  g_autofree gboolean *posed = g_new0(gboolean, tr_document_n_ids(document) + 1);
  settle(wanted);
  for (guint round = 0; round < MOST_ROUNDS; round++) {
    g_autofree char *text = tr_scene_write_posed(document, posed, NULL);
    g_autoptr(TrDocument) got = tr_scene_read_in(text, "", tr_document_folder(document), NULL);
    if (!got)
      break;
    settle(got);
    Trial trial = {wanted, posed, round, TRUE, FALSE};
    add_differing(&trial, got, FALSE);
    if (!trial.has_more || round > 0)
      add_differing(&trial, got, TRUE);
    if (trial.is_right)
      return g_steal_pointer(&posed);
    if (!trial.has_more)
      break;
  }
  return NULL;
}
