#include "src/formats/scene.h"
#include "src/formats/csv.h"
#include "src/formats/text.h"
#include "src/kinds/kinds.h"
#include "tests/support.h"

#include <glib/gstdio.h>

#define CLEAN "trammel 1\nA: point 0 -1\nB: point 3 4\nbar A B length=5\n"

static void assert_reads_as_clean(const char *bytes, gsize length)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *text = tr_text_decode(bytes, length, "test", &error);
  g_autoptr(TrDocument) document = text ? tr_scene_read(text, "test", &error) : NULL;
  g_assert_no_error(error);
  g_autofree char *written = tr_scene_write(document);
  g_assert_cmpstr(written, ==, CLEAN);
}

static void test_as_people_save_it(void)
{
  const char *spellings[] = {
      "\xEF\xBB\xBFtrammel 1\r\nA: point 0 -1\r\nB: point 3 4\r\nbar A B length=5\r\n",
      "trammel 1\rA: point 0 -1\rB: point 3 4\rbar A B length=5",
      "Trammel\t1\n  A :POINT\t.0 −1\n\"B\": point x=+3. Y=4e0  \nBar A\u00a0B Length = \"5\"\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
    assert_reads_as_clean(spellings[i], strlen(spellings[i]));
  const char *encodings[] = {"UTF-16LE", "UTF-16BE"};
  for (guint i = 0; i < G_N_ELEMENTS(encodings); i++) {
    gsize length = 0;
    g_autofree char *bytes =
        g_convert("\uFEFF" CLEAN, -1, encodings[i], "UTF-8", NULL, &length, NULL);
    assert_reads_as_clean(bytes, length);
  }
}

static void test_mistakes_name_line_cause_and_mend(void)
{
  const struct {
    const char *record, *says;
  } cases[] = {
      {"barr hub tip", "*“barr”*Did you mean “bar”?"},
      {"bar hub tup", "*“tup”*Did you mean “tip”?"},
      {"bar hub tip lenght=3", "*“lenght”*Did you mean “length”?"},
      {"bar hub", "*Write: bar P Q"},
      {"bar hub tip 5", "*Write: bar P Q*"},
      {"bar hub hub", "*“hub” is used twice*"},
      {"bar hub tip length=12,5", "*decimal comma*"},
      {"toe: point 1,5 2", "*comma*"},
      {"bar hub tip length=-2", "length must be greater than 0*"},
      {"bar hub tip length=1e99", "*beyond the limit*"},
      {"bar hub tip length=2 max=3", "*not both*"},
      {"bar hub tip min=3 max=2", "*Swap them."},
      {"bar hub tip length=2 length=3", "*twice*"},
      {"tip: point 1 1", "*already used on line 3*"},
      {"toe point 1 1", "*put a colon after it."},
      {"toe: point 1", "*lacks its y*"},
      {"note 0 0 \"open", "*not closed*"},
      {"on hub tip", "“tip” is not a circle*"},
      {"plate hub tip", "*Write: plate*"},
      {"a: param a+1", "*circle: a → a*"},
      {"scene units=ft", "*mm, cm, m, in."},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strconcat("trammel 1\nhub: point 0 0\ntip: point 3 0\n", cases[i].record, NULL);
    g_autofree char *pattern = g_strconcat("f.trammel:4: ", cases[i].says, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(tr_scene_read(text, "f.trammel", &error));
    if (!g_pattern_match_simple(pattern, error->message))
      g_assert_cmpstr(error->message, ==, pattern);
  }
}

static void test_released_version_opens_whole(void)
{
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "fixtures", "version-1.trammel", NULL);
  g_autofree char *text = tr_text_load(path, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(TrDocument) document = tr_scene_load(path, &error);
  g_assert_no_error(error);
  g_autoptr(TrAssembly) assembly = tr_assembly_new(document);
  g_assert_true(tr_assembly_solve(assembly));
  tr_assembly_store(assembly, TR_STORE_KEEP_FORMULAS);
  g_autofree char *written = tr_scene_write(document);
  g_assert_cmpstr(written, ==, text);
  for (guint i = 0; tr_kinds[i]; i++)
    g_assert_nonnull(tr_document_first_of(document, tr_kinds[i]));
}

static const TrAsset *asset_of(const TrDocument *document, const char *name)
{
  const TrAsset *asset = tr_record_asset(tr_document_find(document, name));
  g_assert_cmpstr(asset->failure, ==, NULL);
  return asset;
}

static void assert_has_side_files(const char *path)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(TrDocument) document = tr_scene_open(path, NULL, &error);
  g_assert_no_error(error);
  const Rig rig = {document, tr_assembly_new(document), NULL};
  g_assert_true(tr_assembly_solve(rig.assembly));
  const TrVec3 *at = rig.assembly->state->at;
  assert_near(at[rig_anchor(&rig, "post.head")], xy(100, 5), 1e-9);
  assert_near(at[rig_anchor(&rig, "short.far")], xy(110, 0), 1e-9);
  assert_near(at[rig_anchor(&rig, "long.far")], xy(130, 0), 1e-9);
  tr_assembly_free(rig.assembly);
  g_assert_cmpuint(asset_of(document, "picture")->picture->levels[0].width, ==, 8);
  g_assert_cmpuint(asset_of(document, "own")->meshes->len, ==, 1);
  g_assert_cmpuint(asset_of(document, "step")->capture->n_frames, ==, 2);
  g_assert_cmpuint(asset_of(document, "wave")->capture->n_frames, ==, 3);
}

static void test_released_version_keeps_its_side_files(void)
{
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "fixtures", "version-1-files.trammel", NULL);
  g_autofree char *copy = g_build_filename(scratch_folder(), "copy.trammel", NULL);
  assert_has_side_files(path);
  g_autoptr(TrDocument) document = tr_scene_open(path, NULL, NULL);
  for (TrAssetsTo assets = TR_ASSETS_LINK; assets <= TR_ASSETS_GATHER; assets++) {
    g_assert_true(tr_scene_save(document, copy, assets, NULL));
    assert_has_side_files(copy);
  }
}

static void test_save_replaces_through_a_link(void)
{
  g_autofree char *target = g_build_filename(scratch_folder(), "target", NULL);
  g_autofree char *link = g_build_filename(scratch_folder(), "link", NULL);
  g_assert_true(tr_file_save(target, "old", 3, NULL));
  (void)g_remove(link);
  g_assert_cmpint(g_chmod(target, 0640) + symlink(target, link), ==, 0);
  g_assert_true(tr_file_save(link, "new", 3, NULL));
  g_autofree char *text = tr_text_load(target, NULL);
  GStatBuf status;
  g_stat(target, &status);
  g_assert_cmpstr(text, ==, "new");
  g_assert_cmpuint(status.st_mode & 0777, ==, 0640);
  g_assert_false(tr_file_save(scratch_folder(), "new", 3, NULL));
}

static void test_csv(void)
{
  g_autoptr(GString) row = g_string_new(NULL);
  tr_csv_text(row, "=1+1");
  tr_csv_heading(row, "a,\"b\"", "x", "mm");
  const double numbers[] = {0, -0.0, 100, -1.5, 1.0 / 3, 0.00012, 0.99999999999999, 1e-7, 1e15};
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
    tr_csv_number(row, numbers[i]);
  tr_csv_end_row(row);
  g_assert_cmpstr(
      row->str, ==,
      "'=1+1,\"a,\"\"b\"\".x (mm)\",0,0,100,-1.5,0.3333333333333,0.00012,1,1e-07,1e+15\n");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scene/spellings", test_as_people_save_it);
  g_test_add_func("/scene/mistakes", test_mistakes_name_line_cause_and_mend);
  g_test_add_func("/scene/version-1", test_released_version_opens_whole);
  g_test_add_func("/scene/version-1-files", test_released_version_keeps_its_side_files);
  g_test_add_func("/scene/save", test_save_replaces_through_a_link);
  g_test_add_func("/scene/csv", test_csv);
  return g_test_run();
}
