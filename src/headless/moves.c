#include "src/headless/moves.h"

#include "solvers/drag.h"
#include "src/assembly/edit.h"
#include "src/assembly/take-pose.h"
#include "src/kinds/kinds.h"
#include "src/kinds/pose.h"

#include <glib/gi18n-lib.h>

gboolean tr_subject_set(const TrSubject *subject, TrId record, guint field, const char *text,
                        GError **error)
{
  TrDocument *document = subject->document;
  TrEdit edit = {.record = record, .field = field, .text = text, .at_limit = TR_AT_LIMIT_STOP};
  tr_assembly_store(subject->assembly, TR_STORE_KEEP_FORMULAS);
  tr_document_begin(document);
  const gboolean is_valid = tr_assembly_edit(subject->assembly, &edit, error);
  if (!is_valid)
    tr_document_revert(document);
  /* Nothing is ever undone, so the history stays one step long. */
  tr_document_amend(document);
  if (!is_valid)
    return tr_blame_request(error);
  if (edit.outcome == TR_MOVE_ARRIVED)
    return TRUE;
  const double reached = tr_record_number(tr_document_get(document, record), field);
  g_autofree char *limit = tr_describe_limit(document, record, field, reached);
  return tr_fail_as(TR_ERROR_CANNOT_HOLD, error, "%s", limit);
}

void tr_subject_drag(const TrSubject *subject, guint anchor, TrVec3 goal)
{
  tr_drag(subject->assembly->state, anchor, goal);
  tr_assembly_store(subject->assembly, TR_STORE_DRAGGED);
}

gboolean tr_subject_flip(const TrSubject *subject, const char *point, GError **error)
{
  const guint anchor = tr_subject_require_point(subject, point, error);
  return anchor != TR_NONE &&
         (tr_flip(subject->assembly->state, anchor) ||
          tr_fail_as(TR_ERROR_CANNOT_HOLD, error, _("%s has no other assembly here."), point));
}

gboolean tr_subject_take_pose(const TrSubject *subject, const char *name, GError **error)
{
  const TrRecord *pose = tr_subject_require(subject, name, error);
  if (!pose)
    return FALSE;
  if (pose->kind != &tr_kind_pose)
    return tr_fail_as(TR_ERROR_USAGE, error, _("“%s” is not a pose."), name);
  tr_assembly_store(subject->assembly, TR_STORE_KEEP_FORMULAS);
  tr_pose_apply(subject->document, pose);
  tr_assembly_follow_joints(subject->assembly);
  tr_assembly_rebuild(subject->assembly);
  tr_assembly_solve(subject->assembly);
  return TRUE;
}
