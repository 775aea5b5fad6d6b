#include "src/formats/c3d.h"
#include "tests/formats/files.h"

enum { POINT = 3, TRIAL = 1 };

typedef enum { SHORT_COUNT, LONG_FRAMES, TRIAL_FIELDS } Counting;

typedef struct {
  TrC3dProcessor processor;
  gboolean is_real;
  guint n_points, n_frames, n_analog;
  Counting counting;
} Form;

static void put_word(GString *out, const Form *form, guint word)
{
  const gboolean is_big = form->processor == TR_C3D_MIPS;
  g_string_append_c(out, (char)(is_big ? word >> 8 : word));
  g_string_append_c(out, (char)(is_big ? word : word >> 8));
}

static void put_real(GString *out, const Form *form, double number)
{
  const float real = (float)(form->processor == TR_C3D_DEC ? 4 * number : number);
  guint32 bits = 0;
  memcpy(&bits, &real, sizeof bits);
  put_word(out, form, form->processor == TR_C3D_INTEL ? bits : bits >> 16);
  put_word(out, form, form->processor == TR_C3D_INTEL ? bits >> 16 : bits);
}

static void pad(GString *out)
{
  while (out->len % TR_C3D_BLOCK)
    g_string_append_c(out, 0);
}

/* It is locked. `size` bytes must follow, the last of which is the length of its description. */
static void start_record(GString *out, const Form *form, int group, const char *name, gsize size)
{
  g_string_append_printf(out, "%c%c%s", -(int)strlen(name), group, name);
  put_word(out, form, (guint)size + 2);
}

static void put_texts(GString *out, const Form *form, const char *name, const char *texts, gsize n)
{
  start_record(out, form, POINT, name, strlen(texts) + 5);
  g_string_append_printf(out, "\xFF\x02%c%c%s%c", (int)(strlen(texts) / n), (int)n, texts, 0);
}

static void put_point_number(GString *out, const Form *form, const char *name, double number)
{
  start_record(out, form, POINT, name, 7);
  put_real(g_string_append_len(out, "\x04", 2), form, number);
  g_string_append_c(out, 0);
}

static void put_field(GString *out, const Form *form, const char *name, guint frame)
{
  start_record(out, form, TRIAL, name, 8);
  put_word(g_string_append(out, "\x02\x01\x02"), form, frame);
  put_word(out, form, frame >> 16);
  g_string_append_c(out, 0);
}

static GString *parameters_of(const Form *form)
{
  GString *out = g_string_new(NULL);
  g_string_printf(out, "\x01\x50\x01%c", form->processor);
  for (guint first = 0; first < form->n_points; first += 255) {
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint i = first; i < MIN(first + 255, form->n_points); i++)
      g_string_append_printf(labels, "M%-4u", i);
    put_texts(out, form, first ? "LABELS2" : "LABELS", labels->str, labels->len / 5);
  }
  put_texts(out, form, "units", "mm  ", 1);
  put_texts(out, form, "Y_SCREEN", "-Y", 1);
  put_texts(out, form, "ANGLES", "M2", 1);
  if (form->counting == LONG_FRAMES)
    put_point_number(out, form, "LONG_FRAMES", form->n_frames);
  if (form->counting == TRIAL_FIELDS) {
    put_field(out, form, "ACTUAL_START_FIELD", 11);
    put_field(out, form, "ACTUAL_END_FIELD", form->n_frames + 10);
  }
  start_record(out, form, -POINT, "POINT", 1);
  start_record(g_string_append_c(out, 0), form, -TRIAL, "TRIAL", 1);
  pad(g_string_append_len(out, "\0", 2));
  return out;
}

static TrVec3 place_of(guint point, guint frame)
{
  return tr_vec(point * 0.25, frame % 1000, -7.5);
}

/* The first point has a gap in the second frame. */
static void put_frame(GString *out, const Form *form, guint frame)
{
  for (guint i = 0; i < 4 * form->n_points + form->n_analog; i++) {
    const double residual = i == 3 && frame == 1 ? -1 : 1;
    const double number = i % 4 < 3 ? tr_component(place_of(i / 4, frame), i % 4) : residual;
    if (form->is_real)
      put_real(out, form, number);
    else
      put_word(out, form, (guint)(int)(4 * number));
  }
}

static GString *c3d_of(const Form *form)
{
  g_autoptr(GString) parameters = parameters_of(form);
  GString *out = g_string_new("\x02\x50");
  const guint words[] = {form->n_points, form->n_analog, 1, MIN(form->n_frames, G_MAXUINT16), 0};
  for (guint i = 0; i < G_N_ELEMENTS(words); i++)
    put_word(out, form, words[i]);
  put_real(out, form, form->is_real ? -0.25 : 0.25);
  put_word(out, form, 2 + (guint)parameters->len / TR_C3D_BLOCK);
  put_word(out, form, 1);
  put_real(out, form, 62.5);
  pad(out);
  g_string_append_len(out, parameters->str, (gssize)parameters->len);
  for (guint frame = 0; frame < form->n_frames; frame++)
    put_frame(out, form, frame);
  pad(out);
  return out;
}

static TrAsset *load(Form form)
{
  g_autoptr(GString) bytes = c3d_of(&form);
  file_write("a.c3d", bytes->str, (gssize)bytes->len);
  TrAsset *asset = file_load("a.c3d");
  const TrCapture *capture = asset->capture;
  g_assert_cmpuint(capture->n_frames, ==, form.n_frames);
  g_assert_true(capture->rate == 62.5 && capture->unit == 0.001 && asset->notes->len == 0);
  assert_near(capture->up, xy(0, -1), 0);
  assert_near(tr_capture_marker_at(capture, capture->markers->len - 1, form.n_frames - 1),
              place_of(form.n_points - 1, form.n_frames - 1), 0);
  g_assert_true(isnan(tr_capture_marker_at(capture, 0, 1).y));
  return asset;
}

static void test_forms(void)
{
  for (guint i = 0; i < 6; i++) {
    g_autoptr(TrAsset) asset = load((Form){TR_C3D_INTEL + i / 2, i % 2 == 1, 4, 5, 7, SHORT_COUNT});
    g_assert_cmpuint(asset->capture->markers->len, ==, 3);
    g_assert_cmpstr(asset->capture->channels->pdata[6], ==, "M2.x");
    g_assert_cmpfloat(tr_capture_row(asset->capture, 0)[6], ==, 0.5);
    assert_can_be_cancelled("a.c3d");
    assert_survives_damage("a.c3d", 500);
  }
}

static void test_large(void)
{
  g_autoptr(TrAsset) wide = load((Form){TR_C3D_INTEL, TRUE, 300, 3, 0, SHORT_COUNT});
  g_assert_cmpstr(tr_capture_marker(wide->capture, 298)->name, ==, "M299");
  tr_asset_unref(load((Form){TR_C3D_DEC, FALSE, 1, 40000, 0, SHORT_COUNT}));
  tr_asset_unref(load((Form){TR_C3D_INTEL, FALSE, 1, 70001, 0, LONG_FRAMES}));
  tr_asset_unref(load((Form){TR_C3D_MIPS, FALSE, 1, 70001, 0, TRIAL_FIELDS}));
}

static void test_messages(void)
{
  enum { DATA = 2 * TR_C3D_BLOCK, FRAME = 32 };
  g_autoptr(GString) bytes = c3d_of(&(Form){TR_C3D_INTEL, TRUE, 2, 5, 0, SHORT_COUNT});
  memcpy(bytes->str + DATA, "\0\0\xC0\x7F", 5);
  file_write("a.c3d", bytes->str, DATA + 3 * FRAME + 5);
  g_autoptr(TrAsset) cut = file_load("a.c3d");
  assert_noted(cut, "given as 5, but it is 3");
  g_assert_true(isnan(tr_capture_marker_at(cut->capture, 0, 0).z));
  file_write("a.c3d", bytes->str, 600);
  assert_refused("a.c3d", ": ", "cut short");
  file_write("a.c3d", "HIERARCHY", -1);
  assert_refused("a.c3d", ": ", "not a C3D file");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/c3d/forms", test_forms);
  g_test_add_func("/c3d/large", test_large);
  g_test_add_func("/c3d/messages", test_messages);
  return g_test_run();
}
