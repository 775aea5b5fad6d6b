#include "tests/formats/files.h"

#include <locale.h>

const char *file_path(const char *name)
{
  g_autofree char *path = g_build_filename(scratch_folder(), name, NULL);
  return g_intern_string(path);
}

void file_write(const char *name, gconstpointer bytes, gssize size)
{
  g_autofree char *folder = g_path_get_dirname(file_path(name));
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(file_path(name), bytes, size, NULL));
}

GBytes *file_bytes(const char *name)
{
  char *bytes = NULL;
  gsize size = 0;
  g_assert_true(g_file_get_contents(file_path(name), &bytes, &size, NULL));
  return g_bytes_new_take(bytes, size);
}

char *text_with(const char *text, const char *old, const char *replacement)
{
  GString *changed = g_string_new(text);
  if (g_string_replace(changed, old, replacement, 1) != 1)
    g_error("There is no “%s” to replace", old);
  return g_string_free(changed, FALSE);
}

TrImage *image_of_two_pixels(void)
{
  static const guint32 pixels[] = {0xFFFF0000, 0xFF0000FF};
  return tr_image_new_from_pixels((TrPixels){2, 1, g_memdup2(pixels, sizeof pixels)});
}

TrAsset *file_load(const char *name)
{
  g_autoptr(GError) error = NULL;
  TrAsset *asset = tr_asset_load(file_path(name), NULL, &error);
  g_assert_no_error(error);
  return asset;
}

TrAsset *file_write_and_load(const char *name, const char *text)
{
  file_write(name, text, -1);
  return file_load(name);
}

TrAsset *file_load_changed(const char *name, const char *text, const char *old,
                           const char *replacement)
{
  g_autoptr(GString) changed = g_string_new(text);
  g_assert_cmpuint(g_string_replace(changed, old, replacement, 0), >, 0);
  return file_write_and_load(name, changed->str);
}

TrVec3 joint_at(const TrCapture *capture, const char *name, guint frame)
{
  g_autofree TrPlace *places = g_new(TrPlace, capture->joints->len);
  tr_capture_pose(capture, frame, places);
  for (guint j = 0; j < capture->joints->len; j++)
    if (g_str_equal(tr_capture_joint(capture, j)->name, name))
      return places[j].at;
  g_error("There is no joint “%s”", name);
}

void file_save(const TrAsset *asset, const char *name)
{
  g_autoptr(GError) error = NULL;
  tr_asset_save(asset, file_path(name), &error);
  g_assert_no_error(error);
}

const TrSurface *first_surface(const TrAsset *asset)
{
  return tr_mesh_surface(tr_asset_mesh(asset, 0), 0);
}

void assert_refused(const char *name, const char *place, const char *cause)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(TrAsset) asset = tr_asset_load(file_path(name), NULL, &error);
  g_autofree char *start = g_strconcat(file_path(name), place, NULL);
  if (asset || !g_str_has_prefix(error->message, start) || !strstr(error->message, cause))
    g_error("Expected “%s…%s”, but got “%s”", start, cause, asset ? "" : error->message);
}

void assert_change_refused(const char *name, const char *text, const char *old,
                           const char *replacement, const char *place, const char *cause)
{
  g_autofree char *changed = text_with(text, old, replacement);
  file_write(name, changed, -1);
  assert_refused(name, place, cause);
}

void assert_noted(const TrAsset *asset, const char *words)
{
  for (guint i = 0; i < asset->notes->len; i++)
    if (strstr(asset->notes->pdata[i], words))
      return;
  g_error("No note says “%s”", words);
}

void assert_same_asset(const TrAsset *one, const TrAsset *other)
{
  g_autoptr(GBytes) first = tr_glb_write(one, NULL);
  g_autoptr(GBytes) second = tr_glb_write(other, NULL);
  g_assert_true(g_bytes_equal(first, second));
}

void assert_same_capture(const TrCapture *one, const TrCapture *other)
{
  const guint n = one->channels->len;
  g_assert_cmpuint(other->channels->len, ==, n);
  g_assert_cmpuint(other->n_frames, ==, one->n_frames);
  g_assert_true(one->rate == other->rate && one->unit == other->unit);
  for (guint i = 0; i < n; i++)
    g_assert_cmpstr(one->channels->pdata[i], ==, other->channels->pdata[i]);
  for (guint i = 0; i < n * one->n_frames; i++)
    if (!isnan(one->values[i]) || !isnan(other->values[i]))
      assert_close(one->values[i], other->values[i]);
}

void assert_reads_alike(const char *name, const char *text, const char *const (*changes)[2],
                        guint n)
{
  g_autoptr(TrAsset) plain = file_write_and_load(name, text);
  for (guint i = 0; i < n; i++) {
    g_test_message("Change %u", i);
    g_autoptr(TrAsset) changed = file_load_changed(name, text, changes[i][0], changes[i][1]);
    assert_same_capture(plain->capture, changed->capture);
  }
  gsize size = 0;
  g_autofree char *wide = g_convert(text, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
  file_write(name, wide, (gssize)size);
  g_autoptr(TrAsset) converted = file_load(name);
  assert_same_capture(plain->capture, converted->capture);
}

void assert_can_be_cancelled(const char *name)
{
  g_autoptr(GError) error = NULL;
  TrProgress progress = {0};
  g_autoptr(TrAsset) asset = tr_asset_load(file_path(name), &progress, &error);
  g_assert_nonnull(asset);
  g_assert_cmpint(progress.thousandths, ==, 1000);
  progress = (TrProgress){.cancelled = TRUE};
  g_assert_null(tr_asset_load(file_path(name), &progress, &error));
  g_assert_no_error(error);
}

static void assert_sound_surface(const TrAsset *asset, const TrSurface *surface)
{
  guint n_covered = 0;
  for (guint i = 0; i < surface->n_runs; i++) {
    const TrRun run = surface->runs[i];
    g_assert_cmpuint(run.first, ==, n_covered);
    g_assert_true(run.material == TR_NONE || run.material < asset->materials->len);
    n_covered += run.n;
  }
  g_assert_cmpuint(n_covered, ==, surface->n_triangles);
  for (guint i = 0; i < 3 * surface->n_triangles; i++)
    g_assert_cmpuint(surface->triangles[i / 3].corners[i % 3], <, surface->n_vertices);
  for (guint v = 0; v < surface->n_vertices; v++)
    g_assert_cmpfloat_with_epsilon(tr_length(tr_widen(surface->normals[v])), 1, 1e-4);
}

static void assert_sound_capture(const TrCapture *capture)
{
  g_assert_true(capture->n_frames > 0 && capture->file);
  g_assert_true(capture->rate >= TR_LEAST_RATE && capture->rate <= TR_GREATEST_RATE);
  for (guint i = 0; i < capture->channels->len; i++)
    g_assert_true(g_utf8_validate(capture->channels->pdata[i], -1, NULL));
  g_autofree TrPlace *places = g_new(TrPlace, capture->joints->len + 1);
  for (guint frame = 0; frame < capture->n_frames; frame++) {
    tr_capture_pose(capture, frame, places);
    for (guint j = 0; j < capture->joints->len; j++)
      g_assert_true(isfinite(tr_length(tr_rotate(places[j].turn, places[j].at))));
    for (guint i = 0; i < capture->markers->len; i++) {
      const TrVec3 at = tr_capture_marker_at(capture, i, frame);
      g_assert_true(isfinite(tr_length(at)) || (isnan(at.x) && isnan(at.y) && isnan(at.z)));
    }
  }
}

static void assert_sound(const TrAsset *asset)
{
  for (guint i = 0; i < asset->notes->len; i++)
    g_assert_true(g_utf8_validate(asset->notes->pdata[i], -1, NULL));
  if (asset->capture)
    assert_sound_capture(asset->capture);
  for (guint i = 0; i < asset->meshes->len; i++)
    for (guint k = 0; k < tr_asset_mesh(asset, i)->surfaces->len; k++)
      assert_sound_surface(asset, tr_mesh_surface(tr_asset_mesh(asset, i), k));
  if (asset->picture || asset->capture)
    return;
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) glb = tr_glb_write(asset, &error);
  g_assert_no_error(error);
  g_autoptr(TrAsset) again = tr_asset_read(glb, "again.glb", NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(again->materials->len, ==, asset->materials->len);
}

void assert_blames(const GError *error, const char *path)
{
  g_assert_nonnull(error);
  g_assert_true(g_str_has_prefix(error->message, path));
  g_assert_true(g_utf8_validate(error->message, -1, NULL));
}

gboolean reads_soundly(GBytes *bytes, const char *path)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(TrAsset) asset = tr_asset_read(bytes, path, NULL, &error);
  if (asset)
    assert_sound(asset);
  else
    assert_blames(error, path);
  return asset != NULL;
}

/* Digits mostly become other digits, so that the damage gets past the parser. */
static GBytes *damage(GBytes *whole, GRand *random)
{
  const gint32 size = (gint32)g_bytes_get_size(whole);
  if (g_rand_int_range(random, 0, 5) == 0)
    return g_bytes_new(g_bytes_get_data(whole, NULL), (gsize)g_rand_int_range(random, 0, size));
  guint8 *bytes = g_memdup2(g_bytes_get_data(whole, NULL), (gsize)size);
  const gboolean spares_words = g_rand_boolean(random);
  for (gint32 i = g_rand_int_range(random, 1, spares_words ? 20 : 4); i > 0; i--) {
    guint8 *at = bytes + g_rand_int_range(random, 0, size);
    if (!spares_words)
      *at = (guint8)g_rand_int(random);
    else if (g_ascii_isdigit(*at))
      *at = (guint8)g_rand_int_range(random, '0', '9' + 1);
  }
  return g_bytes_new_take(bytes, (gsize)size);
}

void assert_survives_damage(const char *name, guint n_trials)
{
  g_autoptr(GBytes) whole = file_bytes(name);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const char *path = file_path(name);
  for (guint i = 0; i < n_trials * (g_test_thorough() ? 100 : 1); i++) {
    g_autoptr(GBytes) bytes = damage(whole, random);
    reads_soundly(bytes, path);
  }
}

gboolean use_decimal_commas(void)
{
  if (setlocale(LC_NUMERIC, "de_DE.UTF-8"))
    return TRUE;
  g_test_skip("The locale de_DE.UTF-8 is not installed");
  return FALSE;
}
