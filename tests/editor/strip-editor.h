/* An editor with the strip in it, at 20 pixels to the unit. */
#pragma once

#include "src/editor/binding.h"
#include "src/editor/skin-tools.h"
#include "tests/editor/hand.h"
#include "tests/skin/strip.h"

static inline TrEditor *editor_of_file(const char *path)
{
  TrEditor *editor = tr_editor_new();
  g_assert_true(read_file(editor, TR_READ_OPEN, path, TR_NONE));
  editor->camera = (TrCamera){.centre = {10, 0, 0}, .scale = 20, .width = 800, .height = 600};
  editor->keeps_fitted = FALSE;
  return editor;
}

static inline TrEditor *strip_editor(const char *records)
{
  return editor_of_file(write_strip_scene(records));
}

static inline TrEditor *reopened(TrEditor *editor)
{
  g_assert_true(tr_editor_save(editor, file_path("saved.trammel"), NULL));
  return editor_of_file(file_path("saved.trammel"));
}

static inline void set(TrEditor *editor, const char *name, const char *value)
{
  g_assert_true(tr_editor_set_field(editor, id_of(editor, name), 0, value, NULL));
  settle(editor);
}

static inline TrVec3 vertex_of(const TrEditor *editor, int x, int y)
{
  return piece_vertex(tr_editor_stage(editor), 0, x, y);
}

static inline double share_at(const TrEditor *editor, const char *bone, int x, int y)
{
  const TrStage *stage = tr_editor_stage(editor);
  g_autofree float *shares = tr_piece_shares(stage, tr_stage_piece(stage, 0),
                                             tr_stage_find_carrier(stage, id_of(editor, bone)));
  return shares[strip_vertex(x, y)];
}
