#include "src/editor/sheet-clips.h"

#include "src/editor/commands.h"
#include "src/editor/selection.h"
#include "src/editor/sheet-commands.h"
#include "src/editor/sheet-keys.h"
#include "src/editor/sheet-layout.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/names.h"
#include "src/motion/plays.h"
#include "src/motion/reduce.h"

#include <glib/gi18n-lib.h>

static const TrReel *reel_named(const TrSheet *sheet, const char *name)
{
  for (guint i = 0; i < sheet->reels->len; i++)
    if (g_str_equal(g_array_index(sheet->reels, TrReel, i).name, name))
      return &g_array_index(sheet->reels, TrReel, i);
  return NULL;
}

/* The lowest where the strip would neither lie within another nor cover one. */
static double free_layer(const TrSheet *sheet, TrLoop span)
{
  double layer = 0;
  for (guint i = 0; i < sheet->strips->len; i++) {
    const TrStrip *strip = &g_array_index(sheet->strips, TrStrip, i);
    const gboolean is_nested = (strip->start - span.start) * (strip->end - span.end) <= 0;
    layer += strip->layer == layer && is_nested;
  }
  return layer;
}

static TrRecord *strip_new(const TrSheet *sheet, const char *clip, TrLoop span)
{
  TrRecord *strip = tr_record_new(&tr_kind_strip, NULL, 0);
  tr_record_parse_field(strip, TR_STRIP_CLIP, clip, NULL);
  tr_timed_set_frame(strip, span.start);
  tr_record_set_plainly(strip, TR_STRIP_LAYER, free_layer(sheet, span));
  return strip;
}

static void conclude_with_strip(TrSheet *sheet, TrRecord *strip)
{
  const TrId id = tr_document_add(sheet->editor->document, strip);
  if (!tr_editor_conclude(sheet->editor, NULL))
    return;
  tr_editor_select_one(sheet->editor, id);
  tr_sheet_show_curves(sheet, FALSE);
  tr_sheet_load(sheet);
  if (tr_sheet_x(sheet, tr_sheet_extent(sheet).end) > sheet->width)
    tr_sheet_fit(sheet);
}

void tr_sheet_add_strip(TrSheet *sheet, guint reel)
{
  tr_sheet_load(sheet);
  if (reel >= sheet->reels->len)
    return;
  TrEditor *editor = sheet->editor;
  const TrReel *played = &g_array_index(sheet->reels, TrReel, reel);
  const double frame = floor(editor->timing.frame);
  TrRecord *strip = strip_new(sheet, played->name, (TrLoop){frame, frame + played->length});
  const TrId skin = reel_named(sheet, played->name) == played ? TR_NONE : played->skin;
  /* This puts away any clip that the play bar is trying out. */
  tr_editor_go_to_frame(editor, frame);
  tr_editor_begin(editor);
  if (skin != TR_NONE) {
    tr_document_give_name(editor->document, skin);
    tr_record_set_number(strip, TR_STRIP_SKIN, skin);
  }
  conclude_with_strip(sheet, strip);
}

static void set_clip(TrRecord *record, const char *name)
{
  tr_record_parse_field(record, tr_kind_find_field(record->kind, "clip"), name, NULL);
}

static gboolean splits_a_curve(const TrSheet *sheet)
{
  for (guint i = 0; i < sheet->curves->len; i++) {
    const TrCurve *curve = &g_array_index(sheet->curves, TrCurve, i);
    for (guint k = 1; k < curve->keys->len; k++)
      if (tr_sheet_is_selected(sheet, tr_curve_key(curve, k)->record) !=
          tr_sheet_is_selected(sheet, tr_curve_key(curve, 0)->record))
        return TRUE;
  }
  return FALSE;
}

void tr_sheet_make_clip(TrSheet *sheet)
{
  TrEditor *editor = sheet->editor;
  g_autoptr(GArray) ids = tr_sheet_selected(editor, TR_TIMED_KEYS);
  if (ids->len == 0)
    return;
  tr_sheet_load(sheet);
  g_autofree char *name = g_strdup("clip");
  for (guint n = 2; reel_named(sheet, name); n++) {
    g_free(name);
    name = g_strdup_printf("clip%u", n);
  }
  const gboolean is_split = splits_a_curve(sheet);
  const TrLoop span = tr_timed_span(editor->document, tr_indices_of(ids));
  TrRecord *strip = strip_new(sheet, name, span);
  g_autoptr(TrDirector) director = tr_director_new(editor->document);
  tr_editor_begin(editor);
  for (guint i = 0; i < ids->len; i++) {
    TrRecord *key = tr_record_copy(tr_document_get(editor->document, g_array_index(ids, TrId, i)));
    tr_timed_set_frame(key,
                       tr_director_key_origin(director, key) + tr_timed_frame(key) - span.start);
    set_clip(key, name);
    tr_document_replace(editor->document, key);
  }
  conclude_with_strip(sheet, strip);
  if (is_split)
    tr_editor_say(editor, _("Keys that are left on the same fields now lie on top of the strip"));
}

const TrStrip *tr_sheet_sole_strip(TrSheet *sheet)
{
  tr_sheet_load(sheet);
  const TrRecord *selected = tr_editor_sole_selected(sheet->editor);
  for (guint i = 0; selected && i < sheet->strips->len; i++) {
    const TrStrip *strip = &g_array_index(sheet->strips, TrStrip, i);
    if (strip->record == selected->id && strip->reel)
      return strip;
  }
  return NULL;
}

static gboolean is_key_of(const TrRecord *record, const char *clip)
{
  return record->kind == &tr_kind_key && g_strcmp0(record->values[TR_KEY_CLIP].text, clip) == 0;
}

gboolean tr_sheet_rename_clip(TrSheet *sheet, const char *name, GError **error)
{
  const TrStrip *strip = tr_sheet_sole_strip(sheet);
  TrDocument *document = sheet->editor->document;
  g_autofree char *trimmed = g_strstrip(g_strdup(name));
  if (!strip || !tr_reel_is_of_keys(strip->reel) || g_str_equal(trimmed, strip->reel->name))
    return TRUE;
  if (!*trimmed || reel_named(sheet, trimmed))
    return tr_fail(error, _("A clip needs a name that no other clip has."));
  g_autoptr(GArray) ids = tr_indices_new();
  TR_FOREACH_RECORD (record, document)
    if (is_key_of(record, strip->reel->name) ||
        (record->kind == &tr_kind_action && tr_action_verb(record) == TR_VERB_PLAY &&
         tr_play_reel(sheet->director, sheet->reels, record) == strip->reel) ||
        (record->kind == &tr_kind_strip && tr_reel_for(sheet->reels, record) == strip->reel))
      tr_indices_add(ids, record->id);
  tr_editor_begin(sheet->editor);
  for (guint i = 0; i < ids->len; i++) {
    TrRecord *record = tr_record_copy(tr_document_get(document, g_array_index(ids, TrId, i)));
    set_clip(record, trimmed);
    tr_document_replace(document, record);
  }
  return tr_editor_conclude(sheet->editor, error);
}

static void copy_clip_keys(TrDocument *document, const TrStrip *strip, GArray *added)
{
  const guint n_ids = tr_document_n_ids(document);
  for (TrId id = 0; id < n_ids; id++) {
    const TrRecord *record = tr_document_get(document, id);
    if (!record || !is_key_of(record, strip->reel->name))
      continue;
    TrRecord *key = tr_record_copy(record);
    g_clear_pointer(&key->name, g_free);
    tr_record_unset(key, TR_KEY_CLIP);
    tr_timed_set_frame(key, strip->start + tr_timed_frame(key) / strip->speed);
    tr_key_stretch_handles(key, 1 / strip->speed);
    tr_indices_add(added, tr_document_add(document, key));
  }
}

/* Returns FALSE, with none added, if they would be too many. */
static gboolean add_keys_of(TrEditor *editor, const TrStrip *strip, double tolerance, GArray *added)
{
  const TrRecord *record = tr_document_get(editor->document, strip->record);
  if (tr_reel_is_of_keys(strip->reel) && strip->from == 0 && strip->to == strip->reel->length &&
      tr_record_number(record, TR_STRIP_REPEAT) == 1) {
    copy_clip_keys(editor->document, strip, added);
    return TRUE;
  }
  tr_reel_load(strip->reel, editor->base);
  return tr_strip_add_keys(editor->document, strip, tolerance, added);
}

static void put_on_own_clocks(TrDocument *document, TrIndices keys)
{
  g_autoptr(TrDirector) director = tr_director_new(document);
  for (guint i = 0; i < keys.n && director->performers->len > 0; i++) {
    TrRecord *key = tr_record_copy(tr_document_get(document, keys.items[i]));
    tr_timed_set_frame(key, tr_timed_frame(key) - tr_director_key_origin(director, key));
    tr_document_replace(document, key);
  }
}

static void replace_by_keys(TrSheet *sheet, double tolerance)
{
  TrEditor *editor = sheet->editor;
  if (!tr_sheet_sole_strip(sheet))
    return;
  g_autoptr(GArray) added = tr_indices_new();
  tr_editor_begin(editor);
  const TrStrip *strip = tr_sheet_sole_strip(sheet);
  if (!add_keys_of(editor, strip, tolerance, added)) {
    tr_editor_commit(editor);
    tr_editor_say(editor, _("The strip would make too many keys. Shorten it first."));
    return;
  }
  tr_document_remove(editor->document, (TrIndices){&strip->record, 1});
  put_on_own_clocks(editor->document, tr_indices_of(added));
  tr_keys_prevail(editor->document, tr_indices_of(added));
  if (tr_editor_conclude(editor, NULL) && tr_document_first_of(editor->document, &tr_kind_strip))
    tr_editor_say(editor, _("The new keys lie on top of any other strips of the same fields"));
}

void tr_sheet_strip_to_keys(TrSheet *sheet)
{
  replace_by_keys(sheet, 0);
}

void tr_sheet_reduce_strip(TrSheet *sheet)
{
  replace_by_keys(sheet, TR_USUAL_TOLERANCE);
}
