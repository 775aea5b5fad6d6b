#include "src/model/language.h"
#include "ui/application.h"

#include <locale.h>

int main(int argc, char **argv)
{
  (void)setlocale(LC_ALL, "");
  tr_use_translations();
  g_autoptr(GApplication) application = tr_application_new();
  return g_application_run(application, argc, argv);
}
