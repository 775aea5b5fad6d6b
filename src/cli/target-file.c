#include "src/cli/target-file.h"

#include "src/formats/csv.h"

TrDocument *tr_load_targets(const char *path)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *note = NULL;
  TrDocument *loaded = tr_targets_load(path, &note, &error);
  if (!loaded)
    tr_file_error(error);
  else if (note)
    tr_complain("%s: %s", path, note);
  return loaded;
}

TrExit tr_print_squares(double squares)
{
  g_autoptr(GString) text = g_string_new(NULL);
  tr_csv_number(text, squares);
  tr_csv_end_row(text);
  return tr_print(text) ? TR_EXIT_DONE : TR_EXIT_FILE;
}
