#include "src/formats/paths.h"

#include <stdlib.h>

char *tr_path_folder(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *real = realpath(folder, NULL);
  return g_canonicalize_filename(real ? real : folder, NULL);
}

char *tr_path_relative(const char *folder, const char *file)
{
  g_autofree char *from = g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", NULL);
  gsize shared = 0;
  for (gsize i = 0; from[i] && from[i] == file[i]; i++)
    if (from[i] == '/')
      shared = i + 1;
  GString *way = g_string_new(NULL);
  for (const char *at = from + shared; (at = strchr(at, '/')); at++)
    g_string_append(way, "../");
  return g_string_free(g_string_append(way, file + shared), FALSE);
}

char *tr_path_stem(const char *path)
{
  char *name = g_filename_display_basename(path);
  char *dot = strrchr(name, '.');
  if (dot && dot > name)
    *dot = '\0';
  return name;
}

gboolean tr_path_ends_in(const char *path, const char *ending)
{
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, ending) == 0;
}
