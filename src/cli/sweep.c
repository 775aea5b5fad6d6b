#include "src/assembly/edit.h"
#include "src/cli/command.h"
#include "src/cli/sweep-gauges.h"
#include "src/formats/csv.h"
#include "src/kinds/kinds.h"
#include "src/model/names.h"
#include "src/model/number.h"

enum { MOST_ROWS = 100000000, BYTES_PER_WRITE = 1 << 16 };

/* A named bar, whose direction is a column. */
typedef struct {
  const char *name;
  guint from, to;
  double heading; /* radians, continuous; NAN before the first row */
} Bar;

typedef struct {
  TrSubject subject;
  char *driver_name, *from_text, *to_text, *step_text, *point_names;
  double from, to, step;
  const TrRecord *driver;
  GArray *points; /* anchors */
  GArray *bars;
  TrSweepGauges more;
  GString *out;
} Sweep;

static void clear_sweep(Sweep *sweep)
{
  tr_subject_clear(&sweep->subject);
  g_free(sweep->driver_name);
  g_free(sweep->from_text);
  g_free(sweep->to_text);
  g_free(sweep->step_text);
  g_free(sweep->point_names);
  g_array_unref(sweep->points);
  g_array_unref(sweep->bars);
  tr_sweep_gauges_clear(&sweep->more);
  g_string_free(sweep->out, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sweep, clear_sweep)

static TrExit read_range(Sweep *sweep)
{
  if (!sweep->driver_name || !sweep->from_text || !sweep->to_text || !sweep->step_text)
    return tr_usage_error(_("A sweep needs --driver, --from, --to and --step."));
  const char *texts[] = {sweep->from_text, sweep->to_text, sweep->step_text};
  double *numbers[] = {&sweep->from, &sweep->to, &sweep->step};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    if (!tr_number_parse(texts[i], numbers[i]))
      return tr_usage_error(_("“%s” is not a number. Write decimals with a point, not a comma."),
                            texts[i]);
  if (sweep->step == 0)
    return tr_usage_error(_("--step cannot be 0."));
  if (fabs((sweep->to - sweep->from) / sweep->step) > MOST_ROWS)
    return tr_usage_error(_("A sweep has %d rows at most. Take a larger --step."), MOST_ROWS);
  sweep->step = copysign(sweep->step, sweep->to - sweep->from);
  return TR_EXIT_DONE;
}

static TrExit find_driver(Sweep *sweep)
{
  sweep->driver = tr_subject_find_driver(&sweep->subject, sweep->driver_name);
  if (!sweep->driver)
    return TR_EXIT_USAGE;
  g_autoptr(TrRecord) trial = tr_record_copy(sweep->driver);
  g_autoptr(GError) error = NULL;
  for (guint end = 0; end < 2; end++) {
    tr_record_set_number(trial, 0, end ? sweep->to : sweep->from);
    if (!tr_record_check_values(trial, &error))
      return tr_usage_error("%s: %s", sweep->driver_name, error->message);
  }
  return TR_EXIT_DONE;
}

static TrExit choose_columns(Sweep *sweep)
{
  const TrAssembly *assembly = sweep->subject.assembly;
  if (sweep->point_names) {
    const gboolean whole = tr_document_find(assembly->document, sweep->point_names) != NULL;
    g_auto(GStrv) names = g_strsplit(sweep->point_names, ",", whole ? 1 : -1);
    for (guint i = 0; names[i]; i++) {
      const char *name =
          tr_document_find(assembly->document, names[i]) ? names[i] : g_strstrip(names[i]);
      const guint anchor = tr_subject_find_point(&sweep->subject, name);
      if (anchor == TR_NONE)
        return TR_EXIT_USAGE;
      tr_indices_add(sweep->points, anchor);
    }
    return TR_EXIT_DONE;
  }
  TR_FOREACH_RECORD (record, assembly->document) {
    if (record->kind->provides == TR_SLOT_POINT)
      tr_indices_add(sweep->points, tr_assembly_anchor(assembly, record->id));
    if (record->kind == &tr_kind_bar && record->name) {
      const Bar bar = {record->name, tr_assembly_anchor(assembly, record->operands[0]),
                       tr_assembly_anchor(assembly, record->operands[1]), NAN};
      g_array_append_val(sweep->bars, bar);
    }
  }
  return TR_EXIT_DONE;
}

static void write_headings(const Sweep *sweep)
{
  const TrDocument *document = sweep->subject.document;
  const char *unit = tr_scene_unit(document);
  const gboolean angular = sweep->driver->kind->fields[0].unit == TR_UNIT_ANGLE;
  tr_csv_heading(sweep->out, sweep->driver_name, NULL, angular ? "deg" : unit);
  for (guint i = 0; i < sweep->points->len; i++) {
    const TrId id = g_array_index(sweep->subject.assembly->compiled->point_of, TrId,
                                  g_array_index(sweep->points, guint, i));
    g_autofree char *name = tr_record_reference(tr_document_get(document, id));
    for (guint axis = 0; axis < 3; axis++)
      tr_csv_heading(sweep->out, name, (char[]){"xyz"[axis], '\0'}, unit);
  }
  for (guint i = 0; i < sweep->bars->len; i++)
    tr_csv_heading(sweep->out, g_array_index(sweep->bars, Bar, i).name, "angle", "deg");
  tr_sweep_gauges_write_headings(&sweep->more, sweep->out);
  tr_csv_end_row(sweep->out);
}

static void follow_bars(const Sweep *sweep)
{
  const TrVec3 *at = sweep->subject.assembly->state->at;
  for (guint i = 0; i < sweep->bars->len; i++) {
    Bar *bar = &g_array_index(sweep->bars, Bar, i);
    const double heading = tr_heading(tr_sub(at[bar->to], at[bar->from]));
    if (isnan(bar->heading))
      bar->heading = heading < 1e-11 - G_PI ? G_PI : heading;
    bar->heading = heading + 2 * G_PI * rint((bar->heading - heading) / (2 * G_PI));
  }
}

/* Bars keep count of their turns only if they are looked at often on the way. */
static gboolean drive_to(const Sweep *sweep, guint value, double target, gboolean count_turns)
{
  TrState *state = sweep->subject.assembly->state;
  if (!count_turns)
    return tr_move_value(state, value, target).outcome == TR_MOVE_ARRIVED;
  const TrChange change = {value, target};
  const double start = state->values[value];
  const double size = tr_move_size(state, &(TrMove){.changes = &change, .n_changes = 1}, &start);
  const guint n = (guint)CLAMP(ceil(size / 0.1), 1, 1e7);
  gboolean arrived = TRUE;
  for (guint i = 1; i <= n && arrived; i++) {
    const double next = i == n ? target : start + (target - start) * i / n;
    arrived = tr_move_value(state, value, next).outcome == TR_MOVE_ARRIVED;
    follow_bars(sweep);
  }
  return arrived;
}

static void write_row(Sweep *sweep, double position)
{
  follow_bars(sweep);
  tr_csv_number(sweep->out, position);
  for (guint i = 0; i < sweep->points->len; i++)
    for (guint axis = 0; axis < 3; axis++)
      tr_csv_number(sweep->out, tr_solved_coordinate(sweep->subject.assembly,
                                                     g_array_index(sweep->points, guint, i), axis));
  for (guint i = 0; i < sweep->bars->len; i++) {
    const double heading = g_array_index(sweep->bars, Bar, i).heading;
    tr_csv_number(sweep->out, fabs(heading) < 1e-13 ? 0 : heading / TR_DEGREE);
  }
  tr_sweep_gauges_write_row(&sweep->more, sweep->subject.assembly->state, sweep->out);
  tr_csv_end_row(sweep->out);
}

static TrExit write_rows(Sweep *sweep)
{
  const TrAssembly *assembly = sweep->subject.assembly;
  const TrDriver *driver = tr_assembly_driver(assembly, sweep->driver->id);
  const guint value = tr_driver_value(driver, assembly->state);
  const double factor = tr_unit_factor(sweep->driver->kind->fields[0].unit);
  const double steps = (sweep->to - sweep->from) / sweep->step;
  const guint last = (guint)ceil(steps * (1 - 1e-12));
  if (!tr_island_can_run(assembly->state,
                         assembly->state->system->constraint_island[driver->constraint]))
    return TR_EXIT_CANNOT_HOLD;
  for (guint row = 0; row <= last; row++) {
    double position = row == last ? sweep->to : sweep->from + row * sweep->step;
    position = fabs(position) < 1e-9 * fabs(sweep->step) && row > 0 && row < last ? 0 : position;
    if (!drive_to(sweep, value, position * factor, row > 0 && sweep->bars->len > 0)) {
      g_autofree char *limit = tr_describe_limit(assembly->document, sweep->driver->id, 0,
                                                 assembly->state->values[value] / factor);
      tr_complain("%s", limit);
      return TR_EXIT_CANNOT_HOLD;
    }
    write_row(sweep, position);
    if (sweep->out->len > BYTES_PER_WRITE && !tr_print(sweep->out))
      return TR_EXIT_FILE;
  }
  return TR_EXIT_DONE;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(Sweep) sweep = {.points = tr_indices_new(),
                         .bars = g_array_new(FALSE, FALSE, sizeof(Bar)),
                         .out = g_string_new(NULL)};
  const GOptionEntry options[] = {
      {"driver", 0, 0, G_OPTION_ARG_STRING, &sweep.driver_name, N_("The motor or actuator to run"),
       N_("NAME")},
      {"from", 0, 0, G_OPTION_ARG_STRING, &sweep.from_text, N_("Its first value"), "A"},
      {"to", 0, 0, G_OPTION_ARG_STRING, &sweep.to_text, N_("Its last value"), "B"},
      {"step", 0, 0, G_OPTION_ARG_STRING, &sweep.step_text, N_("How far apart the rows are"), "S"},
      {"points", 0, 0, G_OPTION_ARG_STRING, &sweep.point_names, N_("Print only these points"),
       "P,Q"},
      {"rates", 0, 0, G_OPTION_ARG_NONE, &sweep.more.rates,
       N_("Add velocities and accelerations, at the driver’s speed"), NULL},
      {"forces", 0, 0, G_OPTION_ARG_NONE, &sweep.more.forces,
       N_("Add efforts, tensions and the forces on pins"), NULL},
      {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  TrExit status = tr_subject_parse(&sweep.subject, context, arguments);
  if (status == TR_EXIT_DONE)
    status = read_range(&sweep);
  if (status == TR_EXIT_DONE)
    status = tr_subject_load(&sweep.subject);
  if (status == TR_EXIT_DONE)
    status = find_driver(&sweep);
  if (status == TR_EXIT_DONE)
    status = choose_columns(&sweep);
  if (status != TR_EXIT_DONE)
    return status;

  tr_assembly_solve(sweep.subject.assembly);
  const TrExit assembled = tr_subject_report(&sweep.subject);
  tr_sweep_gauges_choose(&sweep.more, sweep.subject.assembly,
                         tr_assembly_driver(sweep.subject.assembly, sweep.driver->id),
                         tr_indices_of(sweep.points), !sweep.point_names);
  write_headings(&sweep);
  status = write_rows(&sweep);
  if (status == TR_EXIT_FILE || !tr_print(sweep.out))
    return TR_EXIT_FILE;
  tr_sweep_gauges_explain(&sweep.more);
  return MAX(status, assembled);
}

const TrCommand tr_command_sweep = {
    "sweep", N_("FILE"), N_("Run a driver through a range, and print a row for each step"), run};
