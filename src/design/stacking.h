/* Gives parts their layers. Parts that ever touch need different layers. A pin runs from its lowest
 * part to its highest, so a part that sweeps over it must be below or above all of those. */
#pragma once

#include "solvers/lists.h"
#include "src/model/progress.h"

/* The arrays are of TrListEntry. */
typedef struct {
  guint n_parts, n_pins;
  guint base;      /* the part that has layer 0 to itself, or TR_NONE; it is only in `holds` */
  GArray *holds;   /* a pin, and a part that it goes through */
  GArray *touches; /* two parts, either way round */
  GArray *sweeps;  /* a pin, and a part that passes over it */
} TrContacts;

void tr_contacts_clear(TrContacts *contacts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrContacts, tr_contacts_clear)

/* The layer of each part. Parts that touch never share one. Beyond that it seeks the fewest parts
 * that hit pins, then the fewest layers, then the shortest pins. The answer is repeatable. */
guint *tr_stack(const TrContacts *contacts, TrProgress *progress);
