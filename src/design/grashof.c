#include "src/design/grashof.h"

#include <glib/gi18n-lib.h>

const TrChoice *tr_grashof_class(const double *lengths)
{
  static const TrChoice by_shortest[] = {
      [TR_LINK_GROUND] = {"double-crank", N_("Grashof double-crank")},
      [TR_LINK_INPUT] = {"crank-rocker", N_("Grashof crank-rocker")},
      [TR_LINK_COUPLER] = {"double-rocker", N_("Grashof double-rocker")},
      [TR_LINK_OUTPUT] = {"rocker-crank", N_("Grashof rocker-crank")}};
  static const TrChoice change_point = {"change-point", N_("Change-point: it can lie flat")};
  static const TrChoice triple_rocker = {"triple-rocker", N_("Non-Grashof triple-rocker")};
  guint shortest = 0;
  double longest = 0;
  double sum = 0;
  for (guint i = 0; i < TR_N_LINKS; i++) {
    shortest = lengths[i] < lengths[shortest] ? i : shortest;
    longest = fmax(longest, lengths[i]);
    sum += lengths[i];
  }
  const double spare = sum - 2 * (lengths[shortest] + longest);
  if (fabs(spare) <= 1e-9 * sum)
    return &change_point;
  return spare < 0 ? &triple_rocker : &by_shortest[shortest];
}
