/* A call of a public function. Whatever it is passed is checked here, and whatever goes wrong in
 * the layers below reaches the caller as a TRAMMEL_ERROR when the call goes out of scope. */
#pragma once

#include "src/api/trammel.h"
#include "src/model/error.h"

typedef struct {
  GError **error;      /* the caller's, which may be NULL or set already */
  gboolean uses_files; /* so a plain failure is a file's fault, and not an argument's */
  GError *cause;
} TrCall;

void tr_call_finish(TrCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrCall, tr_call_finish)

/* Blames the caller, and returns FALSE. */
gboolean tr_call_refuse(TrCall *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These return whether an argument will do. `what` is its name in trammel.h. */
gboolean tr_call_has(TrCall *call, const char *what, gconstpointer argument);
gboolean tr_call_has_text(TrCall *call, const char *what, const char *text);
gboolean tr_call_may_have_text(TrCall *call, const char *what, const char *text);
gboolean tr_call_has_within(TrCall *call, const char *what, double number, double least,
                            double greatest);
