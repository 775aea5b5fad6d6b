#include "src/editor/typing.h"

static void test_commas(void)
{
  static const struct {
    const char *typed, *meant;
  } cases[] = {
      {"12,5", "12.5"},
      {"-0,25*throw + 1,5e2", "-0.25*throw + 1.5e2"},
      {"12.5", "12.5"},
      {"sin(22,5)", "sin(22.5)"},
      {"max(1,5)", "max(1,5)"},
      {"MAX(2*3,4) + 0,5", "MAX(2*3,4) + 0.5"},
      {"max(1,5, 2)", "max(1.5, 2)"},
      {"min(x1,2)", "min(x1,2)"},
      {"min(abs(1,5),2)", "min(abs(1.5),2)"},
      {"1,2,3", "1,2,3"},
      {"0,0.5,1", "0,0.5,1"},
      {"(0, 0,5, 1)", "(0, 0.5, 1)"},
      {"0 0,5 1,5", "0 0.5 1.5"},
      {"3,", "3,"},
      {"))", "))"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *meant = tr_commas_to_points(cases[i].typed);
    g_assert_cmpstr(meant, ==, cases[i].meant);
  }
}

static void test_other_locales(void)
{
  g_autofree char *meant = tr_typed_numbers("1,500");
  g_assert_cmpstr(meant, ==, "1,500");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/typing/commas", test_commas);
  g_test_add_func("/typing/other-locales", test_other_locales);
  return g_test_run();
}
