/* Sets short texts, and keeps them from one frame to the next. Text is never markup. */
#pragma once

#include "solvers/vec.h"
#include "src/draw/palette.h"

typedef struct TrLettering TrLettering;

typedef enum { TR_TEXT_VALUE, TR_TEXT_NAME, TR_TEXT_NOTE, TR_N_TEXT_STYLES } TrTextStyle;

TrLettering *tr_lettering_new(void);
void tr_lettering_free(TrLettering *lettering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrLettering, tr_lettering_free)

TrVec3 tr_text_size(TrLettering *lettering, const char *text, TrTextStyle style);
void tr_text_paint(TrLettering *lettering, cairo_t *cr, const char *text, TrTextStyle style,
                   TrVec3 centre, TrColour colour);
