#include "tests/fuzz/targets.h"

#include "src/formats/bone-map.h"
#include "src/formats/scene.h"
#include "src/formats/targets.h"
#include "src/formats/text.h"
#include "src/model/equation.h"
#include "src/model/formula.h"
#include "src/model/strokes.h"
#include "tests/formats/files.h"

#include <glib/gstdio.h>

/* Larger scenes are only read and written, to keep the fuzzer quick. */
enum { MOST_COMPILED_RECORDS = 300 };

static char *put(GBytes *bytes, const char *folder, const char *name)
{
  char *path = g_build_filename(folder, name, NULL);
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  (void)g_remove(path);
  g_assert_true(
      g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

/* An input is two files if it has a form feed. Writes the second, and returns the first. */
static GBytes *put_side_file(GBytes *input, const char *folder, const char *name)
{
  gsize size = 0;
  const char *data = g_bytes_get_data(input, &size);
  const char *feed = size ? memchr(data, '\f', size) : NULL;
  const gsize length = feed ? (gsize)(feed - data) : size;
  const gsize rest = feed ? length + 1 : size;
  g_autoptr(GBytes) side = g_bytes_new_from_bytes(input, rest, size - rest);
  g_free(put(side, folder, name));
  /* A copy, so that reading past its end is caught. */
  return g_bytes_new(data, length);
}

static char *decode(GBytes *bytes, GError **error)
{
  return tr_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "input", error);
}

static void assert_writes_stably(const TrDocument *document, const char *folder)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *text = tr_scene_write(document);
  g_autoptr(TrDocument) again = tr_scene_read_in(text, "written", folder, &error);
  g_assert_no_error(error);
  g_autofree char *text_again = tr_scene_write(again);
  g_assert_cmpstr(text_again, ==, text);
}

/* Such a part could be read from outside the folder. */
static gboolean has_part_with_path(const char *text)
{
  return g_regex_match_simple("(*ANYCRLF)part(?!=).*[/\\\\]", text, G_REGEX_CASELESS, 0);
}

static gboolean run_scene(GBytes *input, const char *folder)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = put_side_file(input, folder, "side.trammel");
  g_autofree char *both = decode(input, &error);
  if (both && has_part_with_path(both))
    return FALSE;
  g_autofree char *text = both ? decode(bytes, &error) : NULL;
  g_autoptr(TrDocument) document = text ? tr_scene_read_in(text, "input", folder, &error) : NULL;
  if (!document) {
    assert_blames(error, "input:");
    return FALSE;
  }
  assert_writes_stably(document, folder);
  if (tr_document_n_ids(document) <= MOST_COMPILED_RECORDS)
    tr_assembly_free(tr_assembly_new(document));
  return TRUE;
}

static const double *look_up(const char *name, gpointer value)
{
  return strlen(name) == 1 ? value : NULL;
}

static gboolean reads_as_formula(const char *text)
{
  double value = 2;
  double result = 0;
  g_autoptr(GError) error = NULL;
  g_autoptr(TrCalculator) calculator = tr_calculator_new(look_up, &value);
  g_autofree char *renamed = tr_formula_rename(text, "r", "r");
  g_assert_cmpstr(renamed, ==, text);
  if (tr_calculate(calculator, text, &result, &error))
    g_assert_true(isfinite(result));
  else
    assert_blames(error, "");
  return !error;
}

static gboolean reads_as_equation(const char *text)
{
  g_autoptr(TrDocument) document = tr_scene_read(
      "trammel 1\nr: param 2\nP: point 1 2\nQ: point 3 4\nu: variable 1\nv: variable 2\n", "names",
      NULL);
  g_autoptr(GError) error = NULL;
  TrStatement statement;
  if (tr_statement_read(&statement, document, text, &error))
    g_assert_true(statement.n_terms > 0 && statement.n_terms <= TR_MOST_TERMS);
  else
    assert_blames(error, "");
  return !error;
}

/* The little languages of fields: formulas, equations and a symbol's strokes. */
static gboolean run_formula(GBytes *input, const char *folder)
{
  g_autofree char *text = decode(input, NULL);
  return text &&
         reads_as_formula(text) + reads_as_equation(text) + tr_strokes_check(text, NULL) > 0;
}

static gboolean read_asset(GBytes *input, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return reads_soundly(input, path);
}

#define ASSET_TARGET(ending)                                                                       \
  static gboolean run_##ending(GBytes *input, const char *folder)                                  \
  {                                                                                                \
    return read_asset(input, folder, "input." #ending);                                            \
  }

/* Its reader tells GLB by the first bytes. */
ASSET_TARGET(gltf)
ASSET_TARGET(ply)
ASSET_TARGET(stl)
ASSET_TARGET(bvh)
ASSET_TARGET(c3d)
ASSET_TARGET(trc)
ASSET_TARGET(csv)

static gboolean run_obj(GBytes *input, const char *folder)
{
  g_autoptr(GBytes) mesh = put_side_file(input, folder, "side.mtl");
  return read_asset(mesh, folder, "input.obj");
}

static gboolean run_acclaim(GBytes *input, const char *folder)
{
  g_autoptr(GBytes) motion = put_side_file(input, folder, "side.asf");
  g_autofree char *path = g_build_filename(folder, "side.asf", NULL);
  g_autoptr(GBytes) skeleton = tr_file_load(path, TR_LARGEST_ASSET_MB, NULL);
  return reads_soundly(skeleton, path) && read_asset(motion, folder, "input.amc");
}

static gboolean run_targets(GBytes *input, const char *folder)
{
  g_autofree char *path = put(input, folder, "targets.csv");
  g_autofree char *note = NULL;
  g_autoptr(GError) error = NULL;
  g_autoptr(TrDocument) document = tr_targets_load(path, &note, &error);
  (void)tr_file_has_targets(path);
  if (document)
    assert_writes_stably(document, folder);
  else
    assert_blames(error, path);
  return document != NULL;
}

static TrDocument *leg_with_capture(void)
{
  static const char bvh[] = "HIERARCHY ROOT hip { OFFSET 0 0 0 CHANNELS 1 Zrotation\n"
                            "JOINT knee { OFFSET 0 -4 0 CHANNELS 1 Zrotation\n"
                            "End Site { OFFSET 0 -4 0 } } }\n"
                            "MOTION\nFrames: 1\nFrame Time: 0.5\n0 0\n";
  g_autofree char *text =
      scene_text("step: capture file=step.bvh; H: point 0 8; K: point 0 4; F: point 0 0;"
                 "thigh: bone H K; shin: bone K F");
  g_autoptr(GBytes) bytes = g_bytes_new_static(bvh, strlen(bvh));
  g_autoptr(TrAsset) asset = tr_asset_read(bytes, "step.bvh", NULL, NULL);
  TrDocument *document = tr_scene_read(text, "leg", NULL);
  tr_document_set_asset(document, 0, asset);
  return document;
}

static gboolean run_bone_map(GBytes *input, const char *folder)
{
  g_autofree char *path = put(input, folder, "map.csv");
  g_autoptr(TrDocument) document = leg_with_capture();
  const guint n_ids = tr_document_n_ids(document);
  g_autoptr(GError) error = NULL;
  if (tr_bone_map_load(document, 0, path, &error)) {
    assert_writes_stably(document, folder);
    return TRUE;
  }
  assert_blames(error, path);
  g_assert_cmpuint(tr_document_n_ids(document), ==, n_ids);
  return FALSE;
}

const FuzzTarget fuzz_targets[] = {{"acclaim", run_acclaim}, {"bone-map", run_bone_map},
                                   {"bvh", run_bvh},         {"c3d", run_c3d},
                                   {"csv", run_csv},         {"formula", run_formula},
                                   {"gltf", run_gltf},       {"obj", run_obj},
                                   {"ply", run_ply},         {"scene", run_scene},
                                   {"stl", run_stl},         {"targets", run_targets},
                                   {"trc", run_trc},         {NULL, NULL}};
