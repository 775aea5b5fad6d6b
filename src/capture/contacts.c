#include "src/capture/contacts.h"

/* Leg lengths a second. A contact gets as slow as the first, and lasts while it is below the
 * second, so that noise does not make it flicker. */
#define PLANTED 0.35
#define LIFTED 0.6
/* Seconds: speed is taken over this long, and no contact or step is shorter. */
#define MOMENT (1 / 30.0)

static double speed_at(const TrVec3 *toe, guint n_frames, double rate, guint frame)
{
  const guint reach = (guint)fmax(round(MOMENT * rate / 2), 1);
  const guint before = frame - MIN(frame, reach);
  const guint after = MIN(frame + reach, n_frames - 1);
  return after > before ? tr_distance(toe[before], toe[after]) * rate / (after - before) : 0;
}

static void add_contact(GArray *contacts, TrFootfall contact, double rate)
{
  TrFootfall *last =
      contacts->len > 0 ? &g_array_index(contacts, TrFootfall, contacts->len - 1) : NULL;
  if (last && contact.first - last->last <= 2 * MOMENT * rate)
    last->last = contact.last;
  else if (contact.last - contact.first + 1 >= MOMENT * rate)
    g_array_append_val(contacts, contact);
}

GArray *tr_find_contacts(const TrVec3 *toe, guint n_frames, double rate, double leg_length)
{
  GArray *contacts = g_array_new(FALSE, FALSE, sizeof(TrFootfall));
  guint first = 0;
  gboolean is_planted = FALSE;
  for (guint frame = 0; frame <= n_frames; frame++) {
    const double speed =
        frame < n_frames ? speed_at(toe, n_frames, rate, frame) / leg_length : INFINITY;
    is_planted |= speed < PLANTED;
    if (speed < LIFTED)
      continue;
    if (is_planted)
      add_contact(contacts, (TrFootfall){first, frame - 1}, rate);
    first = frame + 1;
    is_planted = FALSE;
  }
  return contacts;
}
