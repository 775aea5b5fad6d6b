/* A scene while it is being read: its records are there, but do not yet know each other. */
#pragma once

#include "src/model/document.h"

/* A field of a record's operand, which may not have been read yet. */
typedef struct {
  TrId record;
  char *keyword, *text;
} TrSetting;

/* Of the scene itself, or of one of its parts. */
typedef struct {
  TrDocument *document;
  GPtrArray *operand_names; /* of every record in turn, as records may come in any order */
  GArray *settings;         /* TrSetting */
  gboolean is_begun;        /* to be finished */
} TrSceneDraft;

typedef struct {
  TrSceneDraft *scene;
  GHashTable *masters; /* by the names of their parts */
  guint line;          /* that an error is about */
} TrSceneDrafts;

TrSceneDrafts tr_scene_drafts_make(void);
void tr_scene_drafts_clear(TrSceneDrafts *drafts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrSceneDrafts, tr_scene_drafts_clear)

/* An empty one, if there is none yet. */
TrSceneDraft *tr_scene_drafts_master(TrSceneDrafts *drafts, const char *part);
gboolean tr_scene_drafts_read(TrSceneDrafts *drafts, const char *text, GError **error);
/* Makes its document sound. The parts that it uses must have their masters. */
gboolean tr_scene_draft_finish(const TrSceneDraft *draft, guint *line, GError **error);
