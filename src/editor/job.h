/* Long work on another thread, which the user can watch and cancel. */
#pragma once

#include "src/editor/editor.h"
#include "src/model/progress.h"

/* The work owns all that it touches, so that the editor can move on or go away. */
typedef struct {
  void (*run)(gpointer work, TrProgress *progress);
  void (*finish)(TrEditor *editor, gpointer work); /* on the main thread, unless it is cancelled */
  GDestroyNotify free;
} TrJobSteps;

struct TrJob {
  char *label;
  TrProgress progress;
  const TrJobSteps *steps;
  gpointer work;
  TrEditor *editor;
  TrJob **slot; /* the editor's field that has it */
};

/* Cancels any job that is in the slot. The slot is emptied when this one ends. */
void tr_job_start(TrEditor *editor, TrJob **slot, const char *label, const TrJobSteps *steps,
                  gpointer work);
void tr_job_cancel(TrJob **slot);

/* The one to show, or NULL. */
TrJob *tr_editor_job(const TrEditor *self);
void tr_editor_cancel_job(TrEditor *self);
