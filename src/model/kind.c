#include "src/model/kind.h"

#include "src/model/error.h"

#include <glib/gi18n-lib.h>

guint tr_kind_find_field(const TrKind *kind, const char *keyword)
{
  for (guint i = 0; i < kind->n_fields; i++)
    if (!(kind->fields[i].flags & TR_FIELD_OPEN) &&
        g_ascii_strcasecmp(kind->fields[i].keyword, keyword) == 0)
      return i;
  return TR_NONE;
}

guint tr_kind_require_field(const TrKind *kind, const char *keyword, GError **error)
{
  const guint field = tr_kind_find_field(kind, keyword);
  if (field != TR_NONE)
    return field;
  TrGuess guess = {.typed = keyword};
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; i < kind->n_fields && !(kind->fields[i].flags & TR_FIELD_OPEN); i++) {
    tr_guess_offer(&guess, kind->fields[i].keyword);
    g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", kind->fields[i].keyword);
  }
  g_autofree char *advice = kind->n_fields > 0
                                ? g_strdup_printf(_("Its fields are: %s."), known->str)
                                : g_strdup(_("It has no fields."));
  g_autofree char *typed = tr_excerpt(keyword);
  tr_fail_with_guess(error, &guess, advice, _("“%s” has no field “%s”."), kind->keyword, typed);
  return TR_NONE;
}

guint tr_kind_flagged_field(const TrKind *kind, TrFieldFlags flags)
{
  for (guint i = 0; i < kind->n_fields; i++)
    if (kind->fields[i].flags & flags)
      return i;
  return TR_NONE;
}

guint tr_kind_n_slots(const TrKind *kind)
{
  guint n = 0;
  while (n < TR_MAX_SLOTS && kind->slots[n] != TR_SLOT_NONE)
    n++;
  return n;
}

guint tr_slot_width(TrSlot slot)
{
  if (slot == TR_SLOT_POLYGON)
    return 3;
  return slot == TR_SLOT_SEGMENT
             ? 2
             : slot != TR_SLOT_NONE && slot != TR_SLOT_BODIES && slot != TR_SLOT_POINTS;
}

guint tr_kind_least_operands(const TrKind *kind)
{
  guint n = 0;
  for (guint i = 0; i < TR_MAX_SLOTS; i++)
    n += tr_slot_width(kind->slots[i]);
  return n;
}

guint tr_kind_most_operands(const TrKind *kind)
{
  return kind->slots[0] == TR_SLOT_POLYGON || kind->slots[0] == TR_SLOT_POINTS ||
                 tr_kind_has_list(kind)
             ? TR_MOST_OPERANDS
             : tr_kind_least_operands(kind);
}

TrSlot tr_kind_operand_type(const TrKind *kind, guint operand)
{
  if (kind->slots[0] == TR_SLOT_RECORD || kind->slots[0] == TR_SLOT_CAPTURE ||
      (operand == 1 && kind->slots[1] == TR_SLOT_PATH))
    return kind->slots[operand];
  if (kind->slots[0] == TR_SLOT_BONE || kind->slots[0] == TR_SLOT_BONES)
    return TR_SLOT_BONE;
  if (kind->slots[0] == TR_SLOT_BODIES)
    return TR_SLOT_BODY;
  if (kind->slots[0] == TR_SLOT_PROPS)
    return TR_SLOT_PROP;
  if (kind->slots[0] == TR_SLOT_SKIN || kind->slots[0] == TR_SLOT_ACTOR)
    return kind->slots[0];
  for (guint i = 0, end = 0; i < TR_MAX_SLOTS; i++) {
    end += tr_slot_width(kind->slots[i]);
    if (operand < end)
      return kind->slots[i] == TR_SLOT_ROUND || kind->slots[i] == TR_SLOT_VARIABLE ? kind->slots[i]
                                                                                   : TR_SLOT_POINT;
  }
  return TR_SLOT_POINT;
}
