/* Reads files on another thread: to open them, to add them to the scene, or to relink a skin.
 * Whatever cannot be read leaves the editor as it was. */
#pragma once

#include "src/editor/editor.h"

typedef enum {
  TR_READ_OPEN,   /* a scene, a mesh or a picture, for the caller to take */
  TR_READ_IMPORT, /* a mesh or a picture, which joins the scene */
  TR_READ_RELINK, /* the file of a skin. Others that are missing are looked for beside it */
} TrReadPurpose;

typedef struct TrReading TrReading;

struct TrReading {
  TrReadPurpose purpose;
  char *path;
  TrId skin; /* to relink */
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
