/* Translations of the text that users see. */
#pragma once

/* Marks a word that has several meanings, as in NQ_("meaning|Word"), for Q_() to translate. */
#define NQ_(text) (text)

/* Makes a program speak the user's language. TRAMMEL_LOCALE_DIR lets a build that is not installed
 * find its translations. */
void tr_use_translations(void);
