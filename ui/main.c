#include "ui/application.h"

#include <glib/gi18n.h>
#include <locale.h>

int main(int argc, char **argv)
{
  (void)setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, TR_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_autoptr(GApplication) application = tr_application_new();
  return g_application_run(application, argc, argv);
}
