#include "src/kinds/common.h"

enum { UNITS, FPS };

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
     .help = N_("Frames a second, for stepping"),
     .flags = TR_FIELD_POSITIVE,
     .fallback = 30},
};

const TrKind tr_kind_scene = {
    .keyword = "scene",
    .operands = "",
    .label = N_("Scene"),
    .help = N_("Settings for the whole scene"),
    .single = TRUE,
    TR_FIELDS(fields),
    .icon = "M2 3 L14 3 L14 13 L2 13 Z M2 6 L14 6",
};

static double setting(const TrDocument *document, guint field)
{
  const TrRecord *scene = tr_document_first_of(document, &tr_kind_scene);
  return scene ? tr_record_number(scene, field) : fields[field].fallback;
}

const char *tr_scene_unit(const TrDocument *document)
{
  return units[(guint)setting(document, UNITS)].keyword;
}

double tr_scene_fps(const TrDocument *document)
{
  return setting(document, FPS);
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
  case TR_UNIT_NONE:
    break;
  }
  return g_strdup("");
}
