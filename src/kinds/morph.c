#include "src/kinds/common.h"
#include "src/kinds/skin.h"
#include "src/model/names.h"

static const TrField fields[] = {
    {.keyword = "weight",
     .label = N_("Weight"),
     .help = N_("From 0 for none of the shape to 1 for all of it"),
     .flags = TR_FIELD_FRACTION},
    {.keyword = "target",
     .label = N_("Target"),
     .help = N_("What the skin’s file calls the shape"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_REQUIRED},
};

TrRecord *tr_morph_new(const TrDocument *document, TrId skin, const char *target, double weight)
{
  TrRecord *record = tr_record_new(&tr_kind_morph, &skin, 1);
  const gboolean can_be_name = *target && strlen(target) < TR_LONGEST_NAME / 2;
  record->name =
      tr_document_fresh_name(document, can_be_name ? target : tr_kind_morph.name_stem, NULL);
  tr_record_set_number(record, TR_MORPH_WEIGHT, weight);
  tr_record_parse_field(record, TR_MORPH_TARGET, target, NULL);
  return record;
}

/* A target that has its record's name keeps it, so that it is exported under that. */
static void rename_target(TrDocument *document, TrId id, const char *name)
{
  const TrRecord *morph = tr_document_get(document, id);
  const TrAsset *asset = tr_record_asset(tr_document_get(document, morph->operands[0]));
  if (!asset || g_strcmp0(morph->name, morph->values[TR_MORPH_TARGET].text) != 0)
    return;
  g_autoptr(TrAsset) renamed = tr_asset_copy(asset);
  gboolean has_target = FALSE;
  for (guint m = 0; m < renamed->meshes->len; m++) {
    const TrMesh *mesh = tr_asset_mesh(renamed, m);
    const guint index = tr_mesh_find_morph(mesh, morph->name);
    if (tr_mesh_find_morph(mesh, name) != TR_NONE)
      return;
    if (index != TR_NONE) {
      g_free(mesh->morph_names->pdata[index]);
      mesh->morph_names->pdata[index] = g_strdup(name);
      has_target = TRUE;
    }
  }
  if (!has_target)
    return;
  TrRecord *copy = tr_record_copy(morph);
  tr_record_parse_field(copy, TR_MORPH_TARGET, name, NULL);
  tr_document_set_asset(document, copy->operands[0], renamed);
  tr_document_replace(document, copy);
}

const TrKind tr_kind_morph = {
    .keyword = "morph",
    .operands = "SKIN",
    .label = N_("Morph"),
    .help = N_("How far a skin takes on one of its other shapes"),
    .slots = {TR_SLOT_SKIN},
    .provides = TR_SLOT_MORPH,
    .name_stem = "morph",
    TR_FIELDS(fields),
    .rename = rename_target,
    .icon = "O8 8 6 D5.8 6.3 0.9 D10.2 6.3 0.9 M5 9.7 L6.5 11.2 L9.5 11.2 L11 9.7",
};
