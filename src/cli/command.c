#include "src/cli/command.h"

#include "src/cli/terminal.h"
#include "src/headless/loading.h"
#include "src/headless/verdict.h"
#include "src/headless/writing.h"

#include <errno.h>
#include <stdio.h>

static void complain(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);

static void complain(const char *format, va_list arguments)
{
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  (void)fprintf(stderr, "%s\n", message);
}

void tr_complain(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  complain(format, arguments);
  va_end(arguments);
}

TrExit tr_usage_error(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  complain(format, arguments);
  va_end(arguments);
  tr_complain(_("See “%s --help”."), g_get_prgname());
  return TR_EXIT_USAGE;
}

TrExit tr_file_error(const GError *error)
{
  tr_complain("%s", error->message);
  return TR_EXIT_FILE;
}

TrExit tr_exit_for(const GError *error)
{
  if (!error)
    return TR_EXIT_DONE;
  if (g_error_matches(error, TR_ERROR, TR_ERROR_USAGE))
    return tr_usage_error("%s", error->message);
  tr_complain("%s", error->message);
  return g_error_matches(error, TR_ERROR, TR_ERROR_CANNOT_HOLD) ? TR_EXIT_CANNOT_HOLD
                                                                : TR_EXIT_FILE;
}

gboolean tr_print(GString *text)
{
  const gboolean written =
      fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0;
  if (!written)
    tr_complain(_("Cannot write the results: %s."), g_strerror(errno));
  g_string_truncate(text, 0);
  return written;
}

TrExit tr_parse_options(GOptionContext *context, GStrv *arguments, GStrv *files)
{
  g_autoptr(GError) error = NULL;
  const gboolean is_parsed = g_option_context_parse_strv(context, arguments, &error);
  *files = *arguments + 1;
  *files += g_strcmp0(**files, "--") == 0;
  return is_parsed ? TR_EXIT_DONE : tr_usage_error("%s", error->message);
}

TrExit tr_subject_parse(TrSubject *subject, GOptionContext *context, GStrv *arguments)
{
  GStrv files = NULL;
  const TrExit status = tr_parse_options(context, arguments, &files);
  if (status != TR_EXIT_DONE)
    return status;
  if (g_strv_length(files) != 1)
    return tr_usage_error(_("Name one file."));
  subject->path = g_strdup(files[0]);
  return TR_EXIT_DONE;
}

TrExit tr_subject_load(TrSubject *subject)
{
  g_autoptr(GError) error = NULL;
  subject->listener = tr_terminal;
  if (tr_subject_open(subject, &error))
    subject->assembly = tr_assembly_new(subject->document);
  return tr_exit_for(error);
}

TrExit tr_subject_choose_solver(const TrSubject *subject, const char *keyword)
{
  g_autoptr(GError) error = NULL;
  const TrSolver *solver =
      keyword ? tr_solver_require(subject->assembly->state->system, keyword, &error) : NULL;
  if (solver)
    subject->assembly->solver = solver;
  return tr_exit_for(error);
}

const TrRecord *tr_subject_find(const TrSubject *subject, const char *name)
{
  g_autoptr(GError) error = NULL;
  const TrRecord *record = tr_subject_require(subject, name, &error);
  tr_exit_for(error);
  return record;
}

const TrRecord *tr_subject_find_driver(const TrSubject *subject, const char *name)
{
  g_autoptr(GError) error = NULL;
  const TrRecord *driver = tr_subject_require_driver(subject, name, &error);
  tr_exit_for(error);
  return driver;
}

guint tr_subject_find_point(const TrSubject *subject, const char *name)
{
  g_autoptr(GError) error = NULL;
  const guint anchor = tr_subject_require_point(subject, name, &error);
  tr_exit_for(error);
  return anchor;
}

TrExit tr_subject_report(const TrSubject *subject)
{
  g_autoptr(GError) error = NULL;
  tr_subject_holds(subject, &error);
  return tr_exit_for(error);
}

TrExit tr_check_output(const char *path)
{
  g_autoptr(GError) error = NULL;
  tr_can_export(path, &error);
  return tr_exit_for(error);
}

TrExit tr_subject_write(TrSubject *subject, const char *path)
{
  g_autoptr(GError) error = NULL;
  subject->listener = tr_terminal;
  tr_subject_export(subject, path, &error);
  return tr_exit_for(error);
}
