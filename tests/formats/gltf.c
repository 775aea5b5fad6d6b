#include "tests/formats/files.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <unistd.h>

/* The buffer of the sample, whose views are its members in turn. */
typedef struct {
  struct {
    float position[3];
    guint16 uv[2];
  } vertices[4];
  struct {
    guint8 joints[8], weights[8];
  } skin[4];
  guint8 indices[8];
  guint32 sparse_index;
  float sparse_value[3];
  float times[2], moves[6];
  gint16 turns[8];
  float spline[6];
  float matrices[5][16];
} Buffer;

/* With ' for ". Two primitives share their vertices, and parents come after their children. */
static const char sample[] =
    "{'asset':{'version':'2.0'},\n"
    "'buffers':[{'uri':'the%20body.bin','byteLength':544}],\n"
    "'bufferViews':[{'buffer':0,'byteLength':64,'byteStride':16},\n"
    " {'buffer':0,'byteOffset':64,'byteLength':64,'byteStride':16},\n"
    " {'buffer':0,'byteOffset':128,'byteLength':8},{'buffer':0,'byteOffset':136,'byteLength':4},\n"
    " {'buffer':0,'byteOffset':140,'byteLength':12},\n"
    " {'buffer':0,'byteOffset':152,'byteLength':392}],\n"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},\n"
    " {'bufferView':0,'byteOffset':12,'componentType':5123,'normalized':true,'count':4,"
    "'type':'VEC2'},\n"
    " {'bufferView':1,'componentType':5121,'count':4,'type':'VEC4'},\n"
    " {'bufferView':1,'byteOffset':4,'componentType':5121,'count':4,'type':'VEC4'},\n"
    " {'bufferView':1,'byteOffset':8,'componentType':5121,'normalized':true,'count':4,"
    "'type':'VEC4'},\n"
    " {'bufferView':1,'byteOffset':12,'componentType':5121,'normalized':true,'count':4,"
    "'type':'VEC4'},\n"
    " {'bufferView':2,'componentType':5121,'count':3,'type':'SCALAR'},\n"
    " {'bufferView':2,'byteOffset':3,'componentType':5121,'count':3,'type':'SCALAR'},\n"
    " {'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':1,\n"
    "  'indices':{'bufferView':3,'componentType':5125},'values':{'bufferView':4}}},\n"
    " {'bufferView':5,'componentType':5126,'count':2,'type':'SCALAR'},\n"
    " {'bufferView':5,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'},\n"
    " {'bufferView':5,'byteOffset':32,'componentType':5122,'normalized':true,'count':2,"
    "'type':'VEC4'},\n"
    " {'bufferView':5,'byteOffset':48,'componentType':5126,'count':6,'type':'SCALAR'},\n"
    " {'bufferView':5,'byteOffset':72,'componentType':5126,'count':5,'type':'MAT4'}],\n"
    "'images':[{'uri':'maps/skin.png'}],'samplers':[{'magFilter':9728,'wrapT':33648}],\n"
    "'textures':[{'source':0,'sampler':0}],\n"
    "'materials':[{'name':'%s \\'<b>\\' \\u00e9\\n','alphaMode':'MASK','alphaCutoff':0.25,\n"
    "  "
    "'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0.25,1],'baseColorTexture':{'index':0}}}],\n"
    "'meshes':[{'name':'body','weights':[0.5],'extras':{'targetNames':['smile']},'primitives':[\n"
    "  {'indices':6,'material':0,'targets':[{'POSITION':8}],'attributes':{'POSITION':0,\n"
    "   'TEXCOORD_0':1,'JOINTS_0':2,'JOINTS_1':3,'WEIGHTS_0':4,'WEIGHTS_1':5}},\n"
    "  {'indices':7,'targets':[{'POSITION':8}],'attributes':{'POSITION':0,\n"
    "   'TEXCOORD_0':1,'JOINTS_0':2,'JOINTS_1':3,'WEIGHTS_0':4,'WEIGHTS_1':5}}]},\n"
    " {'name':'hat','primitives':[{'mode':5,'attributes':{'POSITION':0}}]}],\n"
    "'skins':[{'joints':[0,1,2,3,4],'inverseBindMatrices':13},{'joints':[4,3,2,1,0]}],\n"
    "'nodes':[{'name':'head','translation':[0,2,0],'children':[7]},{},{},{},\n"
    " {'name':'hips','children':[0,1,2,3],'matrix':[0,2,0,0,-2,0,0,0,0,0,2,0,5,0,0,1]},\n"
    " {'mesh':0,'skin':0},{'mesh':0,'skin':1},{'name':'hat','mesh':1,'translation':[1,0,0]}],\n"
    "'scenes':[{'nodes':[4,5,6]}],\n"
    "'animations':[{'name':'walk','samplers':[{'input':9,'output':10,'interpolation':'STEP'},\n"
    "   {'input':9,'output':11}],'channels':[{'sampler':1,'target':{'node':1,'path':'rotation'}},\n"
    "   {'sampler':0,'target':{'node':0,'path':'translation'}}]},\n"
    " {'name':'grin','samplers':[{'input':9,'output':12,'interpolation':'CUBICSPLINE'}],\n"
    "  'channels':[{'sampler':0,'target':{'node':5,'path':'weights'}}]}]}\n";

static void write_buffer(const char *name)
{
  G_STATIC_ASSERT(sizeof(Buffer) == 544);
  Buffer buffer = {
      .vertices = {{{0, 0, 0}, {0, 0}},
                   {{1.5F, 0, 0}, {65535, 0}},
                   {{0, 1, 0}, {0, 13107}},
                   {{1.5F, 1, 0}, {65535, 65535}}},
      .skin = {{{0, 1, 2, 3, 4}, {17, 34, 51, 68, 85}}, {{2}, {255}}, {{1, 3}, {10, 30}}},
      .indices = {0, 1, 2, 3, 2, 1},
      .sparse_index = 2,
      .sparse_value = {0, 0, 0.25F},
      .times = {0.125F, 0.7F},
      .moves = {1, 2, 3, 4, 5, 6},
      .turns = {0, 0, 0, 32767, 0, 0, -32768, 0},
      .spline = {-1, 0, 2, 3, 1, 4}};
  for (guint i = 0; i < 5; i++) {
    float *matrix = buffer.matrices[i];
    matrix[0] = matrix[5] = matrix[10] = matrix[15] = 1;
    matrix[13] = -(float)i;
  }
  file_write(name, &buffer, sizeof buffer);
}

/* As model/a.gltf, with the files that it names. */
static void write_sample_with(const char *old, const char *replacement)
{
  g_autofree char *text = g_strdelimit(text_with(sample, old, replacement), "'", '"');
  file_write("model/a.gltf", text, -1);
  write_buffer("model/the body.bin");
  g_autoptr(TrImage) image = image_of_two_pixels();
  file_write("model/maps/skin.png", g_bytes_get_data(image->file, NULL),
             (gssize)g_bytes_get_size(image->file));
}

static TrAsset *load_sample_with(const char *old, const char *replacement)
{
  write_sample_with(old, replacement);
  return file_load("model/a.gltf");
}

static TrAsset *load_sample(void)
{
  return load_sample_with("{", "{");
}

static void check_nodes(const TrAsset *asset)
{
  g_assert_cmpuint(asset->nodes->len, ==, 8);
  g_assert_cmpstr(tr_asset_node(asset, 0)->name, ==, "head");
  g_assert_cmpuint(tr_asset_node(asset, 0)->parent, ==, 4);
  const TrNode *hat = tr_asset_node(asset, 7);
  g_assert_true(hat->parent == 0 && hat->mesh == 1 && hat->armature == TR_NONE);
  g_autofree TrAffine *places = tr_asset_places(asset);
  assert_near(places[7].origin, tr_vec(1, 2, 0), 1e-12);
  g_assert_cmpuint(tr_asset_node(asset, 5)->armature, ==, 0);
  g_assert_cmpuint(tr_asset_node(asset, 6)->armature, ==, 1);
  assert_near(tr_armature_joint(tr_asset_armature(asset, 0), 3)->unbind.origin, xy(0, -3), 0);
  g_assert_cmpuint(tr_armature_joint(tr_asset_armature(asset, 1), 0)->node, ==, 4);
}

static void check_meshes(const TrAsset *asset)
{
  const TrMesh *body = tr_asset_mesh(asset, 0);
  const TrSurface *surface = first_surface(asset);
  g_assert_cmpuint(body->surfaces->len, ==, 1);
  g_assert_cmpuint(surface->n_vertices, ==, 4);
  assert_float3(surface->positions[1], 1.5, 0, 0);
  assert_float3(surface->positions[3], 1.5, 1, 0);
  assert_float3(surface->normals[3], 0, 0, 1);
  assert_close(surface->uvs[2].v, 0.2);
  assert_triangle(surface->triangles[1], 3, 2, 1);
  g_assert_true(surface->runs[0].material == 0 && surface->runs[1].material == TR_NONE);
  g_assert_cmpstr(body->morph_names->pdata[0], ==, "smile");
  assert_close(g_array_index(body->morph_weights, double, 0), 0.5);
  assert_float3(surface->morphs[0].positions[1], 0, 0, 0);
  assert_float3(surface->morphs[0].positions[2], 0, 0, 0.25);
  const TrSurface *strip = tr_mesh_surface(tr_asset_mesh(asset, 1), 0);
  g_assert_cmpuint(strip->n_triangles, ==, 2);
  assert_triangle(strip->triangles[1], 1, 3, 2);
}

static void check_weights(const TrWeights *weights)
{
  g_assert_cmpuint(weights->width, ==, 8);
  for (guint i = 0; i < 5; i++) {
    g_assert_cmpuint(weights->joints[i], ==, 4 - i);
    assert_close(weights->weights[i], (5 - i) / 15.0);
  }
  /* The third vertex's do not add up to 1 in the file, and the fourth has none. */
  g_assert_cmpuint(weights->joints[16], ==, 3);
  assert_close(weights->weights[16], 0.75);
  assert_close(weights->weights[24], 1);
}

static void check_material(const TrMaterial *material)
{
  const TrTexture *texture = &material->maps[TR_MAP_COLOUR];
  g_assert_cmpstr(material->name, ==, "%s \"<b>\" é\n");
  g_assert_true(material->alpha == TR_ALPHA_MASK && material->cutoff == 0.25);
  assert_close(material->colour[2], 0.25);
  g_assert_cmphex(texture->image->levels[0].pixels[1], ==, 0xFF0000FF);
  g_assert_true(texture->is_blocky && texture->wrap_u == TR_WRAP_REPEAT &&
                texture->wrap_v == TR_WRAP_MIRROR);
}

static void check_clips(const TrAsset *asset)
{
  g_assert_cmpstr(tr_asset_clip(asset, 0)->name, ==, "walk");
  g_assert_cmpstr(tr_asset_clip(asset, 1)->name, ==, "grin");
  const TrChannel *turn = &g_array_index(tr_asset_clip(asset, 0)->channels, TrChannel, 0);
  const TrChannel *move = &g_array_index(tr_asset_clip(asset, 0)->channels, TrChannel, 1);
  const TrChannel *grin = &g_array_index(tr_asset_clip(asset, 1)->channels, TrChannel, 0);
  g_assert_true(turn->node == 1 && turn->moves == TR_MOVES_ROTATION &&
                turn->between == TR_BETWEEN_LINEAR);
  g_assert_true(turn->n_keys == 2 && turn->times[0] == 0.125F && turn->times[1] == 0.7F);
  g_assert_true(turn->values[3] == 1 && turn->values[6] == -1);
  g_assert_true(move->between == TR_BETWEEN_STEP && move->values[5] == 6);
  g_assert_true(grin->moves == TR_MOVES_MORPHS && grin->between == TR_BETWEEN_CUBIC);
  static const float spline[] = {-1, 0, 2, 3, 1, 4};
  g_assert_cmpmem(grin->values, sizeof(float) * 3 * grin->n_keys * grin->width, spline,
                  sizeof spline);
}

static void check_sample(const TrAsset *asset)
{
  check_nodes(asset);
  check_meshes(asset);
  check_weights(&first_surface(asset)->weights);
  check_material(tr_asset_material(asset, 0));
  check_clips(asset);
  g_assert_cmpuint(asset->notes->len, ==, 0);
}

static void test_all_is_read_and_survives_saving(void)
{
  g_autoptr(TrAsset) asset = load_sample();
  check_sample(asset);
  static const char *const names[] = {"out.glb", "OUT.GLTF"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    file_save(asset, names[i]);
    g_autoptr(TrAsset) again = file_load(names[i]);
    check_sample(again);
    assert_same_asset(again, asset);
    assert_can_be_cancelled(names[i]);
  }
}

static void test_decimal_commas_change_nothing(void)
{
  if (use_decimal_commas())
    test_all_is_read_and_survives_saving();
  (void)setlocale(LC_NUMERIC, "C");
}

static void test_texture_transform_is_applied(void)
{
  g_autoptr(TrAsset) asset = load_sample_with(
      "{'index':0}",
      "{'index':0,'extensions':{'KHR_texture_transform':{'offset':[0.5,0],'scale':[2,3]}}}");
  assert_close(first_surface(asset)->uvs[3].u, 2.5);
  assert_close(first_surface(asset)->uvs[3].v, 3);
}

static void test_what_is_left_out_is_noted(void)
{
  static const char *const cases[][3] = {
      {"maps/skin.png", "gone.png", "“gone.png” is left out"},
      {"maps/skin.png", "the body.bin", "not a PNG or JPEG"},
      {"'mode':5", "'mode':1", "Points and lines"},
      {"'nodes':[4,5,6]", "'nodes':[4,5]", "outside the file's main scene"},
      {"'node':1,'path':'rotation'", "'path':'pointer'", "Animation of anything but"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(TrAsset) asset = load_sample_with(cases[i][0], cases[i][1]);
    assert_noted(asset, cases[i][2]);
  }
}

static void test_mistakes_name_place_and_cause(void)
{
  static const char *const cases[][4] = {
      {"'bufferViews':", "'bufferViews'", ":3: ", "not valid JSON"},
      {"'2.0'", "'1.0'", ": ", "Only version 2"},
      {"'scenes'", "'extensionsRequired':['KHR_draco_mesh_compression'],'scenes'", ": ", "draco"},
      {"the%20body", "gone", ": buffers[0]: ", "no such file"},
      {":544", ":545", ": buffers[0]: ", "cut short"},
      {":392", ":393", ": skins[0]: ", "beyond the end of its buffer"},
      {"'count':4", "'count':2147483647", ": meshes[0]: ", "beyond the end of its data"},
      {"'count':4", "'count':3", ": meshes[0]: ", "where 3 are needed"},
      {"'bufferView':0,'componentType':5126,'count':4", "'componentType':5126,'count':9000000",
       ": meshes[0]: ", "has no data"},
      {"'byteStride':16", "'byteStride':4", ": meshes[0]: ", "byteStride"},
      {"'byteOffset':128", "'byteOffset':152", ": meshes[0]: ", "uses vertex 62"},
      {"'byteOffset':136", "'byteOffset':152", ": meshes[0]: ", "sparse accessor"},
      {"[4,3,2,1,0]", "[4,99]", ": skins[1]: ", "nodes[99]"},
      {"[4,3,2,1,0]", "[4,4]", ": skins[1]: ", "twice"},
      {"[4,3,2,1,0]", "[4,3]", ": nodes[6]: ", "follows joint 4"},
      {"'children':[7]", "'children':[4]", ": nodes[", "its own ancestor"},
      {"'children':[7]", "'children':[1]", ": nodes[4]: ", "has a parent already"},
      {"'STEP'", "'BEZIER'", ": animations[0]: ", "interpolation"},
      {"{'bufferView':5,", "{'bufferView':5,'byteOffset':28,", ": animations[0]: ", "not in order"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    write_sample_with(cases[i][0], cases[i][1]);
    assert_refused("model/a.gltf", cases[i][2], cases[i][3]);
  }
}

static void test_other_files_are_not_read(void)
{
  write_buffer("private.bin");
  write_buffer("model/.hidden/private.bin");
  write_buffer("model/diary.txt");
  g_assert_cmpint(symlink("../private.bin", file_path("model/link.bin")), ==, 0);
  const char *const names[] = {"../private.bin", "..%2Fprivate.bin", "link.bin",
                               ".hidden/private.bin", file_path("private.bin")};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    write_sample_with("the%20body.bin", names[i]);
    assert_refused("model/a.gltf", ": buffers[0]: ", "Only files in the model's folder");
  }
  write_sample_with("the%20body.bin", "diary.txt");
  assert_refused("model/a.gltf", ": buffers[0]: ", "must end in .bin");
}

static void test_small_file_cannot_unpack_to_much(void)
{
  g_autoptr(GString) text = g_string_new(
      "{'asset':{'version':'2.0'},'accessors':[{'componentType':5126,'count':90000,'type':'VEC3'}],"
      "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[");
  for (guint i = 0; i < 500; i++)
    g_string_append(text, "{'POSITION':0},");
  file_write("a.gltf", g_strdelimit(g_string_append(text, "{}]}]}]}")->str, "'", '"'), -1);
  assert_refused("a.gltf", ": meshes[0]: ", "would unpack to more than 64 MB");
}

static void test_cut_and_oversized_files_are_refused(void)
{
  g_autoptr(TrAsset) asset = load_sample();
  file_save(asset, "a.glb");
  g_assert_cmpint(truncate(file_path("a.glb"), 1000), ==, 0);
  assert_refused("a.glb", ": ", "cut short");
  g_assert_cmpint(truncate(file_path("a.glb"), ((off_t)TR_LARGEST_ASSET_MB << 20) + 1), ==, 0);
  assert_refused("a.glb", ": ", "limit of 1024 MB");
  g_assert_cmpint(truncate(file_path("a.glb"), 0), ==, 0);
  assert_refused("a.glb", ": ", "empty");
  assert_refused("gone.glb", ": ", "Cannot read");
}

static void test_damage_is_survived(void)
{
  g_autoptr(TrAsset) asset = load_sample();
  file_save(asset, "a.glb");
  assert_survives_damage("model/a.gltf", 200);
  assert_survives_damage("a.glb", 200);
}

/* glTF allows no skin with several roots, no spline of one key, and no name that is not UTF-8. */
static void test_writer_mends_what_gltf_forbids(void)
{
  g_autoptr(TrAsset) asset = load_sample();
  tr_asset_node(asset, 1)->parent = TR_NONE;
  tr_asset_node(asset, 1)->name = g_strdup("caf\xE9");
  g_array_index(tr_asset_clip(asset, 1)->channels, TrChannel, 0).n_keys = 1;
  file_save(asset, "a.glb");
  g_autoptr(TrAsset) again = file_load("a.glb");
  g_assert_cmpuint(tr_asset_node(again, 1)->parent, ==, 8);
  g_assert_cmpuint(tr_asset_node(again, 4)->parent, ==, 8);
  g_assert_cmpstr(tr_asset_node(again, 1)->name, ==, "caf\uFFFD");
  const TrChannel *grin = &g_array_index(tr_asset_clip(again, 1)->channels, TrChannel, 0);
  g_assert_true(grin->between == TR_BETWEEN_STEP && grin->values[0] == 0);
}

static void test_failed_save_leaves_the_old_file(void)
{
  g_autoptr(TrAsset) asset = load_sample();
  tr_asset_node(asset, 7)->local.translation.x = NAN;
  static const char *const names[] = {"old.glb", "old.gltf", "old.obj", "old.fbx"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    file_write(names[i], "old", -1);
    g_autoptr(GError) error = NULL;
    g_assert_false(tr_asset_save(asset, file_path(names[i]), &error));
    g_assert_true(g_str_has_prefix(error->message, file_path(names[i])));
    g_autoptr(GBytes) kept = file_bytes(names[i]);
    g_assert_cmpmem(g_bytes_get_data(kept, NULL), g_bytes_get_size(kept), "old", 3);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/gltf/round-trip", test_all_is_read_and_survives_saving);
  g_test_add_func("/gltf/locale", test_decimal_commas_change_nothing);
  g_test_add_func("/gltf/texture-transform", test_texture_transform_is_applied);
  g_test_add_func("/gltf/notes", test_what_is_left_out_is_noted);
  g_test_add_func("/gltf/mistakes", test_mistakes_name_place_and_cause);
  g_test_add_func("/gltf/other-files", test_other_files_are_not_read);
  g_test_add_func("/gltf/budget", test_small_file_cannot_unpack_to_much);
  g_test_add_func("/gltf/sizes", test_cut_and_oversized_files_are_refused);
  g_test_add_func("/gltf/damage", test_damage_is_survived);
  g_test_add_func("/gltf/mending", test_writer_mends_what_gltf_forbids);
  g_test_add_func("/gltf/failed-save", test_failed_save_leaves_the_old_file);
  return g_test_run();
}
