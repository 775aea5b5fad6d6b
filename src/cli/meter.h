/* Shows the progress of long work on standard error, if that is a terminal. */
#pragma once

#include "src/model/progress.h"

typedef struct {
  TrProgress progress;
  const char *title;
  GThread *thread; /* NULL without a terminal */
  GAsyncQueue *stop;
} TrMeter;

/* `title` must outlast it. */
TrMeter *tr_meter_new(const char *title);
void tr_meter_free(TrMeter *meter);
