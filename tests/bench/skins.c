/* Skinning, beside Blender if it is there, and painting meshes. The argument is Blender's script.
 */
#include "src/draw/raster.h"
#include "src/skin/deform.h"
#include "tests/bench/scenes.h"
#include "tests/figures.h"

#define N_JOINTS 60
#define AROUND 249
#define ALONG 399

typedef struct {
  TrDeformation deformation;
  TrFloat3 *positions, *normals;
  TrRaster *raster;
  cairo_t *cr; /* NULL to skin only */
  TrRasterView view;
  TrRasterItem item;
} Show;

static void show_frames(gpointer data, guint n)
{
  const Show *show = data;
  for (guint i = 0; i < n; i++) {
    tr_deform(&show->deformation, show->positions, show->normals);
    if (show->cr)
      tr_raster_paint(show->raster, show->cr, &show->view, &show->item, 1);
  }
}

static double milliseconds(Show show)
{
  const guint room = show.deformation.surface->n_vertices + 1;
  g_autofree TrFloat3 *positions = g_new(TrFloat3, room);
  g_autofree TrFloat3 *normals = g_new(TrFloat3, room);
  show.item.surface = show.deformation.surface;
  show.item.positions = show.positions = positions;
  show.item.normals = show.normals = normals;
  show.item.tint = (TrColour){1, 1, 1, 1};
  return 1e3 * time_frames(show_frames, &show);
}

static void note(const char *what, Show show)
{
  g_print("    %-42s %10.4g ms\n", what, milliseconds(show));
}

/* 0 if it cannot be run. */
static double blender_milliseconds(const char *script)
{
  const char *command[] = {
      "blender",           "--background",     "--factory-startup",   "--python", script, "--",
      G_STRINGIFY(AROUND), G_STRINGIFY(ALONG), G_STRINGIFY(N_JOINTS), NULL};
  g_autofree char *output = NULL;
  if (!script ||
      !g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                    NULL, NULL, &output, NULL, NULL, NULL))
    return 0;
  const char *answer = strstr(output, "seconds:");
  return answer ? 1e3 * g_ascii_strtod(answer + strlen("seconds:"), NULL) : 0;
}

static void report_skinning(const TrAffine *joints, const char *script)
{
  g_auto(TrSurface) column = column_new(AROUND, ALONG, N_JOINTS, 4);
  Show show = {.deformation = {.surface = &column, .joints = joints, .n_joints = N_JOINTS}};
  const double ours = milliseconds(show);
  report("skinning 100,000 vertices with normals", ours, "ms", '<', 1);
  const double theirs = blender_milliseconds(script);
  if (theirs > 0) {
    report("    faster than Blender", theirs / ours, "times", '>', 20);
    g_print("    Blender takes %.4g ms\n", theirs);
  } else {
    g_print("    Blender is skipped\n");
  }
  show.deformation.is_portable = TRUE;
  note("portable", show);
  show.deformation.is_portable = FALSE;
  show.deformation.blend = TR_BLEND_DUAL;
  note("dual quaternions", show);
}

static void report_figure(Show show, const TrAffine *joints)
{
  g_auto(TrSurface) column = column_new(125, 200, N_JOINTS, 4);
  show.deformation = (TrDeformation){.surface = &column, .joints = joints, .n_joints = N_JOINTS};
  tr_camera_set_view(&show.view.camera, TR_VIEW_OBLIQUE);
  report("50,000 textured triangles, skinned and painted", milliseconds(show), "ms", '<', 16);
  Show other = show;
  other.view.is_smooth = TRUE;
  report("    smooth", milliseconds(other), "ms", '<', 60);
  other = show;
  other.view.is_portable = other.deformation.is_portable = TRUE;
  note("portable", other);
  other = show;
  other.view.shows_edges = TRUE;
  note("with edges", other);
  show.view.look = TR_LOOK_WIREFRAME;
  note("wireframe", show);
  show.view.look = TR_LOOK_XRAY;
  note("x-ray", show);
}

static void report_picture(Show show)
{
  g_auto(TrSurface) sheet = sheet_new(40, 25, 1);
  const TrAffine stretch = tr_affine_of((TrPlacement){{0, 0, 0}, TR_NO_TURN, {1.6, 1, 1}});
  show.deformation = (TrDeformation){.surface = &sheet, .joints = &stretch, .n_joints = 1};
  show.item.is_flat = TRUE;
  report("a picture of 2,000 triangles over the canvas", milliseconds(show), "ms", '<', 10);
}

int main(int argc, char **argv)
{
  g_autofree TrAffine *joints = column_pose(N_JOINTS, 0.04);
  report_skinning(joints, argc > 1 ? argv[1] : NULL);

  g_autoptr(TrAsset) asset = tr_asset_new();
  tr_asset_add_material(asset, "figure")->maps[TR_MAP_COLOUR].image =
      chequers_new(1024, 0xFFE0A070, 0xFF4070B0);
  TrMaterial *picture = tr_asset_add_material(asset, "picture");
  picture->maps[TR_MAP_COLOUR] =
      (TrTexture){chequers_new(1024, 0xFFE0A070, 0x80204060), TR_WRAP_CLAMP, TR_WRAP_CLAMP, FALSE};
  picture->alpha = TR_ALPHA_BLEND;
  picture->is_unlit = TRUE;

  cairo_surface_t *canvas = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1280, 800);
  g_autoptr(TrRaster) raster = tr_raster_new();
  const Show show = {
      .raster = raster,
      .cr = cairo_create(canvas),
      .view = {.camera = {.scale = 400, .width = 1280, .height = 800}, .ink = {0, 0, 0, 0.5}},
      .item = {.asset = asset}};
  report_figure(show, joints);
  report_picture(show);
  cairo_destroy(show.cr);
  cairo_surface_destroy(canvas);
  return 0;
}
