/* Keeps a copy of unsaved work, which outlives a crash. A copy is locked while its editor runs, so
 * one that is not locked was left behind. */
#pragma once

#include "src/editor/editor.h"

typedef struct TrRecovery TrRecovery;

/* Makes no file until the first tr_recovery_keep(). */
TrRecovery *tr_recovery_new(const char *folder);
/* Takes over a copy that was left behind, or returns NULL. */
TrRecovery *tr_recovery_claim(const char *folder);
/* Leaves any copy on disk. */
void tr_recovery_free(TrRecovery *recovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrRecovery, tr_recovery_free)

gboolean tr_recovery_keep(TrRecovery *recovery, const TrEditor *editor, GError **error);
void tr_recovery_discard(TrRecovery *recovery);

/* The file that the work belongs to, or NULL if it had none. */
char *tr_recovery_origin(const TrRecovery *recovery);
/* Opens the copy as unsaved changes to that file. */
gboolean tr_recovery_restore(const TrRecovery *recovery, TrEditor *editor, GError **error);
