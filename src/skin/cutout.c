#include "src/skin/cutout.h"

#include "src/model/error.h"
#include "src/skin/cutout-mesh.h"
#include "src/skin/cutout-paper.h"
#include "src/skin/cutout-trace.h"

#include <glib/gi18n-lib.h>

enum { MOST_CORNERS = 10000, MOST_CROSSINGS = 10000 };

static const double FARTHEST_CORNER = 1e15;

static double allowed_density(double density)
{
  return fmin(fmax(density, TR_LEAST_DENSITY), TR_GREATEST_DENSITY);
}

static TrSurface surface_of(const GArray *points, const GArray *triangles)
{
  TrSurface surface = tr_surface_new(points->len, triangles->len, 0);
  surface.normals = tr_shared_new(TrFloat3, points->len);
  for (guint v = 0; v < points->len; v++) {
    surface.positions[v] = tr_narrow(tr_flat(g_array_index(points, TrVec3, v)));
    surface.normals[v] = (TrFloat3){0, 0, 1};
  }
  memcpy(surface.triangles, triangles->data, triangles->len * sizeof(TrTriangle));
  return surface;
}

/* Returns NULL if the shape has no area, or it is cancelled. */
static TrAsset *asset_of(TrShape *shape, double density, TrProgress *progress)
{
  g_auto(TrSeeds) seeds = {0};
  if (!tr_shape_sow(shape, allowed_density(density), &seeds))
    return NULL;
  g_autoptr(GArray) triangles = tr_delaunay(&seeds, progress);
  if (!triangles || triangles->len == 0 || !tr_progress_report(progress, 0.9))
    return NULL;
  tr_refine(&seeds, triangles);
  if (!tr_progress_report(progress, 1))
    return NULL;

  TrAsset *asset = tr_asset_new();
  const TrSurface surface = surface_of(seeds.points, triangles);
  g_array_append_val(tr_asset_add_mesh(asset, NULL)->surfaces, surface);
  tr_asset_add_node(asset, NULL, TR_NONE)->mesh = 0;
  TrMaterial *material = tr_asset_add_material(asset, NULL);
  material->is_unlit = material->is_two_sided = TRUE;
  return asset;
}

static void paste(TrAsset *asset, TrImage *image)
{
  TrMaterial *material = tr_asset_material(asset, 0);
  material->alpha = TR_ALPHA_BLEND;
  material->maps[TR_MAP_COLOUR] =
      (TrTexture){tr_image_ref(image), TR_WRAP_CLAMP, TR_WRAP_CLAMP, FALSE};
  TrSurface *surface = tr_mesh_surface(tr_asset_mesh(asset, 0), 0);
  surface->uvs = tr_shared_new(TrUv, surface->n_vertices);
  for (guint v = 0; v < surface->n_vertices; v++)
    surface->uvs[v] = (TrUv){surface->positions[v].x / (float)image->levels[0].width,
                             1 - surface->positions[v].y / (float)image->levels[0].height};
}

/* Upright, and without its paper. Returns NULL if it is cancelled. */
static TrImage *prepare(TrImage *picture, TrBackground background, TrProgress *progress)
{
  g_autoptr(TrImage) upright = tr_image_upright(picture);
  TrPaper paper;
  if (background == TR_BACKGROUND_KEEP || !upright->is_opaque ||
      !tr_paper_find(&paper, upright->levels[0]))
    return g_steal_pointer(&upright);
  const TrPixels lifted = tr_paper_remove(&paper, upright->levels[0], progress);
  return lifted.pixels ? tr_image_new_from_pixels(lifted) : NULL;
}

static TrTraced outline(TrShape *shape, const TrImage *image, double density, TrProgress *progress)
{
  const TrPixels pixels = image->levels[0];
  if (!image->is_opaque)
    return tr_trace_pixels(shape, pixels, allowed_density(density), progress);
  tr_shape_replace(shape,
                   GEOSGeom_createRectangle_r(shape->geos, 0, 0, pixels.width, pixels.height));
  return TR_TRACED_ALL;
}

static const char *why_no_mesh(TrTraced traced, const TrImage *picture)
{
  if (traced != TR_TRACED_NOTHING)
    return _("The picture's outline is too intricate to make a mesh of.");
  return picture->is_opaque ? _("The picture is blank: it is all one plain background.")
                            : _("The picture is wholly transparent.");
}

TrAsset *tr_cutout_of_picture(TrImage *picture, double density, TrBackground background,
                              TrProgress *progress, GError **error)
{
  g_autoptr(TrImage) read =
      picture->n_levels > 0 ? tr_image_ref(picture) : tr_image_new(picture->file, error);
  g_autoptr(TrImage) image = read ? prepare(read, background, progress) : NULL;
  if (!image)
    return NULL;
  g_auto(TrShape) shape = tr_shape_new();
  const TrTraced traced = outline(&shape, image, density, progress);
  TrAsset *asset = traced != TR_TRACED_NOTHING ? asset_of(&shape, density, progress) : NULL;
  if (!asset) {
    if (!tr_progress_is_cancelled(progress))
      tr_fail(error, "%s", why_no_mesh(traced, read));
    return NULL;
  }
  paste(asset, image);
  if (traced == TR_TRACED_BUT_FOR_SPECKS)
    tr_asset_note(asset, _("Tiny specks apart from the figure were left out."));
  return asset;
}

static gboolean straddles(TrVec3 a, TrVec3 b, TrVec3 c, TrVec3 d)
{
  const TrVec3 along = tr_sub(b, a);
  return tr_cross_z(along, tr_sub(c, a)) * tr_cross_z(along, tr_sub(d, a)) < 0;
}

static gboolean is_too_tangled(const TrVec3 *corners, guint n)
{
  guint n_crossings = 0;
  for (guint i = 0; i < n && n_crossings <= MOST_CROSSINGS; i++) {
    const TrVec3 a = corners[i], b = corners[(i + 1) % n];
    for (guint k = 0; k + 1 < i; k++)
      n_crossings += straddles(a, b, corners[k], corners[k + 1]) &&
                     straddles(corners[k], corners[k + 1], a, b);
  }
  return n_crossings > MOST_CROSSINGS;
}

static gboolean check_outline(const TrVec3 *corners, guint n_corners, GError **error)
{
  if (n_corners < 3)
    return tr_fail(error, _("An outline needs at least three corners."));
  if (n_corners > MOST_CORNERS || is_too_tangled(corners, n_corners))
    return tr_fail(error, _("The outline is beyond the limits of %d corners and %d crossings."),
                   MOST_CORNERS, MOST_CROSSINGS);
  for (guint i = 0; i < n_corners; i++)
    if (!(tr_length(tr_flat(corners[i])) < FARTHEST_CORNER))
      return tr_fail(error, _("A corner of the outline is too far away."));
  return TRUE;
}

TrAsset *tr_cutout_of_outline(const TrVec3 *corners, guint n_corners, double density,
                              GError **error)
{
  if (!check_outline(corners, n_corners, error))
    return NULL;
  g_auto(TrShape) shape = tr_shape_new();
  tr_shape_enclose(&shape, corners, n_corners);
  TrAsset *asset = asset_of(&shape, density, NULL);
  if (!asset)
    tr_fail(error, _("The outline encloses no area."));
  return asset;
}
