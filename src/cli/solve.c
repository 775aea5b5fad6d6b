#include "solvers/film.h"
#include "src/assembly/variables.h"
#include "src/cli/command.h"
#include "src/formats/csv.h"
#include "src/formats/scene.h"
#include "src/formats/text.h"
#include "src/headless/moves.h"
#include "src/model/names.h"
#include "src/model/number.h"

typedef struct {
  TrSubject subject;
  GPtrArray *moves; /* an option's name and then its text, in the order given */
  char *solver, *log_path, *output;
  gboolean prints_variables;
  GArray *errors; /* by iteration, if they are logged */
} Solve;

static void clear_solve(Solve *solve)
{
  tr_subject_clear(&solve->subject);
  g_ptr_array_unref(solve->moves);
  g_array_unref(solve->errors);
  g_free(solve->solver);
  g_free(solve->log_path);
  g_free(solve->output);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solve, clear_solve)

static gboolean note_move(const char *option, const char *text, gpointer user_data, GError **error)
{
  Solve *solve = user_data;
  g_ptr_array_add(solve->moves, g_strdup(option));
  g_ptr_array_add(solve->moves, g_strdup(text));
  return TRUE;
}

/* A whole name wins over NAME.FIELD. */
static TrExit set(const TrSubject *subject, const char *target, const char *value)
{
  const char *dot = tr_document_find(subject->document, target) ? NULL : strrchr(target, '.');
  g_autofree char *name = dot ? g_strndup(target, (gsize)(dot - target)) : g_strdup(target);
  g_autoptr(GError) error = NULL;
  const TrRecord *record = tr_subject_require(subject, name, &error);
  const guint field =
      record ? tr_record_require_field(record, dot ? dot + 1 : NULL, &error) : TR_NONE;
  if (field != TR_NONE && !tr_subject_set(subject, record->id, field, value, &error) &&
      error->code == TR_ERROR_USAGE)
    g_prefix_error(&error, "--set %s: ", target);
  return tr_exit_for(error);
}

static TrExit drag(const TrSubject *subject, const char *name, const char *place)
{
  const guint anchor = tr_subject_find_point(subject, name);
  if (anchor == TR_NONE)
    return TR_EXIT_USAGE;
  g_autofree char *bare = g_strdelimit(g_strdup(place), "()", ' ');
  g_auto(GStrv) words = g_strsplit(bare, ",", 4);
  double goal[3] = {0, 0, subject->assembly->state->at[anchor].z};
  gboolean valid = g_strv_length(words) == 2 || g_strv_length(words) == 3;
  for (guint i = 0; valid && words[i]; i++)
    valid = tr_number_parse(g_strstrip(words[i]), &goal[i]) && fabs(goal[i]) <= TR_LARGEST_NUMBER;
  if (!valid)
    return tr_usage_error(_("“%s” is not a place. Write X,Y or X,Y,Z, as in 12.5,-3."), place);
  tr_subject_drag(subject, anchor, tr_vec(goal[0], goal[1], goal[2]));
  return TR_EXIT_DONE;
}

static TrExit make_move(const TrSubject *subject, const char *option, const char *text)
{
  const gboolean flips = g_str_equal(option, "--flip");
  if (flips || g_str_equal(option, "--pose")) {
    g_autoptr(GError) error = NULL;
    (flips ? tr_subject_flip : tr_subject_take_pose)(subject, text, &error);
    return tr_exit_for(error);
  }
  /* A name may have an equals sign in it, and a number may not. */
  const char *equals = strrchr(text, '=');
  if (!equals)
    return tr_usage_error(_("%s needs NAME=VALUE, not “%s”."), option, text);
  g_autofree char *name = g_strndup(text, (gsize)(equals - text));
  g_autofree char *value = g_strstrip(g_strdup(equals + 1));
  if (!tr_document_find(subject->document, name))
    g_strstrip(name);
  return (g_str_equal(option, "--drag") ? drag : set)(subject, name, value);
}

/* Step 0 assembles the drawing, and each later one is a move. */
static TrExit take_step(Solve *solve, guint step)
{
  TrAssembly *assembly = solve->subject.assembly;
  g_autoptr(TrFilm) film = solve->log_path ? tr_film_new(assembly->state, FALSE) : NULL;
  TrExit status = TR_EXIT_DONE;
  assembly->state->film = film;
  if (step == 0)
    tr_assembly_solve(assembly);
  else
    status = make_move(&solve->subject, solve->moves->pdata[2 * step - 2],
                       solve->moves->pdata[2 * step - 1]);
  assembly->state->film = NULL;
  if (film) {
    g_autoptr(GArray) errors = tr_film_errors(film);
    const guint first = step > 0;
    g_array_append_vals(solve->errors, &g_array_index(errors, double, first), errors->len - first);
  }
  return status;
}

static gboolean save_log(const Solve *solve, GError **error)
{
  g_autoptr(GString) text = g_string_new("iteration,error\n");
  for (guint i = 0; i < solve->errors->len; i++) {
    tr_csv_number(text, i);
    tr_csv_number(text, g_array_index(solve->errors, double, i));
    tr_csv_end_row(text);
  }
  return tr_file_save(solve->log_path, text->str, text->len, error);
}

static gboolean print_pose(const TrSubject *subject)
{
  const GArray *points = subject->assembly->compiled->point_of;
  g_autoptr(GString) text = g_string_new("point,x,y,z\n");
  for (guint anchor = 0; anchor < points->len; anchor++) {
    g_autofree char *name = tr_record_reference(
        tr_document_get(subject->document, g_array_index(points, TrId, anchor)));
    tr_csv_text(text, name);
    for (guint axis = 0; axis < 3; axis++)
      tr_csv_number(text, tr_solved_coordinate(subject->assembly, anchor, axis));
    tr_csv_end_row(text);
  }
  return tr_print(text);
}

static gboolean print_variables(const TrSubject *subject)
{
  const TrAssembly *assembly = subject->assembly;
  const TrIndices ids = tr_indices_of(assembly->compiled->variables);
  g_autoptr(GString) text = g_string_new("variable,value\n");
  for (guint i = 0; i < ids.n; i++) {
    tr_csv_text(text, tr_document_get(subject->document, ids.items[i])->name);
    const double value = tr_variable_value(assembly, assembly->state, ids.items[i]);
    /* The last two digits would be rounding. */
    tr_csv_number(text, tr_number_tidy(value, 100 * fabs(value)));
    tr_csv_end_row(text);
  }
  return tr_print(text);
}

static TrExit solve_and_print(Solve *solve)
{
  const TrSubject *subject = &solve->subject;
  TrExit worst = TR_EXIT_DONE;
  for (guint step = 0; step <= solve->moves->len / 2; step++) {
    const TrExit status = take_step(solve, step);
    if (status == TR_EXIT_USAGE)
      return status;
    worst = MAX(worst, status);
  }
  if (!(solve->prints_variables ? print_variables : print_pose)(subject))
    return TR_EXIT_FILE;
  if (tr_subject_report(subject) != TR_EXIT_DONE)
    worst = TR_EXIT_CANNOT_HOLD;
  g_autoptr(GError) error = NULL;
  if (solve->output)
    tr_assembly_store(subject->assembly, TR_STORE_KEEP_FORMULAS);
  if ((solve->log_path && !save_log(solve, &error)) ||
      (solve->output && !tr_scene_save(subject->document, solve->output, TR_ASSETS_LINK, &error)))
    return tr_file_error(error);
  return worst;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(Solve) solve = {.moves = g_ptr_array_new_with_free_func(g_free),
                         .errors = g_array_new(FALSE, FALSE, sizeof(double))};
  const GOptionEntry options[] = {
      {"set", 0, 0, G_OPTION_ARG_CALLBACK, note_move, N_("Change a field, in one continuous move"),
       N_("NAME[.FIELD]=VALUE")},
      {"drag", 0, 0, G_OPTION_ARG_CALLBACK, note_move, N_("Pull a point in a straight line"),
       N_("P=X,Y[,Z]")},
      {"flip", 0, 0, G_OPTION_ARG_CALLBACK, note_move, N_("Put a joint in its other assembly"),
       N_("P")},
      {"pose", 0, 0, G_OPTION_ARG_CALLBACK, note_move, N_("Take a named pose"), N_("NAME")},
      {"variables", 0, 0, G_OPTION_ARG_NONE, &solve.prints_variables,
       N_("Print the variables instead of the points"), NULL},
      {"solver", 0, 0, G_OPTION_ARG_STRING, &solve.solver,
       N_("auto (the default), lm, relax, dls, ccd or fabrik"), N_("NAME")},
      {"log", 0, 0, G_OPTION_ARG_FILENAME, &solve.log_path, N_("Write each iteration’s error"),
       N_("CSV")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &solve.output, N_("Save the scene in its new pose"),
       N_("SCENE")},
      {0}};
  GOptionGroup *group = g_option_group_new("solve", "", "", &solve, NULL);
  g_option_group_add_entries(group, options);
  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  g_option_context_set_main_group(context, group);

  TrExit status = tr_subject_parse(&solve.subject, context, arguments);
  if (status == TR_EXIT_DONE)
    status = tr_subject_load(&solve.subject);
  if (status == TR_EXIT_DONE)
    status = tr_subject_choose_solver(&solve.subject, solve.solver);
  return status == TR_EXIT_DONE ? solve_and_print(&solve) : status;
}

const TrCommand tr_command_solve = {"solve", N_("FILE"),
                                    N_("Assemble a scene, move it, and print its points"), run};
