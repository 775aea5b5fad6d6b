/* Reads files on another thread: to open them, to add them to the scene, or to relink a skin.
 * Whatever cannot be read leaves the editor as it was. */
#pragma once

#include "src/editor/editor.h"

typedef enum {
  TR_READ_OPEN,   /* a scene or any asset, for the caller to take */
  TR_READ_IMPORT, /* an asset, which joins the scene: as motion, if that is all that it has */
  TR_READ_MOTION, /* the same, but a model too is only taken for its clips */
  TR_READ_RELINK, /* the file of a record. Others that are missing are looked for beside it */
} TrReadPurpose;

typedef struct TrReading TrReading;

struct TrReading {
  TrReadPurpose purpose;
  char *path;
  TrId record; /* to relink, or a bone for motion to drive, or TR_NONE */
  /* Is called at the end, unless the reading is cancelled. It may take the document. */
  void (*done)(TrReading *reading);
  GObject *caller; /* not owned */

  TrDocument *document;
  GError *error;
};

/* Copies the first five fields. */
void tr_editor_read(TrEditor *self, const TrReading *request);
/* Takes what was read to be opened. A mesh or a picture gives a scene that has no file yet. */
void tr_editor_open(TrEditor *self, TrDocument *document, const char *path);
