/* A member is made from its master and its instance, so that is where a change to it must go. */
#pragma once

#include "src/model/master.h"

/* Puts a changed copy of a record in its place, and takes it; the document must then be evaluated.
 * A member's pose is its own, its parameter is set by its instance, and any other field is its
 * master's. */
gboolean tr_document_change(TrDocument *document, TrRecord *changed, guint field, GError **error);

/* Names it in its part. One whose part is kept elsewhere stays without a name. */
void tr_document_name_member(TrDocument *document, TrId id);

/* Makes the members of an instance records like any other, and removes it. */
void tr_document_detach(TrDocument *document, TrId instance);

/* A master's records that keep a pose need names, by which a file can give each instance's. */
void tr_document_name_posed(TrDocument *document);
