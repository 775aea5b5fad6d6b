#include "src/editor/sides.h"

#include "src/kinds/skeleton.h"

#include <string.h>

static gboolean is_separator(char character)
{
  return character != '\0' && strchr("._- ", character) != NULL;
}

/* A letter must stand alone, but for a number after it; a word may be part of a name in camel case.
 */
static gboolean stands_apart(const char *name, const char *at, gsize length)
{
  const char after = at[length];
  const gboolean starts = at == name || is_separator(at[-1]);
  if (length == 1)
    return starts && (at > name ? !g_ascii_isalpha(after) : is_separator(after));
  return (starts || g_ascii_isupper(*at)) && !g_ascii_islower(after);
}

char *tr_other_side(const char *name)
{
  static const char *const sides[] = {"Left",  "Right", "left", "right", "LEFT",
                                      "RIGHT", "L",     "R",    "l",     "r"};
  for (guint i = 0; name && i < G_N_ELEMENTS(sides); i++)
    for (const char *at = name; (at = strstr(at, sides[i])); at++)
      if (stands_apart(name, at, strlen(sides[i])))
        return g_strdup_printf("%.*s%s%s", (int)(at - name), name, sides[i ^ 1],
                               at + strlen(sides[i]));
  return NULL;
}

TrId tr_twin_bone(const TrDocument *document, TrId bone)
{
  g_autofree char *name = tr_other_side(tr_document_get(document, bone)->name);
  const TrRecord *twin = name ? tr_document_find(document, name) : NULL;
  return tr_record_is_bone(twin) ? twin->id : bone;
}
