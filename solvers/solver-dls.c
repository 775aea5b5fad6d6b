/* Damped least squares in joint coordinates, straight from the drawing to the goals. */
#include "solvers/descend.h"
#include "solvers/dls.h"
#include "solvers/posing.h"
#include "solvers/solver.h"

#include <glib/gi18n-lib.h>

static gboolean descend(TrState *state, guint island)
{
  return tr_descend(state, island, state->system->islands[island].whole, TR_ROWS_ALL);
}

static void settle(TrState *state, guint island)
{
  if (!tr_assemble_joints(state, island))
    tr_settle_with_shake(state, island, descend);
}

const TrSolver tr_solver_dls = {
    .keyword = "dls",
    .label = N_("Damped least squares"),
    .help = N_("Turns all joints at once, each by as little as brings the goals nearer"),
    .settle = settle,
    .search = tr_dls,
};
