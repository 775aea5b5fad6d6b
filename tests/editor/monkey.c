/* Lets a monkey loose on the empty scene and on each example. Whatever it does, what is saved must
 * reopen, and undo must lead back to the first bytes. `-m thorough` runs more steps and seeds, and
 * `--verbose` tells the steps. */
#include "tests/editor/monkey.h"

#include "src/editor/part-editing.h"
#include "src/editor/status.h"
#include "src/editor/view.h"
#include "src/formats/scene.h"
#include "tests/formats/files.h"

enum { N_STEPS = 12, N_THOROUGH_STEPS = 50, N_THOROUGH_SEEDS = 100, N_EMPTY_SEEDS = 10 };
enum { MOST_NEW_RECORDS = 300, LATE_FRAME = 12 };
enum { WIDTH = 480, HEIGHT = 360, PATIENCE_MILLISECONDS = 100 };

const TrRecord *monkey_record(const Monkey *monkey)
{
  const TrDocument *document = monkey->editor->document;
  const TrKind *kind = NULL;
  for (guint i = 0, n = 0; tr_kinds[i]; i++)
    if (tr_document_first_of(document, tr_kinds[i]) && one_in(monkey, ++n))
      kind = tr_kinds[i];
  const gboolean takes_any = one_in(monkey, 2);
  const TrRecord *chosen = NULL;
  guint n = 0;
  TR_FOREACH_RECORD (record, document)
    if ((takes_any || record->kind == kind) && one_in(monkey, ++n))
      chosen = record;
  return chosen;
}

const char *monkey_text(const Monkey *monkey)
{
  static const char *const texts[] = {
      "",    "0",    "1",   "2",      "3",         "0.5",       "-1",    "-30",     "12",  "45",
      "180", "1e-9", "1/0", "10+2*t", "(1, 2, 3)", "(0, 0, 0)", "x = 1", "\"a\" #", "é.L", "t"};
  const TrRecord *record = one_in(monkey, 6) ? monkey_record(monkey) : NULL;
  return record && record->name ? record->name : ONE_OF(monkey, texts);
}

static gboolean is_busy(const TrEditor *editor)
{
  return editor->analysis || editor->tuning || editor->baking ||
         (editor->designing.search && editor->designing.candidates->len == 0);
}

static gboolean is_on_its_way(const TrEditor *editor)
{
  return editor->pending.text || !isnan(editor->scrub_goal) || editor->gesture->lags;
}

void monkey_wait(const Monkey *monkey)
{
  TrEditor *editor = monkey->editor;
  const gint64 end = g_get_monotonic_time() + PATIENCE_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
  while (editor->reading || editor->dressing)
    g_main_context_iteration(NULL, TRUE);
  while ((is_on_its_way(editor) || is_busy(editor)) && g_get_monotonic_time() < end)
    if (is_on_its_way(editor))
      tr_editor_tick(editor, 0);
    else if (!g_main_context_iteration(NULL, FALSE))
      g_usleep(G_TIME_SPAN_MILLISECOND / 4);
}

#define STEP(run, weight)                                                                          \
  {                                                                                                \
#run, run, weight                                                                              \
  }

static const struct {
  const char *name;
  void (*run)(Monkey *monkey);
  guint weight;
} steps[] = {
    STEP(monkey_click, 2),      STEP(monkey_drag, 6),         STEP(monkey_draw, 5),
    STEP(monkey_set_mode, 3),   STEP(monkey_move_view, 1),    STEP(monkey_command, 8),
    STEP(monkey_switch, 2),     STEP(monkey_select, 3),       STEP(monkey_take_offer, 4),
    STEP(monkey_insert, 1),     STEP(monkey_inspect, 5),      STEP(monkey_play, 3),
    STEP(monkey_use_drawer, 1), STEP(monkey_use_timeline, 4),
};

static void show_all(const Monkey *monkey)
{
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create(surface);
  tr_editor_paint(monkey->editor, cr, &tr_palette_light);
  if (monkey->editor->timing.is_open)
    tr_sheet_paint(monkey->sheet, cr, &tr_palette_light);
  g_assert_cmpstr(cairo_status_to_string(cairo_status(cr)), ==,
                  cairo_status_to_string(CAIRO_STATUS_SUCCESS));
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  g_free(tr_editor_hint(monkey->editor));
  g_free(tr_editor_summary(monkey->editor));
}

/* Conflicts and late frames are slow to work with, so it does not stay with them for long. */
static void retreat(const Monkey *monkey, guint revision)
{
  TrEditor *editor = monkey->editor;
  if (!tr_state_holds(editor->base->state) && tr_document_revision(editor->document) > revision &&
      !one_in(monkey, 8))
    tr_editor_undo(editor);
  if (editor->timing.shown && editor->timing.frame > LATE_FRAME)
    tr_editor_go_to_frame(editor, roll(monkey, LATE_FRAME));
}

static void take_step(Monkey *monkey)
{
  guint chosen = 0;
  for (guint i = 0, total = 0; i < G_N_ELEMENTS(steps); i++) {
    total += steps[i].weight;
    chosen = roll(monkey, total) < steps[i].weight ? i : chosen;
  }
  g_test_message("%s", steps[chosen].name);
  const guint revision = tr_document_revision(monkey->editor->document);
  steps[chosen].run(monkey);
  monkey_wait(monkey);
  if (one_in(monkey, 3))
    show_all(monkey);
  retreat(monkey, revision);
}

/* As autosave does it. */
static void assert_reopens(const TrEditor *editor)
{
  g_autofree char *path = g_build_filename(scratch_folder(), "saved.trammel", NULL);
  g_autoptr(GError) error = NULL;
  tr_editor_save_copy(editor, path, &error);
  g_assert_no_error(error);
  g_autoptr(TrDocument) document = tr_scene_load(path, &error);
  g_assert_no_error(error);
  g_assert_nonnull(document);
}

static void assert_assets_reopen(void)
{
  g_autofree char *path = g_build_filename(scratch_folder(), "saved.trammel", NULL);
  g_autoptr(TrDocument) document = tr_scene_open(path, NULL, NULL);
  TR_FOREACH_RECORD (record, document)
    if (tr_record_asset(record))
      g_assert_cmpstr(tr_record_asset(record)->failure, ==, NULL);
}

static void assert_undoes_to(TrEditor *editor, const char *first)
{
  tr_editor_cancel_gesture(editor);
  tr_editor_finish_part(editor);
  tr_editor_discard_part(editor);
  while (tr_document_can_undo(editor->document))
    tr_editor_undo(editor);
  g_autofree char *undone = tr_scene_write(editor->document);
  if (!g_str_equal(undone, first))
    g_error("It began as\n%s\nbut undoes to\n%s", first, undone);
  while (tr_document_can_redo(editor->document))
    tr_editor_redo(editor);
}

/* The test's path is /monkey/EXAMPLE/SEED. */
static void test_run(void)
{
  g_auto(GStrv) words = g_strsplit(g_test_get_path(), "/", -1);
  g_autofree char *path =
      g_strdup_printf("%s/../data/examples/%s.trammel", g_test_get_dir(G_TEST_DIST), words[2]);
  g_autoptr(GRand) dice = g_rand_new_with_seed(g_str_hash(g_test_get_path()));
  g_autoptr(TrEditor) editor = tr_editor_new();
  g_autoptr(TrSheet) sheet = tr_sheet_new(editor);
  g_signal_connect_swapped(editor, "changed", G_CALLBACK(tr_sheet_follow), sheet);
  tr_sheet_resize(sheet, WIDTH, HEIGHT);
  tr_editor_resize(editor, WIDTH, HEIGHT);
  if (!g_str_equal(words[2], "empty"))
    g_assert_true(read_file(editor, TR_READ_OPEN, path, TR_NONE));
  /* A pose that is played to belongs to the edit before it, so there must be one. */
  tr_editor_begin(editor);
  tr_editor_commit(editor);
  g_autofree char *first = tr_scene_write(editor->document);
  tr_editor_add_plain(editor, &tr_kind_param);
  Monkey monkey = {editor, sheet, dice, NULL};
  const guint most_ids = tr_document_n_ids(editor->document) + MOST_NEW_RECORDS;
  const guint n_steps = g_test_thorough() || !editor->path ? N_THOROUGH_STEPS : N_STEPS;
  for (guint i = 0; i < n_steps && tr_document_n_ids(editor->document) < most_ids; i++) {
    take_step(&monkey);
    assert_reopens(editor);
  }
  assert_undoes_to(editor, first);
  assert_reopens(editor);
  assert_assets_reopen();
  g_free(monkey.clipboard);
}

static void add_runs(const char *example, guint n_seeds)
{
  for (guint seed = 1; seed <= n_seeds * (g_test_thorough() ? N_THOROUGH_SEEDS : 1); seed++) {
    g_autofree char *path = g_strdup_printf("/monkey/%s/%u", example, seed);
    g_test_add_func(path, test_run);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_setenv("XDG_DATA_HOME", file_path("data"), TRUE);
  add_runs("empty", N_EMPTY_SEEDS);
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "../data/examples", NULL);
  g_autoptr(GDir) examples = g_dir_open(folder, 0, NULL);
  for (const char *name = NULL; (name = g_dir_read_name(examples));) {
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    if (g_str_has_suffix(name, ".trammel"))
      add_runs(stem, 1);
  }
  return g_test_run();
}
