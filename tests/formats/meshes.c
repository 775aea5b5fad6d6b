#include "tests/formats/files.h"

#include <locale.h>

/* The second vertex has no face, and the first lies on a seam. */
static const char obj[] = "mtllib looks/a.mtl\n"
                          "v 0 0 0\nv 9 9 9\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\n"
                          "vt 0 0\nvt 1 0.25\nvn 0 0 2\n"
                          "usemtl red paint\nf 4/2/1 1/1/1 3/1/1\n"
                          "usemtl skin\nf -5/2/1 -2/2/1 -1/1/1\n";
static const char mtl[] = "newmtl red paint\nKd 1 0 0\nd 0.5\n"
                          "newmtl skin\nmap_Kd -s 1 1 1 my skin.png\n";

static const char stl[] = "solid a\n"
                          "facet normal 0 0 0\nouter loop\n"
                          "vertex 0 0 0\nvertex 1.5 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
                          "facet normal 0 0 0\nouter loop\n"
                          "vertex 1.5 0 0\nvertex 1.5 1 0\nvertex 0 1 0\nendloop\nendfacet\n"
                          "endsolid a\n";

#define PLY_HEADER                                                                                 \
  "ply\nformat ascii 1.0\ncomment TextureFile skin.png\nelement vertex 4\n"                        \
  "property float x\nproperty double y\nproperty short z\n"                                        \
  "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 2\n"                \
  "property list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n"
/* As a float, the first number starts with the byte of a line feed. */
static const char ply[] = PLY_HEADER "1.0000012 0 -2 255 0 0\n2 0 -2 0 128 0\n"
                                     "2 1.5 -2 0 0 0\n1 1.5 -2 0 0 0\n"
                                     "3 2 0 1 6 1 1 0 0 1 0\n3 0 2 3 6 0.5 0.25 1 1 0 1\n";

static const char collada[] =
    "<?xml version='1.0' encoding='utf-8'?>\n"
    "<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>\n"
    "<asset><unit meter='0.01'/><up_axis>Y_UP</up_axis></asset>\n"
    "<library_geometries><geometry id='g' name='sheet'><mesh>\n"
    "<source id='p'><float_array id='pa' count='12'>0 0 0 1.5 0 0 1.5 1 0 0 1 0</float_array>\n"
    "<technique_common><accessor source='#pa' count='4' stride='3'><param name='X' type='float'/>\n"
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>\n"
    "</source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>\n"
    "<triangles count='2'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2 0 2 3</p>\n"
    "</triangles></mesh></geometry></library_geometries>\n"
    "<library_controllers><controller id='c'><skin source='#g'>\n"
    "<source id='j'><Name_array id='ja' count='2'>upper lower</Name_array><technique_common>\n"
    "<accessor source='#ja' count='2'><param name='JOINT' type='name'/></accessor>\n"
    "</technique_common></source><source id='m'><float_array id='ma' count='32'>\n"
    "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 -1 0 0 1 0 0 0 0 1</float_array>\n"
    "<technique_common><accessor source='#ma' count='2' stride='16'>\n"
    "<param name='TRANSFORM' type='float4x4'/></accessor></technique_common></source>\n"
    "<source id='w'><float_array id='wa' count='3'>1 0.25 0.75</float_array><technique_common>\n"
    "<accessor source='#wa' count='3'><param name='WEIGHT' type='float'/></accessor>\n"
    "</technique_common></source><joints><input semantic='JOINT' source='#j'/>\n"
    "<input semantic='INV_BIND_MATRIX' source='#m'/></joints><vertex_weights count='4'>\n"
    "<input semantic='JOINT' source='#j' offset='0'/>\n"
    "<input semantic='WEIGHT' source='#w' offset='1'/>\n"
    "<vcount>1 1 2 1</vcount><v>0 0 0 0 0 1 1 2 1 0</v></vertex_weights>\n"
    "</skin></controller></library_controllers>\n"
    "<library_visual_scenes><visual_scene id='s' name='Scene'>\n"
    "<node id='rig_upper' sid='upper' name='Upper arm' type='JOINT'>\n"
    "<node id='rig_lower' sid='lower' name='Forearm.L' type='JOINT'><translate>0 1 0</translate>\n"
    "</node></node><node id='n' name='Sheet'><instance_controller url='#c'>\n"
    "<skeleton>#rig_upper</skeleton></instance_controller></node>\n"
    "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene>\n"
    "</COLLADA>\n";

static const char fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n }\n}\n"
    "Objects: {\n Geometry: 1, \"Geometry::sheet\", \"Mesh\" {\n"
    "  Vertices: *12 {\n a: 0,0,0,1.5,0,0,1.5,1,0,0,1,0\n }\n"
    "  PolygonVertexIndex: *4 {\n a: 0,1,2,-4\n }\n }\n"
    " Model: 2, \"Model::Sheet\", \"Mesh\" {\n  Version: 232\n  Properties70: {\n"
    "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,2.5,0\n  }\n }\n"
    " AnimationStack: 3, \"AnimStack::slide\", \"\" {\n }\n"
    " AnimationLayer: 4, \"AnimLayer::base\", \"\" {\n }\n"
    " AnimationCurveNode: 5, \"AnimCurveNode::T\", \"\" {\n }\n"
    " AnimationCurve: 6, \"AnimCurve::\", \"\" {\n"
    "  KeyTime: *2 {\n a: 0,23093079000\n }\n  KeyValueFloat: *2 {\n a: 0,7\n }\n }\n}\n"
    "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n C: \"OO\",4,3\n C: \"OO\",5,4\n"
    " C: \"OP\",5,2,\"Lcl Translation\"\n C: \"OP\",6,5,\"d|X\"\n}\n";

static void write_picture(const char *name, gsize n_cut)
{
  g_autoptr(TrImage) image = image_of_two_pixels();
  file_write(name, g_bytes_get_data(image->file, NULL),
             (gssize)(g_bytes_get_size(image->file) - n_cut));
}

static double area_of(const TrSurface *surface)
{
  double area = 0;
  for (guint t = 0; t < surface->n_triangles; t++) {
    const guint32 *corners = surface->triangles[t].corners;
    const TrVec3 first = tr_widen(surface->positions[corners[0]]);
    area += tr_length(tr_cross(tr_sub(tr_widen(surface->positions[corners[1]]), first),
                               tr_sub(tr_widen(surface->positions[corners[2]]), first))) /
            2;
  }
  return area;
}

static void write_looks(void)
{
  file_write("looks/a.mtl", mtl, -1);
  write_picture("looks/my skin.png", 0);
}

static TrAsset *load_obj(void)
{
  write_looks();
  return file_write_and_load("a.obj", obj);
}

static void check_obj(const TrAsset *asset)
{
  const TrSurface *surface = first_surface(asset);
  g_assert_true(surface->n_listed == 5 && surface->n_vertices == 6);
  assert_float3(surface->positions[1], 9, 9, 9);
  assert_float3(surface->positions[2], 1.5, 0, 0);
  assert_float3(surface->positions[5], 0, 0, 0);
  assert_float3(surface->normals[0], 0, 0, 1);
  assert_triangle(surface->triangles[0], 3, 0, 2);
  assert_triangle(surface->triangles[1], 5, 3, 4);
  assert_close(surface->uvs[0].v, 1);
  assert_close(surface->uvs[5].v, 0.75);
  const TrMaterial *paint = tr_asset_material(asset, surface->runs[0].material);
  const TrMaterial *skin = tr_asset_material(asset, surface->runs[1].material);
  g_assert_true(paint->colour[1] == 0 && paint->colour[3] == 0.5 && paint->alpha == TR_ALPHA_BLEND);
  g_assert_cmphex(skin->maps[TR_MAP_COLOUR].image->levels[0].pixels[0], ==, 0xFFFF0000);
  g_assert_cmpuint(asset->notes->len, ==, 0);
}

static void test_obj_keeps_its_vertex_order(void)
{
  g_autoptr(TrAsset) asset = load_obj();
  check_obj(asset);
  g_assert_cmpstr(tr_asset_material(asset, 0)->name, ==, "red paint");
  file_save(asset, "out.obj");
  g_autoptr(TrAsset) again = file_load("out.obj");
  check_obj(again);
  file_save(asset, "out.glb");
  g_autoptr(TrAsset) through_glb = file_load("out.glb");
  check_obj(through_glb);
  assert_can_be_cancelled("a.obj");
}

static void test_concave_face_is_cut_inside_itself(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load(
      "a.obj", "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 \\\n4 5 6 # an L\n");
  g_assert_cmpuint(first_surface(asset)->n_triangles, ==, 4);
  assert_close(area_of(first_surface(asset)), 3);
}

static void test_obj_is_written_where_its_nodes_are(void)
{
  g_autoptr(TrAsset) asset = load_obj();
  TrNode *node = tr_asset_add_node(asset, "two\nv 7 7 7", 0);
  node->mesh = 0;
  node->local.translation.z = 4;
  node->local.scale.x = -2;
  file_save(asset, "out.obj");
  g_autoptr(TrAsset) again = file_load("out.obj");
  const TrSurface *surface = first_surface(again);
  g_assert_cmpuint(surface->n_listed, ==, 10);
  assert_float3(surface->positions[7], -3, 0, 4);
  /* A mirror would turn it inside out. */
  assert_triangle(surface->triangles[1], 7, 5, 8);
}

static void test_what_obj_leaves_out_is_noted(void)
{
  g_autoptr(TrAsset) bare = file_write_and_load("model/a.obj", obj);
  assert_noted(bare, "“looks/a.mtl” are left out");
  write_picture("private.png", 0);
  file_write("model/a.mtl", "newmtl skin\nmap_Kd ../private.png\n", -1);
  g_autoptr(TrAsset) confined = file_load("model/a.obj");
  assert_noted(confined, "Only files in the model's folder");
  write_picture("model/skin.png", 0);
  file_write("model/a.mtl", "newmtl skin\nmap_Kd C:\\Users\\Ann\\skin.png\n", -1);
  g_autoptr(TrAsset) moved = file_load("model/a.obj");
  g_assert_nonnull(tr_asset_material(moved, 1)->maps[TR_MAP_COLOUR].image);
  assert_noted(moved, "such as “red paint”");
  file_write("model/a.mtl", "newmtl skin\nKd 0,5 0,5 0,5\n", -1);
  g_autofree char *mistyped = text_with(obj, "vn", "vv 1\nvn");
  g_autoptr(TrAsset) untidy = file_write_and_load("model/a.obj", mistyped);
  assert_noted(untidy, "decimal point");
  assert_noted(untidy, "line 9, “vv”");
}

static void test_stl_is_welded(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load("a.stl", stl);
  const TrSurface *surface = first_surface(asset);
  g_assert_cmpuint(surface->n_vertices, ==, 4);
  assert_float3(surface->positions[3], 1.5, 1, 0);
  assert_float3(surface->normals[3], 0, 0, 1);
  assert_triangle(surface->triangles[1], 1, 3, 2);
  assert_can_be_cancelled("a.stl");

  guint8 binary[84 + 2 * 50] = "solid, though it is binary";
  binary[80] = 2;
  for (gsize i = 0; i < 6; i++)
    memcpy(binary + 96 + 50 * (i / 3) + 12 * (i % 3),
           &surface->positions[surface->triangles[i / 3].corners[i % 3]], sizeof(TrFloat3));
  file_write("a.stl", binary, sizeof binary);
  g_autoptr(TrAsset) same = file_load("a.stl");
  assert_same_asset(same, asset);
  assert_survives_damage("a.stl", 200);
  file_write("a.stl", binary, sizeof binary - 10);
  assert_refused("a.stl", ": ", "cut short");
}

/* Takes a number from the text, and appends it as a float, double, short, byte or int. */
static void append_binary(GString *file, char **text, char type, gboolean is_big)
{
  const double number = g_ascii_strtod(*text, text);
  const float narrow = (float)number;
  const gint32 whole = (gint32)number;
  const char *bytes = (const char *)&whole;
  if (type == 'f' || type == 'd')
    bytes = type == 'f' ? (const char *)&narrow : (const char *)&number;
  static const guint sizes[] = {['f'] = 4, ['d'] = 8, ['s'] = 2, ['b'] = 1, ['i'] = 4};
  const guint size = sizes[(guint8)type];
  for (guint i = 0; i < size; i++)
    g_string_append_c(file, bytes[is_big ? size - 1 - i : i]);
}

static GString *binary_ply(gboolean is_big)
{
  GString *file = g_string_new(PLY_HEADER);
  g_string_replace(file, "ascii", is_big ? "binary_big_endian" : "binary_little_endian", 1);
  g_autofree char *numbers = g_strdup(ply + strlen(PLY_HEADER));
  char *text = numbers;
  for (guint item = 0; item < 6; item++)
    for (const char *type = item < 4 ? "fdsbbb" : "biiibffffff"; *type; type++)
      append_binary(file, &text, *type, is_big);
  return file;
}

static void test_ply_in_each_encoding(void)
{
  write_picture("skin.png", 0);
  g_autoptr(TrAsset) asset = file_write_and_load("a.ply", ply);
  const TrSurface *surface = first_surface(asset);
  g_assert_true(surface->n_listed == 4 && surface->n_vertices == 5);
  assert_float3(surface->positions[2], 2, 1.5, -2);
  assert_triangle(surface->triangles[0], 2, 0, 1);
  assert_triangle(surface->triangles[1], 4, 2, 3);
  g_assert_cmphex(surface->colours[1], ==, 0xFF008000);
  g_assert_cmphex(surface->colours[4], ==, 0xFFFF0000);
  assert_close(surface->uvs[4].v, 0.75);
  g_assert_nonnull(tr_asset_material(asset, 0)->maps[TR_MAP_COLOUR].image);
  assert_can_be_cancelled("a.ply");
  file_save(asset, "out.glb");
  g_autoptr(TrAsset) again = file_load("out.glb");
  g_assert_cmphex(first_surface(again)->colours[1], ==, 0xFF008000);
  for (gboolean is_big = FALSE; is_big <= TRUE; is_big++) {
    g_autoptr(GString) binary = binary_ply(is_big);
    file_write("a.ply", binary->str, (gssize)binary->len);
    g_autoptr(TrAsset) same = file_load("a.ply");
    assert_same_asset(same, asset);
    assert_survives_damage("a.ply", 200);
    file_write("a.ply", binary->str, (gssize)binary->len - 1);
    assert_refused("a.ply", ": ", "cut short");
  }
}

/* The node of the joint that the third vertex follows most. */
static const TrNode *heaviest_bone(const TrAsset *asset)
{
  const TrWeights *weights = &first_surface(asset)->weights;
  assert_close(weights->weights[(gsize)2 * weights->width], 0.75);
  const TrArmatureJoint *joint =
      tr_armature_joint(tr_asset_armature(asset, 0), weights->joints[(gsize)2 * weights->width]);
  assert_near(joint->unbind.origin, xy(0, -1), 0);
  return tr_asset_node(asset, joint->node);
}

static void test_collada_keeps_skin_names_and_units(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load("a.dae", collada);
  g_assert_cmpuint(first_surface(asset)->n_vertices, ==, 4);
  assert_float3(first_surface(asset)->positions[2], 1.5, 1, 0);
  assert_near(tr_asset_node(asset, 0)->local.scale, tr_vec(1, 1, 1), 0);
  g_assert_cmpstr(heaviest_bone(asset)->name, ==, "Forearm.L");
  assert_can_be_cancelled("a.dae");
  g_autofree char *repeating = text_with(collada, "'Sheet'", "'Forearm.L'");
  g_autoptr(TrAsset) by_ids = file_write_and_load("a.dae", repeating);
  g_assert_cmpstr(heaviest_bone(by_ids)->name, ==, "rig_lower");
  g_autofree char *shaped = text_with(
      collada, "<source id='j'>",
      "<bind_shape_matrix>1 0 0 7 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix><source id='j'>");
  g_autoptr(TrAsset) moved = file_write_and_load("a.dae", shaped);
  assert_near(tr_armature_joint(tr_asset_armature(moved, 0), 0)->unbind.origin, xy(7, 0), 0);
}

static void test_fbx_keeps_nodes_and_clips(void)
{
  g_autoptr(TrAsset) asset = file_write_and_load("a.fbx", fbx);
  g_assert_cmpuint(first_surface(asset)->n_vertices, ==, 4);
  assert_close(area_of(first_surface(asset)), 1.5);
  g_assert_cmpstr(tr_asset_node(asset, 1)->name, ==, "Sheet");
  assert_near(tr_asset_node(asset, 1)->local.translation, xy(0, 2.5), 0);
  g_assert_cmpstr(tr_asset_clip(asset, 0)->name, ==, "slide");
  const TrChannel *move = &g_array_index(tr_asset_clip(asset, 0)->channels, TrChannel, 0);
  g_assert_true(move->node == 1 && move->moves == TR_MOVES_TRANSLATION && move->n_keys == 2);
  assert_close(move->times[1], 0.5);
  assert_close(move->values[3], 7);
  g_assert_cmpuint(asset->notes->len, ==, 0);
  g_autofree char *damaged = text_with(fbx, "2,-4", "2,-99");
  g_autoptr(TrAsset) rest = file_write_and_load("a.fbx", damaged);
  assert_noted(rest, "index out of range");
}

static void test_pictures_open_whole_or_not_at_all(void)
{
  write_picture("a.PNG", 0);
  g_autoptr(TrAsset) asset = file_load("a.PNG");
  g_assert_cmphex(asset->picture->levels[0].pixels[1], ==, 0xFF0000FF);
  assert_survives_damage("a.PNG", 100);
  write_picture("cut.png", 14);
  assert_refused("cut.png", ": ", "cut short");
  file_write("a.jpg", obj, -1);
  assert_refused("a.jpg", ": ", "not a PNG or JPEG");
}

static const struct {
  const char *name, *text;
} samples[] = {{"a.obj", obj}, {"a.stl", stl}, {"a.ply", ply}, {"a.dae", collada}, {"a.fbx", fbx}};

static void test_as_people_save_them(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autoptr(TrAsset) plain = file_write_and_load(samples[i].name, samples[i].text);
    g_autoptr(GString) text = g_string_prepend(g_string_new(samples[i].text), "\uFEFF");
    g_string_replace(text, "\n", " \r\n\r\n", 0);
    g_autoptr(TrAsset) from_windows = file_write_and_load(samples[i].name, text->str);
    assert_same_asset(from_windows, plain);
    gsize size = 0;
    g_autofree char *wide = g_convert(text->str, -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);
    file_write(samples[i].name, wide, (gssize)size);
    g_autoptr(TrAsset) from_wide = file_load(samples[i].name);
    assert_same_asset(from_wide, plain);
  }
}

static void test_decimal_commas_change_nothing(void)
{
  if (!use_decimal_commas())
    return;
  test_obj_keeps_its_vertex_order();
  test_stl_is_welded();
  test_ply_in_each_encoding();
  test_collada_keeps_skin_names_and_units();
  test_fbx_keeps_nodes_and_clips();
  (void)setlocale(LC_NUMERIC, "C");
}

static void test_mistakes_name_line_and_cause(void)
{
  static const struct {
    const char *name, *text, *old, *replacement, *place, *cause;
  } cases[] = {
      {"a.obj", obj, "1.5 0", "1,5 0", ":4: ", "decimal point"},
      {"a.obj", obj, "9 9 9", "9 9", ":3: ", "too few numbers"},
      {"a.obj", obj, "9 9 9", "9 1e99 9", ":3: ", "“1e99”"},
      {"a.obj", obj, "f 4/", "f 6/", ":11: ", "“v” number 6, but the file has 5"},
      {"a.obj", obj, " 3/1/1", "", ":11: ", "from 3 to"},
      {"a.obj", stl, "solid", "solid", ": ", "no faces"},
      {"a.stl", stl, "1.5 0 0", "1.5 0", ":5: ", "three numbers"},
      {"a.stl", stl, "vertex 0 1 0\n", "", ":6: ", "three vertices"},
      {"a.stl", stl, "endsolid a", "", ": ", "cut short"},
      {"a.ply", ply, "short z", "long z", ":7: ", "“long”"},
      {"a.ply", ply, "vertex 4", "vertex 2000000000", ":4: ", "limit of 10000000 vertices"},
      {"a.ply", ply, "face 2", "face 9000000", ":20: ", "cut short"},
      {"a.ply", ply, "face 2", "face 1", ":20: ", "more lines"},
      {"a.ply", ply, " 128 0", " 128", ":16: ", "fewer numbers"},
      {"a.ply", ply, "3 0 2 3", "3 0 2 4", ":20: ", "uses vertex 4"},
      {"a.dae", collada, "</COLLADA>", "", ": ", "is not Collada"},
      {"a.dae", collada, "0 2 3</p>", "0 2 99</p>", ": ", "damaged"},
      {"a.fbx", fbx, "Connections: {", "", ": ", "is not FBX"},
      {"a.3ds", obj, "v", "v", ": ", "must end in one of .glb"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = text_with(cases[i].text, cases[i].old, cases[i].replacement);
    file_write(cases[i].name, text, -1);
    assert_refused(cases[i].name, cases[i].place, cases[i].cause);
  }
}

static void test_damage_is_survived(void)
{
  write_looks();
  for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
    const gboolean starts_a_process = samples[i].text == collada || samples[i].text == fbx;
    file_write(samples[i].name, samples[i].text, -1);
    assert_survives_damage(samples[i].name, starts_a_process ? 10 : 200);
  }
}

static gpointer cancel_once_begun(gpointer data)
{
  TrProgress *progress = data;
  while (g_atomic_int_get(&progress->thousandths) == 0)
    g_thread_yield();
  g_atomic_int_set(&progress->cancelled, TRUE);
  return NULL;
}

/* Read to its end, the file would give an error, since it has no faces. */
static void test_cancelling_stops_the_work(void)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < 2000000; i++)
    g_string_append(text, "v 1 2 3\n");
  g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
  g_autoptr(GError) error = NULL;
  TrProgress progress = {0};
  GThread *thread = g_thread_new("cancel", cancel_once_begun, &progress);
  g_assert_null(tr_asset_read(bytes, "a.obj", &progress, &error));
  g_thread_join(thread);
  g_assert_no_error(error);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/meshes/obj", test_obj_keeps_its_vertex_order);
  g_test_add_func("/meshes/concave", test_concave_face_is_cut_inside_itself);
  g_test_add_func("/meshes/obj-places", test_obj_is_written_where_its_nodes_are);
  g_test_add_func("/meshes/mtl", test_what_obj_leaves_out_is_noted);
  g_test_add_func("/meshes/stl", test_stl_is_welded);
  g_test_add_func("/meshes/ply", test_ply_in_each_encoding);
  g_test_add_func("/meshes/collada", test_collada_keeps_skin_names_and_units);
  g_test_add_func("/meshes/fbx", test_fbx_keeps_nodes_and_clips);
  g_test_add_func("/meshes/pictures", test_pictures_open_whole_or_not_at_all);
  g_test_add_func("/meshes/spellings", test_as_people_save_them);
  g_test_add_func("/meshes/locale", test_decimal_commas_change_nothing);
  g_test_add_func("/meshes/mistakes", test_mistakes_name_line_and_cause);
  g_test_add_func("/meshes/damage", test_damage_is_survived);
  g_test_add_func("/meshes/cancel", test_cancelling_stops_the_work);
  return g_test_run();
}
