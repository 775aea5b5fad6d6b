#include "src/kinds/common.h"
#include "src/kinds/script.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"

static const TrField fields[] = {
    {.keyword = "birth",
     .label = N_("Birth"),
     .help = N_("The scene’s frame at which it appears, and at which its own clock reads 0"),
     .flags = TR_FIELD_STILL},
    {.keyword = "life",
     .label = N_("Life"),
     .help = N_("The last frame, on its own clock, at which it is seen; left out, it stays"),
     .flags = TR_FIELD_STILL | TR_FIELD_OPTIONAL | TR_FIELD_NOT_NEGATIVE},
    {.keyword = "pivot",
     .label = N_("Pivot"),
     .help = N_("The point that it turns and scales about; left out, its middle"),
     .type = TR_FIELD_LINK,
     .flags = TR_FIELD_OPTIONAL,
     .links = TR_SLOT_POINT},
};

static gboolean check(const TrRecord *actor, const TrRecord *operand, GError **error)
{
  for (guint field = TR_ACTOR_BIRTH; field <= TR_ACTOR_LIFE; field++)
    if (fabs(tr_record_number(actor, field)) > TR_LAST_FRAME)
      return tr_fail(error, _("%s is beyond the limit of %d."), fields[field].keyword,
                     TR_LAST_FRAME);
  return TRUE;
}

static gboolean check_all(const TrDocument *document, TrId *culprit, GError **error)
{
  g_autofree gboolean *is_named = g_new0(gboolean, tr_document_n_ids(document) + 1);
  TR_FOREACH_RECORD (actor, document)
    for (guint i = 0; actor->kind == &tr_kind_actor && i < actor->n_operands; i++) {
      if (is_named[actor->operands[i]]) {
        *culprit = actor->id;
        return tr_fail(error, _("“%s” is already in another actor. Name it in just one."),
                       tr_document_get(document, actor->operands[i])->name);
      }
      is_named[actor->operands[i]] = TRUE;
    }
  return TRUE;
}

const TrKind tr_kind_actor = {
    .keyword = "actor",
    .operands = "NAME...",
    .label = N_("Actor"),
    .help = N_("These records and all that is joined to them, with a birth, a life and a clock"),
    .slots = {TR_SLOT_PROPS},
    .provides = TR_SLOT_ACTOR,
    .is_timing = TRUE,
    .name_stem = "actor",
    TR_FIELDS(fields),
    .check = check,
    .check_all = check_all,
    .icon = "M2 7 L14 7 L14 14 L2 14 Z M2 7 L1.5 4.5 L13 1.5 L13.6 4 Z M6 3.4 L7.5 5.5",
};
