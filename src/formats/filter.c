#include "src/formats/filter.h"

#include "src/formats/text.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_MILLISECONDS = 50, LONGEST_COMPLAINT = 400 };

struct TrFilter {
  GPid process; /* 0 once it has ended */
  int input;    /* a socket, which unlike a pipe can be written to without risk of SIGPIPE */
  int errors;   /* -1 once it has been closed */
  GString *complaint;
  TrProgress *progress;
};

TrFilter *tr_filter_start(const char *const *arguments, TrProgress *progress, GError **error)
{
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    g_set_error_literal(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, g_strerror(errno));
    return NULL;
  }
  TrFilter filter = {.input = ends[0], .progress = progress};
  const gboolean has_started = g_spawn_async_with_pipes_and_fds(
      NULL, arguments, NULL,
      G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
      ends[1], -1, -1, NULL, NULL, 0, &filter.process, NULL, NULL, &filter.errors, error);
  close(ends[1]);
  if (!has_started) {
    close(ends[0]);
    return NULL;
  }
  filter.complaint = g_string_new(NULL);
  return g_memdup2(&filter, sizeof filter);
}

static void listen_to(TrFilter *filter)
{
  char chunk[LONGEST_COMPLAINT];
  const gssize n = read(filter->errors, chunk, sizeof chunk);
  if (n > 0) {
    g_string_append_len(filter->complaint, chunk,
                        MIN(n, LONGEST_COMPLAINT - (gssize)filter->complaint->len));
  } else if (n == 0 || errno != EINTR) {
    close(filter->errors);
    filter->errors = -1;
  }
}

/* Waits a little for it to speak or, if `feeds`, to have room. Returns FALSE if it is cancelled. */
static gboolean attend(TrFilter *filter, gboolean feeds)
{
  struct pollfd watched[] = {{filter->errors, POLLIN, 0}, {feeds ? filter->input : -1, POLLOUT, 0}};
  if (poll(watched, G_N_ELEMENTS(watched), LOOK_MILLISECONDS) > 0 && watched[0].revents)
    listen_to(filter);
  return !tr_progress_is_cancelled(filter->progress);
}

static gboolean reap(TrFilter *filter)
{
  int status = -1;
  while (waitpid(filter->process, &status, 0) < 0 && errno == EINTR)
    continue;
  filter->process = 0;
  return status == 0;
}

gboolean tr_filter_finish(TrFilter *filter)
{
  shutdown(filter->input, SHUT_WR);
  while (filter->errors >= 0)
    if (!attend(filter, FALSE))
      return FALSE;
  return reap(filter);
}

gboolean tr_filter_feed(TrFilter *filter, GBytes *bytes)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data(bytes, &size);
  for (gsize done = 0; done < size;) {
    if (!attend(filter, TRUE))
      return FALSE;
    const gssize n = send(filter->input, data + done, size - done, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (n < 0 && errno != EAGAIN && errno != EINTR) {
      tr_filter_finish(filter);
      return FALSE;
    }
    done += (gsize)MAX(n, 0);
  }
  return TRUE;
}

char *tr_filter_complaint(const TrFilter *filter)
{
  return tr_text_one_line(filter->complaint->str);
}

void tr_filter_free(TrFilter *filter)
{
  if (filter->process) {
    kill(filter->process, SIGKILL);
    reap(filter);
  }
  close(filter->input);
  if (filter->errors >= 0)
    close(filter->errors);
  g_string_free(filter->complaint, TRUE);
  g_free(filter);
}
