#include "solvers/sweeps.h"

#include "solvers/loads.h"

#include <glib/gi18n-lib.h>

enum { MOST_SWEEPS = 20000, MOST_VISITS = 2000000, MOST_SWEEPS_IN_VAIN = 20 };

double tr_sweep_until_settled(TrStance *stance, double precision, void (*sweep)(TrStance *))
{
  const guint sweeps = MIN(MOST_SWEEPS, MOST_VISITS / (stance->rig->n_links + 1));
  double least = tr_stance_evaluate(stance);
  guint in_vain = 0;
  tr_stance_keep(stance, TR_KEPT_STEP);
  for (guint i = 0; i < sweeps && least > precision * precision && in_vain < MOST_SWEEPS_IN_VAIN &&
                    !tr_state_interrupted(stance->state);
       i++) {
    sweep(stance);
    tr_stance_place(stance);
    tr_stance_note_iterate(stance);
    const double cost = tr_stance_evaluate(stance);
    in_vain = cost < least * (1 - 1e-12) ? 0 : in_vain + 1;
    if (in_vain == 0) {
      least = cost;
      tr_stance_keep(stance, TR_KEPT_STEP);
    }
  }
  if (in_vain > 0) {
    tr_stance_recall(stance, TR_KEPT_STEP);
    tr_stance_note_iterate(stance);
  }
  return least;
}

const char *tr_sweeps_objection(const TrSystem *system)
{
  if (system->n_bones == 0)
    return _("it only turns bones, and the scene has none");
  for (guint i = 0; i < system->n_goals; i++)
    if (system->goals[i].type != TR_GOAL_REACH)
      return _("it can reach for a place, but can neither aim nor orient a bone");
  for (guint i = 0; i < system->n_islands; i++) {
    const TrRig *rig = tr_island_rig(system, i);
    if (rig && rig->n_hard_rows > 0)
      return _("it cannot keep a loop, a second pin or a constraint on a bone");
    for (guint k = 0; rig && k < rig->n_goals; k++)
      if (system->rigs->carrier[system->goals[rig->goals[k]].anchor] == TR_NONE)
        return _("it only turns bones, and a goal is on a point that no bone moves");
  }
  return NULL;
}
