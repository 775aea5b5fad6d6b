/* A baked clip, written and read again, moves as the scene does. */
#include "src/formats/bake.h"
#include "src/formats/scene.h"
#include "src/motion/player.h"
#include "src/skin/clip.h"
#include "src/skin/stage-pose.h"
#include "tests/formats/files.h"

static TrAsset *bake(const TrAssembly *assembly, const TrWardrobe *wardrobe)
{
  g_autofree char *trouble = NULL;
  g_autoptr(TrAsset) asset = tr_bake(assembly, wardrobe, NULL, &trouble, NULL);
  g_assert_null(trouble);
  file_save(asset, "baked.glb");
  return file_load("baked.glb");
}

static guint node_named(const TrAsset *asset, const char *name)
{
  for (guint i = 0; i < asset->nodes->len; i++)
    if (g_strcmp0(tr_asset_node(asset, i)->name, name) == 0)
      return i;
  g_assert_not_reached();
}

static TrAffine place_at(const TrAsset *asset, const char *name, double seconds)
{
  g_autoptr(TrAsset) posed = tr_asset_copy(asset);
  const GArray *channels = tr_asset_clip(asset, 0)->channels;
  for (guint i = 0; i < channels->len; i++) {
    const TrChannel *channel = &g_array_index(channels, TrChannel, i);
    tr_channel_place(channel, seconds, &tr_asset_node(posed, channel->node)->local);
  }
  g_autofree TrAffine *places = tr_asset_places(posed);
  return places[node_named(asset, name)];
}

static void test_linkage(void)
{
  const FourBar linkage = {100, 40, 120, 80, 40, 1, FALSE};
  g_autofree char *text = four_bar_text(linkage);
  g_autoptr(Rig) rig =
      rig_new("%s\nkey drive frame=0 angle=40 curve=linear ; key drive frame=30 angle=400", text);
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  g_autoptr(TrAsset) asset = bake(rig->assembly, wardrobe);
  const TrVec3 along = tr_sub(four_bar_pin(linkage, 40), polar(xy(0, 0), 40, 40));
  for (guint frame = 0; frame <= 30; frame++) {
    const TrVec3 pin = four_bar_pin(linkage, 40 + 12.0 * frame);
    assert_near(place_at(asset, "B", frame / 30.0).origin, pin, 1e-4);
    assert_near(tr_affine_point(place_at(asset, "coupler", frame / 30.0), along), pin, 1e-4);
  }
  /* A and B move, the crank and the rocker turn, and the coupler does both. */
  g_assert_cmpuint(tr_asset_clip(asset, 0)->channels->len, ==, 6);
}

static void test_actor(void)
{
  g_autoptr(Rig) rig =
      rig_new("O: point 0 0; A: point 4 0; arm: bar O A; it: actor arm birth=3 pivot=O;"
              "action it turn frames=9 angle=90; action it scale frames=0 factor=2; action it move "
              "frames=3 by=(0,0,5)");
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  g_autoptr(TrAsset) asset = bake(rig->assembly, wardrobe);
  g_assert_cmpfloat(tr_affine_determinant(place_at(asset, "arm", 0)), ==, 0);
  assert_near(tr_affine_point(place_at(asset, "arm", 6 / 30.0), xy(4, 0)), polar(xy(0, 0), 4, 30),
              1e-4);
  assert_near(tr_affine_point(place_at(asset, "arm", 15 / 30.0), xy(4, 0)), tr_vec(0, 8, 5), 1e-4);
  assert_near(place_at(asset, "A", 15 / 30.0).origin, tr_vec(0, 8, 5), 1e-4);
}

static void test_driver(void)
{
  const char *crank =
      "scene fps=10 hold=2 ; O: point 0 0 ; A: point 4 0 ; fix O ; bar O A ; motor O A";
  g_autoptr(Rig) rig = rig_new("%s speed=180", crank);
  g_autoptr(Rig) idle = rig_new("%s speed=0", crank);
  g_assert_true(tr_bake_is_wanted(rig->document, rig->assembly->compiled, "a.GLB"));
  g_assert_false(tr_bake_is_wanted(rig->document, rig->assembly->compiled, "a.obj"));
  g_assert_false(tr_bake_is_wanted(idle->document, idle->assembly->compiled, "a.glb"));
  g_autoptr(TrWardrobe) wardrobe = tr_wardrobe_new();
  g_autoptr(TrAsset) asset = bake(rig->assembly, wardrobe);
  assert_close(tr_clip_seconds(tr_asset_clip(asset, 0)), 2);
  assert_near(place_at(asset, "A", 0.35).origin, polar(xy(0, 0), 4, 36), 1e-5);
  assert_near(place_at(asset, "A", 0.15).origin, xy(4, 0), 1e-5);
  g_assert_null(tr_bake(rig->assembly, wardrobe, &(TrProgress){.cancelled = TRUE}, NULL, NULL));
}

static TrWardrobe *dress(const TrAssembly *assembly)
{
  TrWardrobe *wardrobe = tr_wardrobe_new();
  tr_wardrobe_update(wardrobe, assembly);
  tr_wardrobe_make(wardrobe, NULL);
  return wardrobe;
}

static void assert_same_vertices(const char *records)
{
  g_autofree char *text = scene_text(records);
  file_write("scene.trammel", text, -1);
  g_autoptr(GError) error = NULL;
  g_autoptr(TrDocument) scene = tr_scene_open(file_path("scene.trammel"), NULL, &error);
  g_assert_no_error(error);
  g_autoptr(TrAssembly) assembly = tr_assembly_new(scene);
  tr_assembly_solve(assembly);
  g_autoptr(TrWardrobe) wardrobe = dress(assembly);
  tr_asset_unref(bake(assembly, wardrobe));
  g_autoptr(TrDocument) imported = tr_scene_open(file_path("baked.glb"), NULL, NULL);
  g_autoptr(TrAssembly) skeleton = tr_assembly_new(imported);
  tr_assembly_solve(skeleton);
  g_autoptr(TrStage) got = tr_stage_new_dressed(skeleton);
  g_autoptr(TrPlayer) player = tr_player_new(assembly);
  TrVec3 ends[2];
  for (guint number = 0; number <= 10; number++) {
    g_autoptr(TrFrame) frame = tr_player_frame(player, number);
    g_autoptr(TrStage) wanted = tr_frame_stage(frame, wardrobe);
    tr_stage_pose(got, skeleton->state, (TrCue){0, number / 30.0});
    tr_stage_deform(got);
    tr_stage_deform(wanted);
    const TrPiece *piece = tr_stage_piece(wanted, 0);
    for (guint v = 0; v < piece->surface->n_vertices; v++)
      assert_near(tr_widen(tr_stage_piece(got, 0)->positions[v]), tr_widen(piece->positions[v]),
                  1e-4);
    ends[number > 0] = tr_widen(piece->positions[2]);
  }
  g_assert_cmpfloat(tr_distance(ends[0], ends[1]), >, 1);
}

static void test_reaching_skin(void)
{
  file_write("strip.obj",
             "v 0 -1 0\nv 5 -1 0\nv 10 -1 0\nv 10 1 0\nv 5 1 0\nv 0 1 0\nf 1 2 5 6\nf 2 3 4 5\n",
             -1);
  assert_same_vertices("S: point 0 0 ; E: point 5 0.5 ; H: point 10 0 ; T: point 10 0 ; fix S ; "
                       "upper: bone S E ; lower: bone E H ; reach H T ; skin file=strip.obj ; "
                       "key T frame=0 x=10 y=0 ; key T frame=10 x=2 y=6");
}

static void test_placed_skin(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load("one.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n");
  file_save(asset, "one.glb");
  assert_same_vertices("ball: skin file=one.glb ; key ball frame=0 at=(0,0,0) scale=1 ; "
                       "key ball frame=10 at=(3,5,0) scale=2");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bake/linkage", test_linkage);
  g_test_add_func("/bake/driver", test_driver);
  g_test_add_func("/bake/reaching-skin", test_reaching_skin);
  g_test_add_func("/bake/placed-skin", test_placed_skin);
  g_test_add_func("/formats/bake/actor", test_actor);
  return g_test_run();
}
