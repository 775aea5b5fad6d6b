/* Finds the markers and joints among the columns of a table. */
#include "src/formats/csv-capture.h"

/* The places, or the turns, that have one stem. */
typedef struct {
  guint columns[3], n; /* in the table's order */
  guint by_axis[3];
} Group;

static GPtrArray *find_groups(const GArray *columns, TrColumnRole role)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) by_stem = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < columns->len; i++) {
    const TrColumn *column = tr_column(columns, i);
    if (column->role != role)
      continue;
    Group *group = g_hash_table_lookup(by_stem, column->stem);
    if (!group || group->by_axis[column->axis] != TR_NONE) {
      group = g_memdup2(&(Group){.by_axis = {TR_NONE, TR_NONE, TR_NONE}}, sizeof *group);
      g_ptr_array_add(groups, group);
      g_hash_table_insert(by_stem, column->stem, group);
    }
    group->by_axis[column->axis] = group->columns[group->n++] = i;
  }
  return groups;
}

static void add_markers(const GArray *columns, TrIntake *intake, GArray *sources)
{
  g_autoptr(GPtrArray) groups = find_groups(columns, TR_COLUMN_PLACE);
  TrCapture *capture = intake->capture;
  for (guint i = 0; i < groups->len; i++) {
    const Group *group = groups->pdata[i];
    if (group->by_axis[0] == TR_NONE || group->by_axis[1] == TR_NONE)
      continue;
    const char *stem = tr_column(columns, group->columns[0])->stem;
    tr_capture_add_marker(capture, tr_intake_name(intake, stem, "point"));
    g_array_append_vals(sources, group->by_axis, 3);
    for (guint k = 0; k < group->n && capture->unit == 0; k++)
      capture->unit = tr_column(columns, group->columns[k])->unit;
  }
}

static void add_joints(const GArray *columns, TrIntake *intake, GArray *sources)
{
  g_autoptr(GPtrArray) groups = find_groups(columns, TR_COLUMN_TURN);
  for (guint i = 0; i < groups->len; i++) {
    const Group *group = groups->pdata[i];
    if (group->n < 3 || !tr_intake_allows(intake, intake->capture->joints->len + 1, 0))
      continue;
    TrDof dofs[3];
    for (guint k = 0; k < 3; k++)
      dofs[k] = TR_TURN_X + tr_column(columns, group->columns[k])->axis;
    const char *stem = tr_column(columns, group->columns[0])->stem;
    tr_capture_add_joint(intake->capture, tr_intake_name(intake, stem, "joint"), TR_NONE, dofs, 3);
    g_array_append_vals(sources, group->columns, 3);
  }
}

static void add_plain_channels(const GArray *columns, TrIntake *intake, GArray *sources)
{
  g_autofree gboolean *is_taken = g_new0(gboolean, columns->len);
  for (guint i = 0; i < sources->len; i++) {
    tr_intake_name(intake, intake->capture->channels->pdata[i], "");
    if (g_array_index(sources, guint, i) != TR_NONE)
      is_taken[g_array_index(sources, guint, i)] = TRUE;
  }
  const guint time = tr_columns_find(columns, TR_COLUMN_TIME);
  const guint frame = tr_columns_find(columns, TR_COLUMN_FRAME);
  for (guint i = 0; i < columns->len; i++) {
    const TrColumn *column = tr_column(columns, i);
    if (is_taken[i] || i == time || i == frame || column->role == TR_COLUMN_UNUSED)
      continue;
    tr_capture_add_channel(intake->capture, tr_intake_name(intake, column->name, "column"));
    tr_indices_add(sources, i);
  }
}

GArray *tr_columns_group(const GArray *columns, TrIntake *intake)
{
  /* A marker, a joint and a channel may have one name. */
  GArray *sources = tr_indices_new();
  add_markers(columns, intake, sources);
  g_hash_table_remove_all(intake->names);
  add_joints(columns, intake, sources);
  g_hash_table_remove_all(intake->names);
  add_plain_channels(columns, intake, sources);
  return sources;
}
