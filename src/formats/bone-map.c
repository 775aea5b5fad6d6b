#include "src/formats/bone-map.h"

#include "src/formats/csv.h"
#include "src/formats/scene-capture.h"
#include "src/formats/table.h"
#include "src/formats/text.h"
#include "src/model/error.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

enum { LARGEST_MAP_MB = 16 };

/* Stands for a bone that the file leaves out. */
#define UNSAID (TR_NONE - 1)

static char *name_of_bone(const TrFeed *feed, guint stick)
{
  return tr_record_reference(tr_document_get(feed->document, feed->puppet.bones[stick].owner));
}

char *tr_bone_map_write(const TrFeed *feed)
{
  GString *text = g_string_new("bone,joint\n");
  for (guint i = 0; i < feed->puppet.sticks.n; i++) {
    g_autofree char *name = name_of_bone(feed, i);
    const guint joint = feed->puppet.joints[i];
    tr_csv_text(text, name);
    tr_csv_text(text, joint == TR_NONE ? "" : feed->actor->sticks.items[joint].name);
    tr_csv_end_row(text);
  }
  return g_string_free(text, FALSE);
}

static guint find_bone(const TrFeed *feed, const char *name)
{
  guint alike = TR_NONE;
  for (guint i = 0; i < feed->puppet.sticks.n; i++) {
    g_autofree char *own = name_of_bone(feed, i);
    if (g_str_equal(own, name))
      return i;
    alike = g_ascii_strcasecmp(own, name) == 0 ? i : alike;
  }
  return alike;
}

static gboolean refuse(TrSticks sticks, const char *name, gboolean is_bone, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *typed = tr_excerpt(valid);
  TrGuess guess = {.typed = valid};
  for (guint i = 0; i < sticks.n; i++)
    tr_guess_offer(&guess, sticks.items[i].name);
  return tr_fail_with_guess(
      error, &guess, _("A row has a bone of the character, and then a joint of the motion."),
      is_bone ? _("The character has no bone “%s”.") : _("The motion has no joint “%s”."), typed);
}

/* Passes over any title lines and headings. Returns the bones' column. */
static guint find_first_row(TrTable *table)
{
  static const char separators[] = ",;\t";
  const TrTablePlace start = table->next;
  for (const char *separator = separators; *separator; separator++) {
    table->separator = *separator;
    for (table->next = start; tr_table_next(table);)
      for (guint column = 0; column < 2; column++)
        if (g_ascii_strcasecmp(tr_table_cell(table, column), "bone") == 0 &&
            g_ascii_strcasecmp(tr_table_cell(table, 1 - column), "joint") == 0)
          return column;
  }
  const char *found = NULL;
  for (const char *at = table->start; at < table->end && !found; at++)
    found = *at ? strchr(separators, *at) : NULL;
  table->separator = *(found ? found : separators);
  table->next = start;
  return 0;
}

static gboolean read_rows(const TrFeed *feed, TrTable *table, guint *joints, GError **error)
{
  const guint column = find_first_row(table);
  while (tr_table_next(table)) {
    const guint stick = find_bone(feed, tr_table_text(table, column));
    const char *joint = tr_table_text(table, 1 - column);
    if (stick == TR_NONE && *tr_table_text(table, column) == '#')
      continue;
    if (stick == TR_NONE)
      return refuse(feed->puppet.sticks, tr_table_text(table, column), TRUE, error);
    joints[stick] = *joint ? tr_feed_find_joint(feed, joint) : TR_NONE;
    if (*joint && joints[stick] == TR_NONE)
      return refuse(feed->actor->sticks, joint, FALSE, error);
  }
  return TRUE;
}

gboolean tr_bone_map_load(TrDocument *document, TrId capture, const char *path, GError **error)
{
  g_autoptr(GBytes) file = tr_file_load(path, LARGEST_MAP_MB, error);
  g_autoptr(TrFeed) feed =
      file ? tr_feed_new(document, tr_document_get(document, capture), error) : NULL;
  if (!feed)
    return FALSE;
  g_auto(TrTable) table = tr_table_of(file);
  g_autofree guint *joints = g_new0(guint, feed->puppet.sticks.n + 1);
  for (guint i = 0; i < feed->puppet.sticks.n; i++)
    joints[i] = UNSAID;
  if (!read_rows(feed, &table, joints, error)) {
    g_autofree char *shown = g_filename_display_name(path);
    g_prefix_error(error, "%s:%u: ", shown, table.row.line);
    return FALSE;
  }
  for (guint i = 0; i < feed->puppet.sticks.n; i++)
    if (joints[i] != UNSAID)
      tr_scene_map_bone(document, feed, i, joints[i]);
  return TRUE;
}
