/* Works an editor as a hand would, at places in the scene. */
#pragma once

#include "src/editor/clipboard.h"
#include "src/editor/commands.h"
#include "src/editor/gesture.h"
#include "src/editor/insertion.h"
#include "src/editor/reading.h"
#include "src/editor/selection.h"
#include "src/editor/transport.h"
#include "src/kinds/kinds.h"
#include "tests/support.h"

/* Four pixels to the unit, with the origin in the middle. */
TrEditor *editor_new(const char *records);
/* Waits for the end, and returns whether it could be read. */
gboolean read_file(TrEditor *editor, TrReadPurpose purpose, const char *path, TrId skin);
/* Waits for any work on another thread, and for any edit that takes several frames. */
void settle(TrEditor *editor);

void press_at(TrEditor *editor, TrVec3 at, TrHeld held);
void move_to(TrEditor *editor, TrVec3 at);
void release_at(TrEditor *editor, TrVec3 at, TrHeld held);
void click(TrEditor *editor, TrVec3 at);
void shift_click(TrEditor *editor, TrVec3 at);
void drag(TrEditor *editor, TrVec3 from, TrVec3 to);
void type(TrEditor *editor, const char *text);

TrId id_of(const TrEditor *editor, const char *name);
TrVec3 place_of(const TrEditor *editor, const char *name);
double number_of(const TrEditor *editor, const char *name);
/* The scene's records, separated by semicolons. */
char *records_of(const TrEditor *editor);

#define assert_records(editor, want)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *got = records_of(editor);                                                     \
    g_assert_cmpstr(got, ==, want);                                                                \
  }                                                                                                \
  G_STMT_END
