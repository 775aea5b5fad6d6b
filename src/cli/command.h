/* What the commands of trammel-cli share. */
#pragma once

#include "src/headless/subject.h"

#include <glib/gi18n.h>

typedef enum { TR_EXIT_DONE, TR_EXIT_FILE, TR_EXIT_USAGE, TR_EXIT_CANNOT_HOLD } TrExit;

typedef struct {
  const char *name;
  const char *files, *summary; /* for gettext */
  /* The context is the command's own; the arguments start with its name. */
  TrExit (*run)(GOptionContext *context, GStrv *arguments);
} TrCommand;

extern const TrCommand tr_command_solve, tr_command_check, tr_command_sweep, tr_command_sample,
    tr_command_convert, tr_command_render, tr_command_retarget, tr_command_fit;
extern const TrCommand tr_command_report, tr_command_plot, tr_command_synth, tr_command_tune;

/* Prints to standard error, as a line of UTF-8. */
void tr_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Complains, points to --help, and returns TR_EXIT_USAGE. */
TrExit tr_usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Prints the error, and returns TR_EXIT_FILE. */
TrExit tr_file_error(const GError *error);
/* Prints the error, and returns what its code calls for. NULL is TR_EXIT_DONE. */
TrExit tr_exit_for(const GError *error);
/* Writes results to standard output and empties the text. Returns FALSE, having complained, if it
 * cannot. */
gboolean tr_print(GString *text);

/* Parses the options, and points `files` at the arguments that are left. */
TrExit tr_parse_options(GOptionContext *context, GStrv *arguments, GStrv *files);

/* Parses the options, which leave one argument: the file. */
TrExit tr_subject_parse(TrSubject *subject, GOptionContext *context, GStrv *arguments);

/* The rest are the functions of src/headless, with the terminal for a listener and for errors. */

/* Its assembly is not yet solved. */
TrExit tr_subject_load(TrSubject *subject);
/* NULL changes nothing. */
TrExit tr_subject_choose_solver(const TrSubject *subject, const char *keyword);
/* These give NULL or TR_NONE if there is no such thing. */
const TrRecord *tr_subject_find(const TrSubject *subject, const char *name);
const TrRecord *tr_subject_find_driver(const TrSubject *subject, const char *name);
guint tr_subject_find_point(const TrSubject *subject, const char *name);
/* Explains the conflicts, if there are any. */
TrExit tr_subject_report(const TrSubject *subject);
/* Whether some format has the name's ending. */
TrExit tr_check_output(const char *path);
TrExit tr_subject_write(TrSubject *subject, const char *path);
