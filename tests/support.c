#include "tests/support.h"

#include "solvers/drag.h"
#include "src/formats/scene.h"
#include "src/model/number.h"

#include <unistd.h>

char *scene_text(const char *records)
{
  return g_strdelimit(g_strconcat("trammel 1\n", records, "\n", NULL), ";", '\n');
}

Rig *rig_unsolved(const char *records)
{
  g_autofree char *text = scene_text(records);
  g_autoptr(GError) error = NULL;
  Rig *rig = g_new(Rig, 1);
  rig->document = tr_scene_read(text, "test", &error);
  g_assert_no_error(error);
  rig->assembly = tr_assembly_new(rig->document);
  rig->state = rig->assembly->state;
  return rig;
}

Rig *rig_new(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *records = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  Rig *rig = rig_unsolved(records);
  tr_assembly_solve(rig->assembly);
  return rig;
}

Rig *rig_reopen(Rig *rig)
{
  tr_assembly_store(rig->assembly, TR_STORE_DRAGGED);
  g_autofree char *saved = g_strchomp(tr_scene_write(rig->document));
  Rig *again = rig_new("%s", strchr(saved, '\n') + 1);
  tr_assembly_store(again->assembly, TR_STORE_DRAGGED);
  g_autofree char *saved_again = g_strchomp(tr_scene_write(again->document));
  g_assert_cmpstr(saved_again, ==, saved);
  return again;
}

void rig_free(Rig *rig)
{
  tr_assembly_free(rig->assembly);
  tr_document_free(rig->document);
  g_free(rig);
}

TrId rig_id(const Rig *rig, const char *name)
{
  return tr_document_find(rig->document, name)->id;
}

guint rig_anchor(const Rig *rig, const char *name)
{
  return tr_assembly_anchor(rig->assembly, rig_id(rig, name));
}

TrVec3 rig_at(const Rig *rig, const char *name)
{
  return rig->state->at[rig_anchor(rig, name)];
}

double rig_number(const Rig *rig, const char *name)
{
  return tr_assembly_number(rig->assembly, rig_id(rig, name), 0);
}

gboolean rig_set(Rig *rig, const char *name, double number)
{
  const TrNumberText text = tr_number_exact(number);
  TrEdit edit = {.record = rig_id(rig, name), .text = text.text};
  g_autoptr(GError) error = NULL;
  tr_assembly_store(rig->assembly, TR_STORE_KEEP_FORMULAS);
  tr_assembly_edit(rig->assembly, &edit, &error);
  g_assert_no_error(error);
  rig->state = rig->assembly->state;
  return edit.outcome == TR_MOVE_ARRIVED;
}

void rig_drag(Rig *rig, const char *name, TrVec3 goal)
{
  g_assert_true(tr_drag(rig->state, rig_anchor(rig, name), goal));
}

const char *scratch_folder(void)
{
  g_autofree char *path =
      g_strdup_printf("%s/scratch%s-%d", g_test_get_dir(G_TEST_BUILT), g_test_get_path(), getpid());
  g_assert_cmpint(g_mkdir_with_parents(path, 0700), ==, 0);
  return g_intern_string(path);
}

TrVec3 dyad(TrVec3 a, double from_a, TrVec3 b, double from_b, int side)
{
  const double gap = tr_distance(a, b);
  const double cosine = (from_a * from_a + gap * gap - from_b * from_b) / (2 * from_a * gap);
  return tr_add(a, tr_polar(from_a, tr_heading(tr_sub(b, a)) + side * acos(CLAMP(cosine, -1, 1))));
}

void add_point(GString *scene, const char *name, TrVec3 at)
{
  g_string_append_printf(scene, "%s: point %.17g %.17g\n", name, at.x, at.y);
}

TrVec3 four_bar_pin(FourBar linkage, double degrees)
{
  return dyad(polar(xy(0, 0), linkage.crank, degrees), linkage.coupler, xy(linkage.ground, 0),
              linkage.rocker, linkage.side);
}

char *four_bar_text(FourBar linkage)
{
  GString *scene = g_string_new("O: point 0 0; fix O; fix G\n");
  add_point(scene, "G", xy(linkage.ground, 0));
  add_point(scene, "A", polar(xy(0, 0), linkage.crank, linkage.angle));
  add_point(scene, "B", four_bar_pin(linkage, linkage.angle));
  if (linkage.coupled) {
    add_point(scene, "twin", four_bar_pin(linkage, linkage.angle));
    g_string_append(scene, "join B twin\n");
  }
  g_string_append_printf(scene,
                         "crank: bar O A length=%.17g; coupler: bar A B length=%.17g\n"
                         "rocker: bar G %s length=%.17g; drive: motor O A angle=%.17g\n",
                         linkage.crank, linkage.coupler, linkage.coupled ? "twin" : "B",
                         linkage.rocker, linkage.angle);
  return g_string_free(scene, FALSE);
}

Rig *four_bar_new(FourBar linkage)
{
  g_autofree char *text = four_bar_text(linkage);
  return rig_new("%s", text);
}
