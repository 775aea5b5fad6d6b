#include "src/cli/meter.h"

#include <stdio.h>
#include <unistd.h>

enum { PAUSE_MILLISECONDS = 400 };

static gpointer show(gpointer data)
{
  TrMeter *meter = data;
  int width = 0;
  while (!g_async_queue_timeout_pop(meter->stop, PAUSE_MILLISECONDS * G_TIME_SPAN_MILLISECOND))
    width = fprintf(stderr, "\r%s %3d%%", meter->title,
                    g_atomic_int_get(&meter->progress.thousandths) / 10);
  if (width > 0)
    (void)fprintf(stderr, "\r%*s\r", width, "");
  return NULL;
}

TrMeter *tr_meter_new(const char *title)
{
  TrMeter *meter = g_new(TrMeter, 1);
  *meter = (TrMeter){.title = title, .stop = g_async_queue_new()};
  if (isatty(STDERR_FILENO))
    meter->thread = g_thread_try_new("meter", show, meter, NULL);
  return meter;
}

void tr_meter_free(TrMeter *meter)
{
  g_async_queue_push(meter->stop, meter);
  if (meter->thread)
    g_thread_join(meter->thread);
  g_async_queue_unref(meter->stop);
  g_free(meter);
}
