/* Makes clips of keys, strips of clips, and keys of strips. Each is one step of undo. */
#pragma once

#include "src/editor/sheet.h"

/* At the playhead. `reel` is an index into tr_reels_of(). */
void tr_sheet_add_strip(TrSheet *sheet, guint reel);
/* The selected keys become a clip, and a strip of it takes their place. */
void tr_sheet_make_clip(TrSheet *sheet);

/* The one strip that is selected, if its clip exists; otherwise NULL. */
const TrStrip *tr_sheet_sole_strip(TrSheet *sheet);
/* Of that strip, if it is a clip of keys. */
gboolean tr_sheet_rename_clip(TrSheet *sheet, const char *name, GError **error);
/* Keys that play as that strip does, without its fades and weight, take its place. */
void tr_sheet_strip_to_keys(TrSheet *sheet);
/* The same with few enough to edit, which play nearly as it does. */
void tr_sheet_reduce_strip(TrSheet *sheet);
