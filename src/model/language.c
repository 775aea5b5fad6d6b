#include "src/model/language.h"

#include <glib/gi18n-lib.h>

void tr_use_translations(void)
{
  const char *uninstalled = g_getenv("TRAMMEL_LOCALE_DIR");
  bindtextdomain(GETTEXT_PACKAGE, uninstalled ? uninstalled : TR_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
