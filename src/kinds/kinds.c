#include "src/kinds/kinds.h"

#define ADDRESS_OF_KIND(name) &tr_kind_##name,
const TrKind *const tr_kinds[] = {TR_EACH_KIND(ADDRESS_OF_KIND) NULL};

const TrKind *tr_kind_find(const char *keyword)
{
  for (guint i = 0; tr_kinds[i]; i++)
    if (g_ascii_strcasecmp(tr_kinds[i]->keyword, keyword) == 0)
      return tr_kinds[i];
  return NULL;
}
