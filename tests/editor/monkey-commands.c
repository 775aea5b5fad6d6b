/* The menus and the offers. */
#include "src/editor/binding.h"
#include "src/editor/capturing.h"
#include "src/editor/designing.h"
#include "src/editor/directing.h"
#include "src/editor/dressing.h"
#include "src/editor/job.h"
#include "src/editor/keying.h"
#include "src/editor/offers.h"
#include "src/editor/part-editing.h"
#include "src/editor/parts.h"
#include "src/editor/plotting.h"
#include "src/editor/poses.h"
#include "src/editor/rigging.h"
#include "src/editor/shelf.h"
#include "src/editor/simulating.h"
#include "src/editor/skin-tools.h"
#include "src/editor/timing.h"
#include "src/editor/tool-part.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/formats/scene.h"
#include "tests/editor/monkey.h"

static gboolean has_selection(const TrEditor *editor)
{
  return editor->selection->len > 0;
}

static gboolean can_keep_pose(const TrEditor *editor)
{
  return editor->watch && editor->watch->panes[0].film &&
         editor->watch->panes[0].ending == TR_WATCH_HOLDS;
}

static void escape(TrEditor *editor)
{
  tr_editor_key(editor, TR_KEY_ESCAPE);
}

static void play(TrEditor *editor)
{
  tr_editor_set_playing(editor, !tr_editor_is_playing(editor));
}

static void next_key(TrEditor *editor)
{
  tr_editor_go_to_key(editor, 1);
}

typedef struct {
  const char *name;
  void (*run)(TrEditor *editor);
  gboolean (*is_possible)(const TrEditor *editor); /* NULL for always */
} Command;

#define COMMAND(run, is_possible)                                                                  \
  {                                                                                                \
#run, run, is_possible                                                                         \
  }

static const Command commands[] = {
    COMMAND(tr_editor_undo, NULL),
    COMMAND(tr_editor_redo, NULL),
    COMMAND(escape, NULL),
    COMMAND(play, NULL),
    COMMAND(next_key, tr_editor_can_insert_key),
    COMMAND(tr_editor_duplicate, has_selection),
    COMMAND(tr_editor_delete, has_selection),
    COMMAND(tr_editor_select_all, NULL),
    COMMAND(tr_editor_flip, tr_editor_can_flip),
    COMMAND(tr_editor_bake, tr_editor_can_bake),
    COMMAND(tr_editor_scramble, NULL),
    COMMAND(tr_editor_keep_watched_pose, can_keep_pose),
    COMMAND(tr_editor_split_bones, tr_editor_has_bones_selected),
    COMMAND(tr_editor_mirror_bones, tr_editor_has_bones_selected),
    COMMAND(tr_editor_set_parent, tr_editor_can_set_parent),
    COMMAND(tr_editor_add_limits, tr_editor_can_add_limits),
    COMMAND(tr_editor_reset_pose, tr_editor_can_pose),
    COMMAND(tr_editor_mirror_pose, tr_editor_can_pose),
    COMMAND(tr_editor_copy_pose, tr_editor_can_pose),
    COMMAND(tr_editor_paste_pose, tr_editor_can_paste_pose),
    COMMAND(tr_editor_name_pose, tr_editor_can_pose),
    COMMAND(tr_editor_take_pose, tr_editor_can_take_pose),
    COMMAND(tr_editor_update_pose, tr_editor_can_take_pose),
    COMMAND(tr_editor_bind, tr_editor_can_bind),
    COMMAND(tr_editor_weigh_again, tr_editor_can_weigh_again),
    COMMAND(tr_editor_add_morph, tr_editor_has_skins),
    COMMAND(tr_editor_cancel_job, NULL),
    COMMAND(tr_editor_resume_dressing, NULL),
    COMMAND(tr_editor_insert_key, tr_editor_can_insert_key),
    COMMAND(tr_editor_key_camera, NULL),
    COMMAND(tr_editor_clear_targets, tr_editor_has_targets),
    COMMAND(tr_editor_search_again, tr_editor_can_search),
    COMMAND(tr_editor_tune, tr_editor_can_tune),
    COMMAND(tr_editor_make_part, tr_editor_can_make_part),
    COMMAND(tr_editor_make_actor, tr_editor_can_make_actor),
    COMMAND(tr_editor_edit_part, tr_editor_can_edit_part),
    COMMAND(tr_editor_finish_part, NULL),
    COMMAND(tr_editor_discard_part, NULL),
    COMMAND(tr_editor_toggle_port, tr_editor_can_toggle_port),
    COMMAND(tr_editor_place_another, tr_editor_can_edit_part),
    COMMAND(tr_editor_shelve_part, tr_editor_can_edit_part),
    COMMAND(tr_editor_mirror_instance, tr_editor_has_instance_selected),
    COMMAND(tr_editor_make_row, tr_editor_has_instance_selected),
    COMMAND(tr_editor_make_ring, tr_editor_has_instance_selected),
    COMMAND(tr_editor_detach, tr_editor_has_instance_selected),
};

static void use_clipboard(Monkey *monkey)
{
  if (monkey->clipboard && one_in(monkey, 2)) {
    g_test_message("  paste");
    g_autoptr(GError) error = NULL;
    tr_editor_paste(monkey->editor, monkey->clipboard, &error);
  } else if (has_selection(monkey->editor)) {
    g_free(monkey->clipboard);
    monkey->clipboard = tr_editor_copy(monkey->editor);
  }
}

static void add_plain(Monkey *monkey)
{
  static const TrKind *const kinds[] = {&tr_kind_param, &tr_kind_scene, &tr_kind_gravity,
                                        &tr_kind_floor, &tr_kind_air};
  const TrKind *kind = ONE_OF(monkey, kinds);
  g_test_message("  add %s", kind->keyword);
  tr_editor_add_plain(monkey->editor, kind);
}

/* Those that are seldom possible are the likelier when they are. */
static void run_command(Monkey *monkey)
{
  const Command *command = NULL;
  do
    command = &ONE_OF(monkey, commands);
  while (command->is_possible ? !command->is_possible(monkey->editor) : one_in(monkey, 2));
  g_test_message("  %s", command->name);
  command->run(monkey->editor);
}

void monkey_command(Monkey *monkey)
{
  if (one_in(monkey, 8))
    use_clipboard(monkey);
  else if (one_in(monkey, 12))
    add_plain(monkey);
  else
    run_command(monkey);
}

void monkey_switch(Monkey *monkey)
{
  static void (*const switches[])(TrEditor *, gboolean) = {
      tr_editor_open_timeline,  tr_editor_open_captures,   tr_editor_open_plots,
      tr_editor_open_synthesis, tr_editor_show_velocities, tr_editor_show_forces,
      tr_editor_set_auto_keys,  tr_editor_show_onion,      tr_editor_follow_camera,
      tr_editor_show_rig,       tr_editor_set_perspective, tr_editor_set_watching};
  const guint chosen = roll(monkey, G_N_ELEMENTS(switches));
  if (monkey->editor->watch)
    tr_editor_set_watching(monkey->editor, FALSE);
  else
    switches[chosen](monkey->editor, !one_in(monkey, 3));
}

void monkey_select(Monkey *monkey)
{
  tr_editor_select_one(monkey->editor, TR_NONE);
  for (guint n = one_in(monkey, 2) ? 1 : 2 + roll(monkey, 3); n > 0; n--) {
    const TrRecord *record = monkey_record(monkey);
    if (record)
      tr_editor_toggle_selected(monkey->editor, record->id);
  }
}

void monkey_take_offer(Monkey *monkey)
{
  const TrKind *offer = NULL;
  for (guint tries = 0; tries < 20 && !offer; tries++) {
    monkey_select(monkey);
    for (guint i = 0, n = 0; tr_kinds[i] && has_selection(monkey->editor); i++)
      if (tr_editor_offers(monkey->editor, tr_kinds[i]) && one_in(monkey, ++n))
        offer = tr_kinds[i];
  }
  if (!offer)
    return;
  g_test_message("  %s", offer->keyword);
  tr_editor_constrain(monkey->editor, offer);
}

static void on_read(TrReading *reading)
{
  g_test_message("  %s", reading->error ? reading->error->message : "is in");
}

void monkey_insert(Monkey *monkey)
{
  static const char *const files[] = {"skeletons/biped-planar.trammel",
                                      "skeletons/quadruped-spatial.trammel",
                                      "parts/dyad.trammel",
                                      "parts/limb.trammel",
                                      "parts/resistor.trammel",
                                      "examples/cube/cube.glb",
                                      "examples/cut-out/arm.png",
                                      "examples/captured-walk/synthetic-walk.bvh"};
  const char *file = ONE_OF(monkey, files);
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "../data", file, NULL);
  g_test_message("  %s", file);
  if (g_str_has_prefix(file, "skeletons")) {
    g_autoptr(TrDocument) skeleton = tr_scene_load(path, NULL);
    tr_editor_insert_skeleton(monkey->editor, skeleton);
  } else if (g_str_has_prefix(file, "parts")) {
    tr_editor_place_part(monkey->editor, "piece",
                         tr_shelf_wrap(tr_scene_load(path, NULL), "piece"));
    monkey_drag(monkey);
  } else {
    tr_editor_read(
        monkey->editor,
        &(TrReading){.purpose = TR_READ_IMPORT, .path = path, .record = TR_NONE, .done = on_read});
  }
}
