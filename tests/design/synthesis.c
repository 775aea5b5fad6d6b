/* Every candidate is saved, read again and run on the real solver, and judged by what it
 * does there. */
#include "src/design/synthesis.h"

#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "tests/design/problems.h"
#include "tests/support.h"

enum { STEPS = 1440 };

static const TrCandidate *candidate_at(const GArray *candidates, guint rank)
{
  g_assert_cmpuint(rank, <, candidates->len);
  return &g_array_index(candidates, TrCandidate, rank);
}

static Rig *rig_of(const TrCandidate *candidate)
{
  g_autoptr(TrDocument) scene = tr_document_new();
  tr_candidate_build(candidate, scene);
  g_autofree char *text = tr_scene_write(scene);
  return rig_new("%s", strchr(text, '\n') + 1);
}

static double acute_angle(TrVec3 a, TrVec3 b)
{
  const double degrees = tr_angle_between(a, b) / TR_DEGREE;
  return fmin(degrees, 180 - degrees);
}

static TrVec3 between(const Rig *rig, const char *from, const char *to)
{
  return tr_sub(rig_at(rig, to), rig_at(rig, from));
}

static double transmission(const Rig *rig, TrSynthType type)
{
  if (type == TR_SYNTH_SLIDER_CRANK)
    return 90 - acute_angle(between(rig, "A", "B"), between(rig, "G", "H"));
  const double first = acute_angle(between(rig, "A", "B"), between(rig, "G", "B"));
  return type == TR_SYNTH_FOUR_BAR
             ? first
             : fmin(first, acute_angle(between(rig, "C", "D"), between(rig, "H", "D")));
}

static void check_lengths(const Rig *rig, const TrBrief *brief, double longest)
{
  TR_FOREACH_RECORD (body, rig->document)
    for (guint i = 0; (body->kind == &tr_kind_bar || body->kind == &tr_kind_plate) &&
                      i < MIN(body->n_operands, 3);
         i++)
      for (guint k = 0; k < i; k++)
        assert_near(tr_record_position(tr_document_get(rig->document, body->operands[i])),
                    tr_record_position(tr_document_get(rig->document, body->operands[k])), longest);
  if (brief->type != TR_SYNTH_SLIDER_CRANK)
    assert_near(rig_at(rig, "O"), rig_at(rig, "G"), longest);
}

static void check_above(const Rig *rig, const TrTargets *targets)
{
  TR_FOREACH_RECORD (point, rig->document)
    for (guint i = 0; point->kind == &tr_kind_point && !g_str_equal(point->name, "P") &&
                      i < targets->points->len;
         i++)
      g_assert_cmpfloat(rig_at(rig, point->name).y, >, tr_targets_point(targets, i)->at.y);
}

/* The pen's places through a whole turn of the motor, the way that it plays. */
static TrVec3 *run_round(Rig *rig, const TrTargets *targets, const TrBrief *brief)
{
  TrVec3 *path = g_new(TrVec3, STEPS + 1);
  const TrDriver *driver = tr_assembly_driver(rig->assembly, rig_id(rig, "drive"));
  const guint angle = tr_driver_value(driver, rig->state);
  const double start = rig->state->values[angle];
  for (guint i = 0; i <= STEPS; i++) {
    const double turn = copysign(2 * G_PI * i / STEPS, driver->speed);
    g_assert_cmpint(tr_move_value(rig->state, angle, start + turn).outcome, ==, TR_MOVE_ARRIVED);
    g_assert_cmpfloat(transmission(rig, brief->type), >=, brief->transmission);
    if (brief->is_above && i % 16 == 0)
      check_above(rig, targets);
    path[i] = rig_at(rig, "P");
  }
  assert_near(path[0], path[STEPS], 1e-6 * tr_targets_size(targets));
  return path;
}

/* The least sum of squared distances with the targets met in order, by dynamic programming. */
static double squares_in_order(const TrVec3 *path, const TrTargets *targets)
{
  g_autofree double *least = g_new0(double, STEPS);
  for (guint i = 0; i < targets->points->len; i++)
    for (guint k = 0; k < STEPS; k++) {
      const double distance =
          tr_distance_to_segment(tr_targets_point(targets, i)->at, path[k], path[k + 1]);
      least[k] = fmin(k > 0 ? least[k - 1] : INFINITY, least[k] + distance * distance);
    }
  return least[STEPS - 1];
}

static double squares_on_time(const TrVec3 *path, const TrTargets *targets)
{
  double squares = 0;
  for (guint i = 0; i < targets->points->len; i++) {
    const TrTargetPoint *point = tr_targets_point(targets, i);
    squares += pow(tr_distance(path[lround(point->angle / 360 * STEPS)], point->at), 2);
  }
  return squares;
}

/* Checks all that is promised of every candidate. */
static GArray *synthesise(const TrTargets *targets, TrBrief brief)
{
  GArray *candidates = tr_synthesise(targets, &brief, NULL, NULL);
  const double slack = 1e-4 * tr_targets_size(targets) * sqrt(targets->points->len);
  for (guint rank = 0; rank < candidates->len; rank++) {
    const TrCandidate *candidate = candidate_at(candidates, rank);
    g_autoptr(Rig) rig = rig_of(candidate);
    check_lengths(rig, &brief, brief.longest > 0 ? brief.longest : tr_usual_longest(targets));
    g_autofree TrVec3 *path = run_round(rig, targets, &brief);
    const double squares = (targets->is_timed ? squares_on_time : squares_in_order)(path, targets);
    g_assert_cmpfloat(sqrt(squares), <=, sqrt(candidate->squares) + slack);
    for (guint better = 0; better < rank; better++) {
      g_assert_cmpfloat(candidate_at(candidates, better)->score, <=, candidate->score);
      g_assert_false(tr_candidates_are_alike(candidate_at(candidates, better), candidate));
    }
  }
  return candidates;
}

static void test_standard_loop(void)
{
  g_autoptr(TrTargets) targets = standard_loop();
  g_autoptr(GArray) candidates = synthesise(targets, (TrBrief){.longest = 50});
  g_assert_cmpfloat(candidate_at(candidates, 0)->squares, <=, 9.1e-3);
  g_assert_cmpuint(candidates->len, >=, 3);
}

static void test_scale_place_and_order(void)
{
  static const double scales[] = {1e-3, -1e4};
  for (guint i = 0; i < G_N_ELEMENTS(scales); i++) {
    g_autoptr(TrTargets) targets = standard_ellipse();
    for (guint k = 0; k < targets->points->len; k++) {
      TrVec3 *at = &tr_targets_point(targets, k)->at;
      *at = xy(scales[i] * (at->x + 700), fabs(scales[i]) * (at->y - 90));
    }
    g_autoptr(GArray) candidates =
        synthesise(targets, (TrBrief){.longest = 80 * fabs(scales[i]), .seed = i});
    g_assert_cmpfloat(candidate_at(candidates, 0)->squares, <=, 5e-4 * scales[i] * scales[i]);
  }
}

/* A share of a known four-bar's curve, backward for a negative one. */
static TrTargets *coupler_curve(guint n, double share)
{
  const FourBar known = {.ground = 100, .crank = 35, .coupler = 90, .rocker = 85, .side = 1};
  TrTargets *targets = tr_targets_new();
  for (guint i = 0; i < n; i++) {
    const double angle = 360 * share * i / n;
    const TrVec3 a = polar(xy(0, 0), known.crank, angle);
    const TrVec3 ab = tr_sub(four_bar_pin(known, angle), a);
    add_target(targets, tr_add_scaled(tr_add_scaled(a, ab, 0.6), tr_left(ab), 0.7), angle,
               tr_heading(ab) / TR_DEGREE + 40);
  }
  return targets;
}

static void test_finds_a_known_curve(void)
{
  static const struct {
    guint n;
    double share;
  } cases[] = {{300, -1}, {12, 0.6}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TrTargets) targets = coupler_curve(cases[i].n, cases[i].share);
    g_autoptr(GArray) candidates = synthesise(targets, (TrBrief){.transmission = 30});
    g_assert_cmpfloat(candidate_at(candidates, 0)->worst_miss, <, 1e-3);
  }
}

static void test_guidance(void)
{
  g_autoptr(TrTargets) targets = coupler_curve(6, 0.75);
  targets->has_poses = TRUE;
  g_autoptr(GArray) candidates = synthesise(targets, (TrBrief){.transmission = 30});
  g_assert_true(tr_candidate_is_exact(candidate_at(candidates, 0)));
  g_autoptr(Rig) rig = rig_of(candidate_at(candidates, 0));
  const double start = rig_number(rig, "drive");
  for (guint i = 0; i < targets->points->len; i++) {
    const TrTargetPoint *pose = tr_targets_point(targets, i);
    rig_set(rig, "drive", start + pose->angle);
    assert_near(rig_at(rig, "P"), pose->at, 1e-4);
    assert_near(tr_unit(between(rig, "P", "Q")), polar(xy(0, 0), 1, pose->direction), 1e-6);
  }
}

static void test_slider_crank(void)
{
  g_autoptr(TrTargets) targets = standard_ellipse();
  g_autoptr(GArray) candidates =
      synthesise(targets, (TrBrief){.type = TR_SYNTH_SLIDER_CRANK, .transmission = 45});
  g_assert_cmpfloat(candidate_at(candidates, 0)->worst_miss, <, 0.1);
}

static void test_six_bar_leg(void)
{
  g_autoptr(TrTargets) targets = foot_path(24);
  g_autoptr(GArray) candidates = synthesise(
      targets,
      (TrBrief){.type = TR_SYNTH_SIX_BAR, .longest = 200, .transmission = 35, .is_above = TRUE});
  g_assert_cmpfloat(candidate_at(candidates, 0)->mean_miss, <, 0.6);
}

static void test_watt_six_bar(void)
{
  const TrCandidate watt = {.linkage = {.chain = TR_CHAIN_WATT,
                                        .sense = -1,
                                        .sides = {1, -1},
                                        .ground = 3,
                                        .coupler = 3,
                                        .rocker = 2.5,
                                        .leg = 3,
                                        .tie = 3.5,
                                        .c = tr_complex(0.3, 0.5),
                                        .h = tr_complex(0.8, -0.7),
                                        .origin = 5,
                                        .frame = tr_complex(6, 8),
                                        .pen = 20},
                            .longest = 50};
  g_autoptr(Rig) rig = rig_of(&watt);
  rig_set(rig, "drive", rig_number(rig, "drive") - 100);
  TrComplex pins[TR_N_PINS];
  tr_linkage_place(&watt.linkage, tr_rotor(100 * TR_DEGREE), pins);
  assert_near(rig_at(rig, "P"), tr_vec_of_complex(pins[TR_PIN_P]), 1e-6);
}

static void test_bounds_that_spoil_the_fit(void)
{
  g_autoptr(TrTargets) targets = standard_ellipse();
  g_autoptr(GArray) candidates = synthesise(targets, (TrBrief){.longest = 3, .transmission = 70});
  g_assert_cmpfloat(candidate_at(candidates, 0)->mean_miss, >, 1);
}

static void test_news_and_seed(void)
{
  g_autoptr(TrTargets) targets = coupler_curve(4, 0.5);
  g_autoptr(GAsyncQueue) news = g_async_queue_new_full((GDestroyNotify)g_array_unref);
  g_autoptr(GArray) first = tr_synthesise(targets, &(TrBrief){.seed = 7}, news, NULL);
  g_autoptr(GArray) again = tr_synthesise(targets, &(TrBrief){.seed = 7}, NULL, NULL);
  g_autoptr(GArray) other = tr_synthesise(targets, &(TrBrief){.seed = 8}, NULL, NULL);
  g_assert_cmpuint(first->len, ==, again->len);
  for (guint rank = 0; rank < first->len; rank++)
    g_assert_cmpfloat(candidate_at(first, rank)->score, ==, candidate_at(again, rank)->score);
  g_assert_cmpfloat(candidate_at(first, 0)->score, !=, candidate_at(other, 0)->score);

  g_assert_cmpint(g_async_queue_length(news), >, 1);
  double best = INFINITY;
  while (g_async_queue_length(news) > 0) {
    g_autoptr(GArray) ranking = g_async_queue_pop(news);
    g_assert_cmpfloat(candidate_at(ranking, 0)->score, <=, best);
    best = candidate_at(ranking, 0)->score;
  }
  g_assert_cmpfloat(best, ==, candidate_at(first, 0)->score);

  g_autoptr(GArray) cancelled =
      tr_synthesise(targets, &(TrBrief){0}, NULL, &(TrProgress){.cancelled = TRUE});
  g_assert_cmpuint(cancelled->len, ==, 0);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/synthesis/standard-loop", test_standard_loop);
  g_test_add_func("/synthesis/scale-place-and-order", test_scale_place_and_order);
  g_test_add_func("/synthesis/finds-a-known-curve", test_finds_a_known_curve);
  g_test_add_func("/synthesis/guidance", test_guidance);
  g_test_add_func("/synthesis/slider-crank", test_slider_crank);
  g_test_add_func("/synthesis/six-bar-leg", test_six_bar_leg);
  g_test_add_func("/synthesis/watt-six-bar", test_watt_six_bar);
  g_test_add_func("/synthesis/bounds-that-spoil-the-fit", test_bounds_that_spoil_the_fit);
  g_test_add_func("/synthesis/news-and-seed", test_news_and_seed);
  return g_test_run();
}
