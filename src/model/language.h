/* Translations of the text that users see. */
#pragma once

/* Like N_(), for a word that has several meanings: NQ_("meaning|Word"), which Q_() translates. */
#define NQ_(text) (text)

/* Makes a program speak the user's language. TRAMMEL_LOCALE_DIR lets a build that is not installed
 * find its translations. */
void tr_use_translations(void);
