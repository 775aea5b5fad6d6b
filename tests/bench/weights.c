/* Automatic weights, beside Blender if it is there, and meshing pictures. The argument is the
 * script for Blender. */
#include "src/skin/cutout.h"
#include "src/skin/heat.h"
#include "tests/bench/scenes.h"
#include "tests/skin/tube.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

static double seconds_since(gint64 start)
{
  return 1e-6 * (double)(g_get_monotonic_time() - start);
}

static TrHeater *spine_of(Tube tube, guint n_bones)
{
  TrHeater *bones = g_new(TrHeater, n_bones);
  const double length = tube.length / n_bones;
  for (guint i = 0; i < n_bones; i++)
    bones[i] = (TrHeater){xy(i * length, 0), xy((i + 1) * length, 0), i};
  return bones;
}

static double time_ours(Tube tube, guint n_bones, guint n_runs)
{
  g_auto(TrSurface) surface = tube_new(tube);
  g_autofree TrHeater *bones = spine_of(tube, n_bones);
  double best = INFINITY;
  for (guint run = 0; run < n_runs; run++) {
    guint n_rough = 0;
    const gint64 start = g_get_monotonic_time();
    tr_weigh_by_heat((TrSurface *[]){&surface}, 1, bones, n_bones, &n_rough, NULL);
    best = fmin(best, seconds_since(start));
    g_assert_cmpuint(n_rough, ==, 0);
  }
  return best;
}

static char *describe(Tube tube, guint n_bones)
{
  g_auto(TrSurface) surface = tube_new(tube);
  g_autofree TrHeater *bones = spine_of(tube, n_bones);
  GString *text = g_string_new(NULL);
  for (const TrFloat3 *at = surface.positions; at < surface.positions + surface.n_vertices; at++)
    g_string_append_printf(text, "v %.9g %.9g %.9g\n", at->x, at->y, at->z);
  for (guint t = 0; t < surface.n_triangles; t++) {
    const guint32 *corners = surface.triangles[t].corners;
    g_string_append_printf(text, "f %u %u %u\n", corners[0], corners[1], corners[2]);
  }
  for (guint i = 0; i < n_bones; i++)
    g_string_append_printf(text, "b %.9g 0 0 %.9g 0 0\n", bones[i].from.x, bones[i].to.x);
  return g_string_free(text, FALSE);
}

/* NAN if it cannot be run. */
static double time_blender(Tube tube, guint n_bones, const char *script)
{
  g_autofree char *blender = g_find_program_in_path("blender");
  g_autofree char *folder = blender && script ? g_dir_make_tmp(NULL, NULL) : NULL;
  if (!folder)
    return NAN;
  g_autofree char *path = g_build_filename(folder, "tube.txt", NULL);
  g_autofree char *text = describe(tube, n_bones);
  const char *words[] = {
      blender, "--background", "--factory-startup", "--python", script, "--", path, NULL};
  g_autofree char *output = NULL;
  if (g_file_set_contents(path, text, -1, NULL))
    g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, NULL,
                 NULL);
  g_unlink(path);
  g_rmdir(folder);
  const char *answer = output ? strstr(output, "seconds:") : NULL;
  return answer ? g_ascii_strtod(answer + strlen("seconds:"), NULL) : NAN;
}

/* A flower of seven petals. */
static void report_picture(guint side, guint32 background, double density)
{
  const TrPixels pixels = {side, side, g_new(guint32, (gsize)side * side)};
  for (guint y = 0; y < side; y++)
    for (guint x = 0; x < side; x++) {
      const TrVec3 at = xy(2.0 * x / side - 1, 2.0 * y / side - 1);
      const gboolean is_in = tr_length(at) < 0.65 + 0.3 * sin(7 * tr_heading(at));
      pixels.pixels[y * side + x] = is_in ? 0xFFC04020 : background;
    }
  g_autoptr(TrImage) image = tr_image_new_from_pixels(pixels);
  const gint64 start = g_get_monotonic_time();
  g_autoptr(TrAsset) asset = tr_cutout_of_picture(image, density, TR_BACKGROUND_AUTO, NULL, NULL);
  g_print("%u pixels square %s, density %g: %u triangles in %.3g s\n", side,
          background ? "on paper" : "with alpha", density,
          tr_mesh_surface(tr_asset_mesh(asset, 0), 0)->n_triangles, seconds_since(start));
}

int main(int argc, char **argv)
{
  const Tube limb = {40, 1, 0, 400, 50};
  const double ours = time_ours(limb, 20, 10);
  const double theirs = time_blender(limb, 20, argc > 1 ? argv[1] : NULL);
  g_print("20,000 vertices and 20 bones: %.3g s\n", ours);
  if (isnan(theirs))
    g_print("    Blender was not run\n");
  else
    report("    faster than Blender", theirs / ours, "times", '>', 3);

  const double large = time_ours((Tube){100, 2, 0, 2500, 400}, 100, 1);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  g_print("a million vertices and 100 bones: %.3g s, %ld MB\n", large, usage.ru_maxrss / 1024);

  report_picture(600, 0, TR_USUAL_DENSITY);
  report_picture(2000, 0, TR_GREATEST_DENSITY);
  report_picture(8000, 0, TR_USUAL_DENSITY);
  report_picture(8000, 0xFFFFFFFF, TR_USUAL_DENSITY);
  return 0;
}
