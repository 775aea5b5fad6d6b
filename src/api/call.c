#include "src/api/call.h"

#include "src/model/number.h"

#include <glib/gi18n-lib.h>

/* The program that links to the library knows nothing of its translations. */
__attribute__((constructor)) static void find_translations(void)
{
  bindtextdomain(GETTEXT_PACKAGE, TR_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

GQuark trammel_error_quark(void)
{
  return g_quark_from_static_string("trammel-error-quark");
}

static TrammelError code_of(const TrCall *call)
{
  if (g_error_matches(call->cause, TR_ERROR, TR_ERROR_CANNOT_HOLD))
    return TRAMMEL_ERROR_CANNOT_HOLD;
  return call->uses_files && !g_error_matches(call->cause, TR_ERROR, TR_ERROR_USAGE)
             ? TRAMMEL_ERROR_FILE
             : TRAMMEL_ERROR_INVALID;
}

void tr_call_finish(TrCall *call)
{
  if (call->cause && call->error && !*call->error) {
    /* It may quote a path, which need not be UTF-8. */
    g_autofree char *message = g_utf8_make_valid(call->cause->message, -1);
    g_set_error_literal(call->error, TRAMMEL_ERROR, (gint)code_of(call), message);
  }
  g_clear_error(&call->cause);
}

gboolean tr_call_refuse(TrCall *call, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  call->cause = g_error_new_valist(TR_ERROR, TR_ERROR_USAGE, format, arguments);
  va_end(arguments);
  return FALSE;
}

gboolean tr_call_has(TrCall *call, const char *what, gconstpointer argument)
{
  return argument || tr_call_refuse(call, _("The argument “%s” is NULL."), what);
}

gboolean tr_call_has_text(TrCall *call, const char *what, const char *text)
{
  return tr_call_has(call, what, text) && tr_call_may_have_text(call, what, text);
}

gboolean tr_call_may_have_text(TrCall *call, const char *what, const char *text)
{
  return !text || g_utf8_validate(text, -1, NULL) ||
         tr_call_refuse(call, _("The argument “%s” is not UTF-8."), what);
}

gboolean tr_call_has_within(TrCall *call, const char *what, double number, double least,
                            double greatest)
{
  return (number >= least && number <= greatest) ||
         tr_call_refuse(call, _("The argument “%s” must be from %s to %s."), what,
                        tr_number_exact(least).text, tr_number_exact(greatest).text);
}
