/* Each constraint puts P where geometry says. */
#include "tests/support.h"

#define FRAME "O: point 0 0; X: point 10 0; U: point 0 5; fix O; fix X; fix U;"

static void test_places(void)
{
  const struct {
    const char *records;
    TrVec3 want;
  } cases[] = {
      {"P: point 1 1; fix P x=7", {7, 1, 0}},
      {"P: point 1 1; join P U", {0, 5, 0}},
      {"P: point 1 1; midpoint P X U", {5, 2.5, 0}},
      {"P: point 1 1; horizontal P U; vertical P X", {10, 5, 0}},
      {"P: point 9 4; parallel U P X O; perpendicular X P O X", {10, 5, 0}},
      {"P: point 1 9; angle O X O P value=90; equal O U O P ratio=3", {0, 15, 0}},
      {"P: point 3 -2; slider P O X offset=-3; bar O P length=5", {4, -3, 0}},
      {"P: point 1 1; plate O X P shape=(0, 0, 0, 10, -2, 3)", {3, 2, 0}},
      {"P: point 1 1; mirror U P O X", {0, -5, 0}},
      {"P: point 4 4; c: circle O U; on P c; slider P O X offset=3", {4, 3, 0}},
      {"P: point 4 4; arc O U P; slider P O X offset=3", {4, 3, 0}},
      {"P: point 0 7; c: circle O U; tangent X P c; vertical O P", {0, 10 / sqrt(3), 0}},
      {"P: point 4 6; c: circle O U; tangent U P c; vertical X P", {10, 5, 0}},
      {"P: point 10 4; c: circle O U; d: circle X P; touch c d; vertical X P", {10, 5, 0}},
      {"P: point 10 13; c: circle O U; d: circle X P; touch c d; vertical X P", {10, 15, 0}},
      {"P: point 1 1; bar O P length=9 mode=off; bar X P length=2 mode=measure", {1, 1, 0}},
      {"P: point 3 1 1; slider P O X; bar U P length=13", {12, 0, 0}},
      {"P: point 1 1 1; plate O X U P shape=(0,0,0, 10,0,0, 0,5,0, 1,2,3)", {1, 2, 3}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = rig_new(FRAME "%s", cases[i].records);
    g_test_message("%s", cases[i].records);
    g_assert_true(tr_state_holds(rig->state));
    assert_near(rig_at(rig, "P"), cases[i].want, 1e-8);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/meaning/places", test_places);
  return g_test_run();
}
