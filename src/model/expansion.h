/* Keeps the members of each instance in the document, as its master and its fields say. A member
 * keeps its id and its pose for as long as it can. Its name is "INSTANCE.NAME", or in an array
 * "INSTANCE.3.NAME". */
#pragma once

#include "src/model/master.h"

enum { TR_MOST_MEMBERS = 500000, TR_DEEPEST_NESTING = 32 };

typedef enum {
  TR_EXPAND_CHANGED, /* a member stays as it is unless what it was made from has changed */
  TR_EXPAND_ALL,     /* takes back any change to a member, other than of its pose */
} TrExpandHow;

/* A record that has a member's name gives that member its pose. Formulas are left to be evaluated.
 */
gboolean tr_document_expand(TrDocument *document, TrExpandHow how, TrId *culprit, GError **error);

/* Stands for a member that is named before it is made. If it never is, that is an error where a
 * file's `line` names it; with a line of 0, whatever names it goes. */
TrId tr_document_add_stand_in(TrDocument *document, const char *name, guint line);
