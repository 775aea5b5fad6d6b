/* A document is the records of a scene, in the order of its file, with their history. */
#pragma once

#include "solvers/lists.h"
#include "src/model/record.h"

/* A comment line or an empty line. It outlives the records around it. */
typedef struct {
  TrId before; /* the record that followed it */
  char *text;
} TrRemark;

enum { TR_MOST_RECORDS = 2000000, TR_LONGEST_NAME = 200 };

TrDocument *tr_document_new(void);
/* With the same ids and folder, but no comment lines and no history. `without_timing` leaves out
 * keys and strips. */
TrDocument *tr_document_copy(const TrDocument *document, gboolean without_timing);
TrDocument *tr_document_copy_with_remarks(const TrDocument *document);
void tr_document_free(TrDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrDocument, tr_document_free)

/* What its paths are relative to: an absolute path, which stays when it is saved elsewhere. */
const char *tr_document_folder(const TrDocument *document);
void tr_document_set_folder(TrDocument *document, const char *folder);

/* What `t` is in its formulas: 0, except in the document of a frame. */
const double *tr_document_seconds(const TrDocument *document);
void tr_document_set_seconds(TrDocument *document, double seconds);
/* Whether it or its original has been given a time. Its arrays then keep their size. */
gboolean tr_document_is_frame(const TrDocument *document);

/* For a master that is being read or edited: the scene that has the parts which it uses, and its
 * settings. It must outlive the document, or be set back to NULL. */
const TrDocument *tr_document_library(const TrDocument *document);
void tr_document_set_library(TrDocument *document, const TrDocument *library);

/* Every id is below this. */
guint tr_document_n_ids(const TrDocument *document);
/* These give NULL where there is none. A record lasts until it is next replaced. */
const TrRecord *tr_document_get(const TrDocument *document, TrId id);
const TrRecord *tr_document_find(const TrDocument *document, const char *name);
const TrRecord *tr_document_next(const TrDocument *document, TrId from);
const TrRecord *tr_document_first_of(const TrDocument *document, const TrKind *kind);

/* The body must not replace or remove `record`: loop over ids for that. */
#define TR_FOREACH_RECORD(record, document)                                                        \
  for (const TrRecord *(record) = tr_document_next(document, 0); record;                           \
       (record) = tr_document_next(document, (record)->id + 1))

/* These take ownership. To change a record, replace it with a changed copy. */
TrId tr_document_add(TrDocument *document, TrRecord *record);
void tr_document_replace(TrDocument *document, TrRecord *record);
/* Replaces a record that names an asset by one that has this asset. */
void tr_document_set_asset(TrDocument *document, TrId id, TrAsset *asset);
/* Removes the records, all that have them as operands, and the equations that name any of those.
 * Links to them are left out. */
void tr_document_remove(TrDocument *document, TrIndices ids);

/* Lines above the format version have `before` TR_NONE. */
void tr_document_add_remark(TrDocument *document, TrId before, const char *text);
const GArray *tr_document_remarks(const TrDocument *document);

/* Changes between begin and commit are one step of undo. Changes outside any, such as a pose that
 * was played to, join the step before them. */
void tr_document_begin(TrDocument *document);
void tr_document_commit(TrDocument *document);
/* Commits as part of the last step, so that a slider's many values undo as one. */
void tr_document_amend(TrDocument *document);
/* Takes back the changes since begin, and stays in the transaction. */
void tr_document_revert(TrDocument *document);
gboolean tr_document_can_undo(const TrDocument *document);
gboolean tr_document_can_redo(const TrDocument *document);
void tr_document_undo(TrDocument *document);
void tr_document_redo(TrDocument *document);
/* Names the present step of the history: equal numbers mean no edit in between. */
guint tr_document_revision(const TrDocument *document);
