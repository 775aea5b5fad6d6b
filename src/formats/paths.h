/* Paths, as a scene names its assets. */
#pragma once

#include <glib.h>

/* The folder that a file is in: absolute, and through any symbolic links. */
char *tr_path_folder(const char *path);
/* The way from a folder to a file, both absolute. */
char *tr_path_relative(const char *folder, const char *file);
/* Its name without folder or ending, in UTF-8. */
char *tr_path_stem(const char *path);
/* `ending` has its dot. The letter case does not matter. */
gboolean tr_path_ends_in(const char *path, const char *ending);
