/* Skins in scenes: what they follow, their clips, and saving and exporting them. */
#include "solvers/bone.h"
#include "src/formats/export.h"
#include "src/formats/scene.h"
#include "src/model/joints.h"
#include "src/skin/clip.h"
#include "tests/skin/strip.h"

#include <glib/gstdio.h>

static Rig *rig_open(const char *path)
{
  g_autoptr(GError) error = NULL;
  Rig *rig = g_new0(Rig, 1);
  rig->document = tr_scene_open(path, NULL, &error);
  g_assert_no_error(error);
  rig->assembly = tr_assembly_new(rig->document);
  g_assert_true(tr_assembly_solve(rig->assembly));
  rig->state = rig->assembly->state;
  return rig;
}

static TrStage *stage_of(const Rig *rig)
{
  TrStage *stage = tr_stage_new_dressed(rig->assembly);
  tr_stage_pose(stage, rig->assembly->state, TR_NO_CUE);
  tr_stage_deform(stage);
  return stage;
}

static void assert_same_vertices(const Rig *one, const char *path)
{
  g_autoptr(Rig) other = rig_open(path);
  g_autoptr(TrStage) a = stage_of(one);
  g_autoptr(TrStage) b = stage_of(other);
  g_assert_cmpuint(a->pieces->len, ==, b->pieces->len);
  for (guint i = 0; i < a->pieces->len; i++)
    for (guint v = 0; v < tr_stage_piece(a, i)->surface->n_listed; v++)
      assert_near(tr_widen(tr_stage_piece(a, i)->positions[v]),
                  tr_widen(tr_stage_piece(b, i)->positions[v]), 1e-3);
}

static void test_follows_bones(void)
{
  g_autoptr(Rig) rig =
      rig_open(write_strip_scene(ARM "skin file=strip.obj;skin file=strip.obj mode=off order=-1 "
                                     "at=(1,2,0) turn=(0,0,90) scale=2"));
  rig_set(rig, "fore", 90);
  g_autoptr(TrStage) stage = stage_of(rig);
  assert_near(piece_vertex(stage, 1, 0, 2), xy(0, 2), 0.05);
  assert_near(piece_vertex(stage, 1, 20, 2), xy(8, 10), 0.05);
  assert_near(piece_vertex(stage, 1, 10, 0), xy(10, 0), 1e-5);
  assert_near(piece_vertex(stage, 0, 20, 2), xy(1 - 4, 2 + 40), 1e-5);
}

static void test_follows_links(void)
{
  static const char *const links[] = {"bar O A", "plate O A B"};
  for (guint i = 0; i < G_N_ELEMENTS(links); i++) {
    g_autofree char *records =
        g_strdup_printf("O: point 0 0;A: point 20 0;B: point 5 2;fix O;link: %s;drive: motor O "
                        "A;skin link file=strip.obj",
                        links[i]);
    g_autoptr(Rig) rig = rig_open(write_strip_scene(records));
    rig_set(rig, "drive", 200);
    g_autoptr(TrStage) stage = stage_of(rig);
    assert_near(piece_vertex(stage, 0, 20, 2),
                tr_add(polar(xy(0, 0), 20, 200), polar(xy(0, 0), 2, 290)), 1e-5);
    tr_assembly_store(rig->assembly, TR_STORE_KEEP_FORMULAS);
    g_assert_true(tr_scene_save(rig->document, file_path("turned.trammel"), TR_ASSETS_LINK, NULL));
    assert_same_vertices(rig, file_path("turned.trammel"));
  }
}

static void test_channels(void)
{
  float times[] = {1, 3};
  float values[] = {2, 6};
  TrChannel channel = {
      .moves = TR_MOVES_MORPHS, .n_keys = 2, .width = 1, .times = times, .values = values};
  const double linear[][2] = {{0, 2}, {1.5, 3}, {3, 6}, {9, 6}};
  double value[4];
  for (guint i = 0; i < G_N_ELEMENTS(linear); i++) {
    tr_channel_sample(&channel, linear[i][0], value);
    assert_close(value[0], linear[i][1]);
  }
  channel.between = TR_BETWEEN_STEP;
  tr_channel_sample(&channel, 2.99, value);
  assert_close(value[0], 2);

  /* A Hermite span is exact for t^3. */
  channel.between = TR_BETWEEN_CUBIC;
  channel.values = (float[]){3, 1, 3, 27, 27, 27};
  tr_channel_sample(&channel, 1.5, value);
  assert_close(value[0], 3.375);

  /* A quarter turn about z, written the long way round, is taken the short way at an even pace. */
  channel =
      (TrChannel){.moves = TR_MOVES_ROTATION,
                  .n_keys = 2,
                  .width = 4,
                  .times = times,
                  .values = (float[]){0, 0, 0, 1, 0, 0, (float)-M_SQRT1_2, (float)-M_SQRT1_2}};
  TrPlacement local = TR_IN_PLACE;
  tr_channel_place(&channel, 1.5, &local);
  assert_near(tr_rotate(local.rotation, tr_axis(0)), polar(xy(0, 0), 1, 22.5), 1e-6);
}

static void test_export_keeps_the_pose(void)
{
  g_autoptr(Rig) rig = rig_open(write_strip_scene(ARM "skin file=strip.obj at=(2,0,0) scale=0.8"));
  rig_set(rig, "fore", -70);
  g_autoptr(TrStage) stage = stage_of(rig);
  static const char *const names[] = {"out.glb", "out.gltf", "out.obj"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_assert_true(tr_stage_save(stage, file_path(names[i]), NULL));
    assert_same_vertices(rig, file_path(names[i]));
  }
  g_autoptr(Rig) again = rig_open(file_path("out.glb"));
  assert_near(rig_at(again, "fore_head"), xy(10, 0), 1e-6);
  g_assert_cmpfloat_with_epsilon(
      tr_angle_about(tr_axis(2), tr_axis(0), tr_sub(rig_at(again, "fore_tail"), xy(10, 0))),
      -70 * TR_DEGREE, 0.1);
  const guint fore = tr_assembly_bone(again->assembly, rig_id(again, "fore"));
  g_assert_cmpuint(again->state->system->bones[fore].parent, ==,
                   tr_assembly_bone(again->assembly, rig_id(again, "upper")));
}

static void test_cards_in_depth_and_in_a_mirror(void)
{
  write_strip("strip.obj");
  g_autoptr(TrAsset) asset = file_load("strip.obj");
  TrNode *card = tr_asset_add_node(asset, NULL, TR_NONE);
  card->mesh = 0;
  card->local.scale.x = -1;
  g_assert_true(tr_asset_is_flat(asset));
  card->local.translation.z = 1;
  g_assert_false(tr_asset_is_flat(asset));
  file_save(asset, "cards.glb");
  g_autoptr(Rig) rig = rig_open(file_path("cards.glb"));
  g_autoptr(TrStage) stage = stage_of(rig);
  g_autoptr(TrAsset) frozen = tr_stage_freeze(stage);
  TrSurface *mirrored = tr_mesh_surface(tr_asset_mesh(frozen, 1), 0);
  tr_surface_find_normals(mirrored, NULL);
  assert_float3(mirrored->normals[0], 0, 0, 1);
}

static guint count_files(const char *folder)
{
  g_autoptr(GDir) files = g_dir_open(file_path(folder), 0, NULL);
  guint n = 0;
  while (files && g_dir_read_name(files))
    n++;
  return n;
}

static void test_saving_keeps_assets_in_reach(void)
{
  g_autoptr(Rig) rig = rig_open(write_strip_scene(ARM "body: skin file=strip.obj"));
  g_mkdir(file_path("deep"), 0777);
  g_assert_true(tr_scene_save(rig->document, file_path("deep/a.trammel"), TR_ASSETS_LINK, NULL));
  g_autoptr(GBytes) linked = file_bytes("deep/a.trammel");
  g_assert_nonnull(strstr(g_bytes_get_data(linked, NULL), "file=../strip.obj"));

  g_assert_true(tr_scene_save(rig->document, file_path("deep/a.trammel"), TR_ASSETS_GATHER, NULL));
  g_assert_cmpint(g_remove(file_path("strip.obj")), ==, 0);
  assert_same_vertices(rig, file_path("deep/a.trammel"));
  g_autoptr(GBytes) gathered = file_bytes("deep/a.trammel");
  g_autoptr(Rig) again = rig_open(file_path("deep/a.trammel"));
  g_assert_true(tr_scene_save(again->document, file_path("deep/a.trammel"), TR_ASSETS_LINK, NULL));
  g_autoptr(GBytes) twice = file_bytes("deep/a.trammel");
  g_assert_true(g_bytes_equal(gathered, twice));

  /* A file that a copy of the scene names is spared, and then no longer. */
  file_write("deep/a.trammel.bak", g_bytes_get_data(twice, NULL), -1);
  tr_document_remove(again->document, (TrIndices){(TrId[]){rig_id(again, "body")}, 1});
  for (guint left = 2; left-- > 0;) {
    g_assert_true(
        tr_scene_save(again->document, file_path("deep/a.trammel"), TR_ASSETS_LINK, NULL));
    g_assert_cmpuint(count_files("deep/a.assets"), ==, left);
    (void)g_remove(file_path("deep/a.trammel.bak"));
  }
}

static void test_missing_asset(void)
{
  g_autoptr(Rig) rig =
      rig_open(write_strip_scene(ARM "lost: skin file=art/gone.png;skin file=strip.obj"));
  g_assert_nonnull(
      strstr(tr_record_asset(tr_document_find(rig->document, "lost"))->failure, "gone.png"));
  g_autoptr(TrStage) stage = stage_of(rig);
  g_assert_cmpuint(stage->pieces->len, ==, 1);
  g_assert_true(tr_scene_save(rig->document, file_path("b.trammel"), TR_ASSETS_GATHER, NULL));
  g_autoptr(GBytes) saved = file_bytes("b.trammel");
  g_assert_nonnull(strstr(g_bytes_get_data(saved, NULL), "file=art/gone.png"));
}

/* The skin has weights of its own. Its bar is turned upright, and half of a morph lifts its end
 * by 1.5. */
static void test_released_version_keeps_its_skin(void)
{
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "fixtures", "version-1.trammel", NULL);
  g_autoptr(Rig) rig = rig_open(path);
  g_autoptr(TrStage) stage = stage_of(rig);
  assert_near(piece_vertex(stage, 0, 20, 0), xy(100 - 1.5, 20), 1e-4);
}

static void test_examples(void)
{
  static const char *const names[] = {"cut-out.trammel", "dinosaur.trammel"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "..", "data", "examples", names[i], NULL);
    g_autoptr(Rig) rig = rig_open(path);
    g_autoptr(TrStage) stage = stage_of(rig);
    TR_FOREACH_RECORD (record, rig->document)
      g_assert_true(!tr_record_asset(record) || !tr_record_asset(record)->failure);
    g_assert_cmpuint(stage->asset->notes->len, ==, 0);
    g_assert_true(tr_stage_save(stage, file_path("example.glb"), NULL));
    assert_same_vertices(rig, file_path("example.glb"));
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/stage/bones", test_follows_bones);
  g_test_add_func("/stage/links", test_follows_links);
  g_test_add_func("/stage/channels", test_channels);
  g_test_add_func("/stage/export", test_export_keeps_the_pose);
  g_test_add_func("/stage/cards", test_cards_in_depth_and_in_a_mirror);
  g_test_add_func("/stage/saving", test_saving_keeps_assets_in_reach);
  g_test_add_func("/stage/missing", test_missing_asset);
  g_test_add_func("/stage/version-1", test_released_version_keeps_its_skin);
  g_test_add_func("/stage/examples", test_examples);
  return g_test_run();
}
