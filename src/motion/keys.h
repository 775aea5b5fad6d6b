/* Changes to key records. */
#pragma once

#include "src/model/document.h"

/* Makes a key's handles this many times as long in time. */
void tr_key_stretch_handles(TrRecord *key, double factor);
/* Leaves the key with this slot alone, and gives its others to a new key. */
void tr_key_isolate(TrDocument *document, TrId id, guint slot);
/* Where these keys set a field at the same frame as others do, the others give way. */
void tr_keys_prevail(TrDocument *document, TrIndices ids);
