/* What the commands of trammel-cli share. */
#pragma once

#include "src/assembly/assembly.h"
#include "src/assembly/diagnosis.h"
#include "src/skin/stage.h"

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
/* Writes results to standard output and empties the text. Returns FALSE, having complained, if it
 * cannot. */
gboolean tr_print(GString *text);

/* Parses the options, and points `files` at the arguments that are left. */
TrExit tr_parse_options(GOptionContext *context, GStrv *arguments, GStrv *files);

/* A scene that a command works on. */
typedef struct {
  char *path;
  TrDocument *document;
  TrAssembly *assembly; /* not yet solved */
  TrWardrobe *wardrobe;
  TrStage *stage; /* NULL until it is dressed */
} TrSubject;

/* Parses the options, which leave one argument: the file. */
TrExit tr_subject_parse(TrSubject *subject, GOptionContext *context, GStrv *arguments);
TrExit tr_subject_load(TrSubject *subject);
/* Meshes and weights its skins, and passes on what there is to say of them. */
void tr_subject_dress(TrSubject *subject);
/* Gives its assembly that solver, or complains. NULL changes nothing. */
TrExit tr_subject_choose_solver(const TrSubject *subject, const char *keyword);
void tr_subject_clear(TrSubject *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrSubject, tr_subject_clear)

/* These complain, and return NULL or TR_NONE, if there is no such thing. */
const TrRecord *tr_subject_find(const TrSubject *subject, const char *name);
const TrRecord *tr_subject_find_driver(const TrSubject *subject, const char *name);
guint tr_subject_find_point(const TrSubject *subject, const char *name);

/* Explains the conflicts, if there are any. */
TrExit tr_subject_explain(const TrSubject *subject, const TrDiagnosis *diagnosis);
/* The same, with a diagnosis only if one is needed. */
TrExit tr_subject_report(const TrSubject *subject);
/* A coordinate without the digits that are only rounding. */
double tr_subject_coordinate(const TrSubject *subject, guint anchor, guint axis);
