/* A flat strip of unit squares from (0, -2) to (20, 2), and an arm of two bones along it. */
#pragma once

#include "src/skin/stage-pose.h"
#include "tests/formats/files.h"

#define ARM                                                                                        \
  "S: point 0 0;E: point 10 0;H: point 20 0;fix S;upper: bone S E joint=rigid;fore: bone E H;"

static inline guint strip_vertex(int x, int y)
{
  return (guint)(5 * x + y + 2);
}

static inline void write_strip(const char *name)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < 105; i++)
    g_string_append_printf(text, "v %d %d 0\nvt %g %g\n", i / 5, i % 5 - 2, (i - i % 5) / 100.0,
                           i % 5 / 4.0);
  for (int i = 1; i <= 100; i++)
    if (i % 5 != 0)
      g_string_append_printf(text, "f %d/%d %d/%d %d/%d %d/%d\n", i, i, i + 5, i + 5, i + 6, i + 6,
                             i + 1, i + 1);
  file_write(name, text->str, -1);
}

/* The scene is "scene.trammel", beside "strip.obj". */
static inline const char *write_strip_scene(const char *records)
{
  g_autofree char *text = scene_text(records);
  write_strip("strip.obj");
  file_write("scene.trammel", text, -1);
  return file_path("scene.trammel");
}

static inline TrVec3 piece_vertex(const TrStage *stage, guint piece, int x, int y)
{
  return tr_widen(tr_stage_piece(stage, piece)->positions[strip_vertex(x, y)]);
}
