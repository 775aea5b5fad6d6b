/* What the tests of file formats share. Names are of files in the test's scratch folder. */
#pragma once

#include "src/formats/assets.h"
#include "tests/support.h"

/* It lasts as long as the program. */
const char *file_path(const char *name);
/* A size of -1 is for text. */
void file_write(const char *name, gconstpointer bytes, gssize size);
GBytes *file_bytes(const char *name);
/* The text with the first `old` in it, which there must be, replaced. */
char *text_with(const char *text, const char *old, const char *replacement);
/* Two pixels: red and blue. */
TrImage *image_of_two_pixels(void);

/* These assert that they succeed. */
TrAsset *file_load(const char *name);
TrAsset *file_write_and_load(const char *name, const char *text);
/* With every `old` in the text replaced. */
TrAsset *file_load_changed(const char *name, const char *text, const char *old,
                           const char *replacement);
/* In the world. */
TrVec3 joint_at(const TrCapture *capture, const char *name, guint frame);
void file_save(const TrAsset *asset, const char *name);
const TrSurface *first_surface(const TrAsset *asset);

/* Its message must have the file's path, then `place`, and somewhere `cause`. */
void assert_refused(const char *name, const char *place, const char *cause);
/* Likewise, for the text with its first `old` replaced. */
void assert_change_refused(const char *name, const char *text, const char *old,
                           const char *replacement, const char *place, const char *cause);
void assert_noted(const TrAsset *asset, const char *words);
void assert_same_asset(const TrAsset *one, const TrAsset *other);
void assert_same_capture(const TrCapture *one, const TrCapture *other);
/* The text gives the same capture with each of these replacements, and in UTF-16. */
void assert_reads_alike(const char *name, const char *text, const char *const (*changes)[2],
                        guint n);
/* It reports its progress, and when cancelled gives neither an asset nor an error. */
void assert_can_be_cancelled(const char *name);
/* Its message starts with the path, and can be shown. */
void assert_blames(const GError *error, const char *path);
/* Asserts that the bytes give a message or an asset that is sound, and returns TRUE for an asset.
 */
gboolean reads_soundly(GBytes *bytes, const char *path);
/* Reads it cut short and with bytes changed, each soundly. With `-m thorough` there
 * are a hundred times as many. */
void assert_survives_damage(const char *name, guint n_trials);
/* Makes the C library write decimal commas, or else skips the test and returns FALSE. */
gboolean use_decimal_commas(void);

#define assert_float3(got, x, y, z) assert_near(tr_widen(got), tr_vec(x, y, z), 1e-6)
#define assert_close(got, want) g_assert_cmpfloat_with_epsilon(got, want, 1e-6)
#define assert_triangle(got, a, b, c)                                                              \
  g_assert_cmpmem((got).corners, sizeof(TrTriangle), ((guint32[]){a, b, c}), sizeof(TrTriangle))
