#include "src/cli/terminal.h"

#include "src/cli/command.h"
#include "src/cli/meter.h"

#include <signal.h>

/* The `cancelled` of the work under way, which a signal sets to its own number; or NULL. */
static gint *interruption;

static void on_signal(int number)
{
  g_atomic_int_set(interruption, number);
}

/* Those that the program was started to ignore stay ignored. */
static void handle_signals(void (*handler)(int))
{
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  for (guint i = 0; i < G_N_ELEMENTS(signals); i++) {
    struct sigaction before;
    if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(signals[i], &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART},
                NULL);
  }
}

static void warn(const char *message, gpointer unused)
{
  tr_complain("%s", message);
}

static TrProgress *begin(const char *title, TrWork work)
{
  TrMeter *meter = tr_meter_new(title);
  if (work == TR_WORK_WITH_DRAFTS) {
    interruption = &meter->progress.cancelled;
    handle_signals(on_signal);
  }
  return &meter->progress;
}

static void end(TrProgress *progress)
{
  if (interruption)
    handle_signals(SIG_DFL);
  interruption = NULL;
  const int caught = g_atomic_int_get(&progress->cancelled);
  /* A meter starts with its progress. */
  tr_meter_free((TrMeter *)progress);
  if (caught)
    (void)raise(caught);
}

const TrListener tr_terminal = {warn, begin, end, NULL};
