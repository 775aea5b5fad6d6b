/* The scene file, .trammel. */
#pragma once

#include "src/model/document.h"

enum { TR_SCENE_VERSION = 1 };

/* Errors start with SOURCE:LINE: */
TrDocument *tr_scene_read(const char *text, const char *source, GError **error);
TrDocument *tr_scene_load(const char *path, GError **error);

char *tr_scene_write(const TrDocument *document);
/* A scene of just the records that `chosen` marks by id, with no comment lines. */
char *tr_scene_write_some(const TrDocument *document, const gboolean *chosen);
gboolean tr_scene_save(const TrDocument *document, const char *path, GError **error);
