/* Holds the readers to the numbers in docs/limits.md. A file at a limit opens and one just past it
 * is refused, each in a child whose memory is capped. `-m thorough` adds the large ones. */
#include "src/formats/scene.h"
#include "src/formats/targets.h"
#include "src/formats/text.h"
#include "tests/formats/files.h"

#include <cairo.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_MB = 64 };

typedef struct {
  const char *file;
  const char *row; /* of the page */
  /* $ is the count. What is between backticks comes once for each that the rest lacks, with # for
   * its number and @ for the next. */
  const char *pattern;
  guint n_in_the_rest;
  guint mb; /* if it needs more than is usual */
} Limit;

#define SCENE "trammel 1\n"
#define POINTS SCENE "`p#: point # 1\n`"
#define GLTF "{\"asset\":{\"version\":\"2.0\"},"
#define MESH                                                                                       \
  GLTF "\"accessors\":[{\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"                   \
       "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}"
#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define BVH "HIERARCHY ROOT hip { OFFSET 0 0 0 CHANNELS 1 Xposition\n"
#define MOTION "}\nMOTION\nFrames: 1\nFrame Time: 1\n0\n"
#define ITEMS "Nodes, meshes, materials or clips"

static const Limit limits[] = {
    {"lines.trammel", "Lines", SCENE "`\n`", 1, 400},
    {"records.trammel", "Records", POINTS, 0, 1200},
    {"words.trammel", "Words in a line", SCENE "note 0 0` a`", 3, 0},
    {"name.trammel", "Characters of a name", SCENE "`é`: point 0 0", 0, 0},
    {"number.trammel", "Size of a number", SCENE "A: point $ 0", 0, 0},
    {"angle.trammel", "Size of an angle, in degrees",
     SCENE "A: point 0 0\nB: point 1 0\nmotor A B angle=$", 0, 0},
    {"operands.trammel", "Records that one record names", POINTS "plate` p#`", 0, 0},
    {"slot.trammel", "Points on the path of a slot or a cam",
     POINTS "way: path` p#` shape=spline\npeg: point 0 0\nslot peg way", 0, 0},
    {"target.trammel", "Points of a target", SCENE "target x=0 y=0 points=(1, 1`, #, 0`)", 1, 0},
    {"frame.trammel", "Frame of a key, a strip or an action",
     SCENE "A: point 0 0\nkey A frame=$ x=1", 0, 0},
    {"pool.trammel", "Particles", SCENE "A: point 0 0\nemitter A pool=$", 0, 0},
    {"formula.trammel", "Characters of a formula or an equation", SCENE "a: param 1+`0`", 2, 0},
    {"terms.trammel", "Terms of an equation", SCENE "u: variable 1\nequation \"u`+u` = 1\"", 3, 0},
    {"depth.trammel", "Depth of its nesting", SCENE "u: variable 1\nequation \"`(`u`)` = 1\"", 1,
     0},
    {"unknowns.trammel", "Its points and variables", POINTS "equation \"1 = 0`+p#.x`\"", 0, 0},
    {"parameters.trammel", "Its parameters",
     SCENE "`r#: param 1\n`u: variable 1\nequation \"u = 0`+r#`\"", 0, 0},
    {"angles.trammel", "Its angles",
     POINTS "A: point 0 5\nB: point 0 9\nequation \"1 = 0`+angle(A, B, p#)`\"", 0, 0},
    {"members.trammel", "Records of all instances, and of all parts",
     SCENE "dot: part\nP: point 0 0 in=dot\nx: instance part=dot count=$", 0, 600},
    {"nesting.trammel", "Depth of parts within parts",
     SCENE "`p@: part\nx: instance part=p# in=p@\n`p0: part", 0, 0},
    {"overrides.trammel", "Parameters that an instance sets",
     SCENE "dot: part\n`r#: param 1 in=dot\n`x: instance part=dot` r#=2`", 0, 0},
    {"vertices.obj", "Vertices", CORNERS "f 1 2 3\n`v 1 1 1\n`", 3, 1200},
    {"triangles.obj", "Triangles", CORNERS "`f 1 2 3\n`", 0, 2000},
    {"corners.obj", "Corners of a face", CORNERS "f 1 2` 3`\n", 2, 200},
    {"materials.obj", ITEMS, CORNERS "`usemtl m#\nf 1 2 3\n`", 0, 200},
    {"nodes.gltf", ITEMS, GLTF "\"nodes\":[{}`,{}`]}", 1, 200},
    {"joints.gltf", "Joints of a skin",
     GLTF "\"nodes\":[{}`,{}`],\"skins\":[{\"joints\":[0`,@`]}]}", 1, 0},
    {"morphs.gltf", "Morphs of a mesh", MESH ",\"targets\":[{}`,{}`]}]}]}", 1, 0},
    {"values.gltf", "Values in glTF's JSON", GLTF "\"extras\":[{}`,\"\"`]}", 5, 600},
    {"header.ply", "Elements and properties in PLY's header",
     "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
     "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
     "`element e# 0\n`end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n",
     6, 0},
    {"joints.bvh", "Joints", BVH "`JOINT j# { OFFSET 0 1 0 CHANNELS 0 }\n`" MOTION, 1, 0},
    {"channels.csv", "Channels, of which a marker has three", "time`,c#`\n0`,1`\n1`,2`\n", 1, 0},
    {"frames.bvh", "Frames", BVH "}\nMOTION\nFrames: $\nFrame Time: 1\n`0\n`", 0, 300},
};

static guint64 limit_of(const char *row)
{
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "../docs/limits.md", NULL);
  g_autofree char *page = tr_text_load(path, NULL);
  g_autofree char *start = g_strdup_printf("\n| %s | ", row);
  const char *at = strstr(page, start);
  g_assert_nonnull(at);
  guint64 most = 0;
  for (at += strlen(start); g_ascii_isdigit(*at) || *at == ','; at++)
    most = *at == ',' ? most : 10 * most + (guint64)g_ascii_digit_value(*at);
  g_assert_cmpuint(most, >, 0);
  return most;
}

static void fill_in(GString *text, const char *piece, guint64 count, guint64 number)
{
  for (const char *at = piece; *at; at++)
    if (strchr("$#@", *at))
      g_string_append_printf(text, "%" G_GUINT64_FORMAT,
                             *at == '$' ? count : number + (*at == '@'));
    else
      g_string_append_c(text, *at);
}

static void write_with(const Limit *limit, guint64 count)
{
  g_autoptr(GString) text = g_string_new(NULL);
  g_auto(GStrv) pieces = g_strsplit(limit->pattern, "`", -1);
  for (guint i = 0; pieces[i]; i++)
    for (guint64 number = 0; number < (i % 2 ? count - limit->n_in_the_rest : 1); number++)
      fill_in(text, pieces[i], count, number);
  file_write(limit->file, text->str, (gssize)text->len);
}

/* To so much more than the process has. AddressSanitizer maps too much for any cap. */
static void cap_memory(guint mb)
{
#ifndef __SANITIZE_ADDRESS__
  g_autofree char *pages = NULL;
  g_assert_true(g_file_get_contents("/proc/self/statm", &pages, NULL, NULL));
  const rlim_t cap = g_ascii_strtoull(pages, NULL, 10) * (rlim_t)getpagesize() + ((rlim_t)mb << 20);
  g_assert_cmpint(setrlimit(RLIMIT_AS, &(struct rlimit){cap, cap}), ==, 0);
#endif
}

static void read_file(const char *path, GError **error)
{
  if (g_str_has_suffix(path, "targets.csv"))
    tr_targets_load(path, NULL, error);
  else if (tr_asset_can_read(path))
    tr_asset_load(path, NULL, error);
  else
    tr_scene_load(path, error);
}

/* `cause` is what a refusal must say, or NULL if it must open. */
static void assert_under_cap(const char *name, guint mb, const char *cause)
{
  const char *path = file_path(name);
  const pid_t child = fork();
  if (child == 0) {
    GError *error = NULL;
    cap_memory(mb);
    read_file(path, &error);
    if (!cause)
      g_assert_no_error(error);
    else if (!error || !strstr(error->message, cause))
      g_error("Expected “%s”, but got “%s”", cause, error ? error->message : "");
    _exit(0);
  }
  int status = 0;
  struct rusage used;
  g_assert_cmpint(wait4(child, &status, 0, &used), ==, child);
  g_test_message("%s %s: %ld MB, %.2f s", name, cause ? "refused" : "opened", used.ru_maxrss >> 10,
                 (double)used.ru_utime.tv_sec + (double)used.ru_utime.tv_usec / G_USEC_PER_SEC);
  g_assert_cmpint(status, ==, 0);
  g_assert_cmpint(g_remove(path), ==, 0);
}

static void test_count(gconstpointer data)
{
  const Limit *limit = data;
  const guint64 most = limit_of(limit->row);
  g_autofree char *digits = g_strdup_printf("%" G_GUINT64_FORMAT, most);
  write_with(limit, most);
  assert_under_cap(limit->file, MAX(limit->mb, USUAL_MB), NULL);
  write_with(limit, most + 1);
  assert_under_cap(limit->file, MAX(limit->mb, USUAL_MB), digits);
}

/* They are refused unread. */
static void test_file_sizes(void)
{
  static const char *const files[][2] = {{"large.trammel", "A scene"},
                                         {"large.glb", "A mesh with all its files, or a capture"},
                                         {"targets.csv", "A table of targets, or a bone map"}};
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    const guint64 most = limit_of(files[i][1]);
    g_autofree char *cause = g_strdup_printf("limit of %" G_GUINT64_FORMAT " MB", most);
    file_write(files[i][0], "", 0);
    g_assert_cmpint(truncate(file_path(files[i][0]), (off_t)(most << 20) + 1), ==, 0);
    assert_under_cap(files[i][0], 1, cause);
  }
}

static void assert_picture(guint64 width, guint64 height, guint mb, const char *cause)
{
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A1, (int)width, (int)height);
  g_assert_cmpint(cairo_surface_write_to_png(surface, file_path("picture.png")), ==, 0);
  cairo_surface_destroy(surface);
  assert_under_cap("picture.png", mb, cause);
}

static void test_pictures(void)
{
  const guint64 side = limit_of("Pixels along a picture's side");
  const guint64 height = limit_of("Pixels of a picture") / side;
  assert_picture(side, 1, USUAL_MB, NULL);
  assert_picture(side + 1, 1, USUAL_MB, "beyond the limits");
  assert_picture(side, height + 1, USUAL_MB, "beyond the limits");
  if (g_test_thorough())
    assert_picture(side, height, 1000, NULL);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(limits); i++) {
    g_autofree char *path = g_strconcat("/limits/", limits[i].file, NULL);
    if (limits[i].mb == 0 || g_test_thorough())
      g_test_add_data_func(path, &limits[i], test_count);
  }
  g_test_add_func("/limits/file-sizes", test_file_sizes);
  g_test_add_func("/limits/pictures", test_pictures);
  return g_test_run();
}
