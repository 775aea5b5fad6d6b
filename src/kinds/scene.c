#include "src/kinds/common.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"

static const TrChoice units[] = {{"mm", N_("Millimetres")},
                                 {"cm", N_("Centimetres")},
                                 {"m", N_("Metres")},
                                 {"in", N_("Inches")},
                                 {0}};

static const TrField fields[] = {
    {.keyword = "units",
     .label = N_("Units"),
     .help = N_("What every length is in"),
     .type = TR_FIELD_CHOICE,
     .choices = units},
    {.keyword = "fps",
     .label = N_("Frame rate"),
     .help = N_("Frames a second"),
     .flags = TR_FIELD_POSITIVE | TR_FIELD_STILL,
     .fallback = 30},
    {.keyword = "start",
     .label = N_("Start"),
     .help = N_("The first frame that is played and filmed"),
     .flags = TR_FIELD_NOT_NEGATIVE | TR_FIELD_STILL},
    {.keyword = "end",
     .label = N_("End"),
     .help = N_("The last; left out, that of the last key or strip"),
     .flags = TR_FIELD_NOT_NEGATIVE | TR_FIELD_OPTIONAL | TR_FIELD_STILL},
    {.keyword = "hold",
     .label = N_("Hold"),
     .help = N_("How many frames each pose is shown for: 2 shoots on twos"),
     .flags = TR_FIELD_POSITIVE | TR_FIELD_STILL,
     .fallback = 1},
    {.keyword = "handover",
     .label = N_("Handover"),
     .help = N_("How many frames the pose takes to adjust when a key switches a constraint"),
     .flags = TR_FIELD_NOT_NEGATIVE | TR_FIELD_STILL,
     .fallback = 6},
};

static gboolean check(const TrRecord *record, const TrRecord *operand, GError **error)
{
  for (guint field = TR_SCENE_START; field <= TR_SCENE_HANDOVER; field++)
    if (tr_record_number(record, field) > TR_LAST_FRAME ||
        tr_record_number(record, field) != floor(tr_record_number(record, field)))
      return tr_fail(error, _("%s must be a whole number of frames, up to %d."),
                     fields[field].keyword, TR_LAST_FRAME);
  if (record->values[TR_SCENE_END].is_set &&
      tr_record_number(record, TR_SCENE_END) < tr_record_number(record, TR_SCENE_START))
    return tr_fail(error, _("end is before start. Swap them."));
  return TRUE;
}

const TrKind tr_kind_scene = {
    .keyword = "scene",
    .operands = "",
    .label = N_("Scene"),
    .help = N_("Settings for the whole scene"),
    .single = TRUE,
    TR_FIELDS(fields),
    .check = check,
    .icon = "M2 3 L14 3 L14 13 L2 13 Z M2 6 L14 6",
};

double tr_scene_setting(const TrDocument *document, TrSceneField field)
{
  const TrRecord *scene = tr_document_first_of(document, &tr_kind_scene);
  if (!scene && tr_document_library(document))
    scene = tr_document_first_of(tr_document_library(document), &tr_kind_scene);
  return scene ? tr_record_number(scene, field) : fields[field].fallback;
}

const char *tr_scene_unit(const TrDocument *document)
{
  return units[(guint)tr_scene_setting(document, TR_SCENE_UNITS)].keyword;
}

double tr_scene_metres(const TrDocument *document)
{
  static const double metres[] = {1e-3, 1e-2, 1, 0.0254};
  return metres[(guint)tr_scene_setting(document, TR_SCENE_UNITS)];
}

double tr_scene_fps(const TrDocument *document)
{
  return tr_scene_setting(document, TR_SCENE_FPS);
}

char *tr_scene_unit_symbol(const TrDocument *document, TrUnit unit)
{
  switch (unit) {
  case TR_UNIT_LENGTH:
    return g_strdup(tr_scene_unit(document));
  case TR_UNIT_LENGTH_PER_SECOND:
    return g_strconcat(tr_scene_unit(document), "/s", NULL);
  case TR_UNIT_ANGLE:
    return g_strdup("°");
  case TR_UNIT_ANGLE_PER_SECOND:
    return g_strdup("°/s");
  case TR_UNIT_FORCE:
    return g_strdup("N");
  case TR_UNIT_TORQUE:
    return g_strdup("N m");
  case TR_UNIT_MASS:
    return g_strdup("kg");
  case TR_UNIT_ACCELERATION:
    return g_strdup("m/s²");
  case TR_UNIT_STIFFNESS:
    return g_strdup("N/m");
  case TR_UNIT_SECONDS:
    return g_strdup("s");
  case TR_UNIT_PER_SECOND:
    return g_strdup("1/s");
  case TR_UNIT_DAMPING:
    return g_strdup("N s/m");
  case TR_UNIT_NONE:
    break;
  }
  return g_strdup("");
}

void tr_scene_set_setting(TrDocument *document, TrSceneField field, double number)
{
  const TrRecord *old = tr_document_first_of(document, &tr_kind_scene);
  TrRecord *scene = old ? tr_record_copy(old) : tr_record_new(&tr_kind_scene, NULL, 0);
  if (field == TR_SCENE_START && scene->values[TR_SCENE_END].is_set)
    number = fmin(number, tr_record_number(scene, TR_SCENE_END));
  if (field == TR_SCENE_END)
    number = fmax(number, tr_record_number(scene, TR_SCENE_START));
  tr_record_set_plainly(scene, field, CLAMP(number, 0, TR_LAST_FRAME));
  if (old)
    tr_document_replace(document, scene);
  else
    tr_document_add(document, scene);
}
