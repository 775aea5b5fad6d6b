/* A subject is a scene that is worked on without a window, by trammel-cli or by the library.
 * Nothing here prints: what goes wrong is an error with a TrError code, and the rest goes to a
 * listener. */
#pragma once

#include "src/assembly/assembly.h"
#include "src/assembly/diagnosis.h"
#include "src/model/error.h"
#include "src/skin/stage.h"

typedef enum {
  TR_WORK_PLAIN,
  TR_WORK_WITH_DRAFTS, /* it leaves files behind unless it is finished or cancelled */
} TrWork;

typedef struct {
  void (*warn)(const char *message, gpointer data);
  /* These two stand round long work, and may be NULL. */
  TrProgress *(*begin)(const char *title, TrWork work);
  void (*end)(TrProgress *progress);
  gpointer data;
} TrListener;

typedef struct {
  char *path; /* or whatever else its messages are to start with */
  TrDocument *document;
  TrAssembly *assembly;
  TrWardrobe *wardrobe;
  TrStage *stage; /* NULL until it is dressed */
  TrListener listener;
} TrSubject;

void tr_subject_clear(TrSubject *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrSubject, tr_subject_clear)

void tr_subject_warn(const TrSubject *subject, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* It may give NULL, which all work takes for its progress. */
TrProgress *tr_subject_begin(const TrSubject *subject, const char *title, TrWork work);
void tr_subject_end(const TrSubject *subject, TrProgress *progress);

/* These give NULL or TR_NONE if there is no such thing. */
const TrRecord *tr_subject_require(const TrSubject *subject, const char *name, GError **error);
const TrRecord *tr_subject_require_driver(const TrSubject *subject, const char *name,
                                          GError **error);
guint tr_subject_require_point(const TrSubject *subject, const char *name, GError **error);
/* Of its kind, or one that a key or an instance sets. With NULL it is the main one. */
guint tr_record_require_field(const TrRecord *record, const char *keyword, GError **error);
/* One that can solve the system. */
const TrSolver *tr_solver_require(const TrSystem *system, const char *keyword, GError **error);
/* One of a dressed subject's clips, by name or index. With NULL it is the first, unless the scene
 * has keys or strips. `clip` gets TR_NONE for none. */
gboolean tr_subject_find_clip(const TrSubject *subject, const char *name, guint *clip,
                              GError **error);

/* A coordinate without the digits that are only rounding. */
double tr_solved_coordinate(const TrAssembly *assembly, guint anchor, guint axis);
