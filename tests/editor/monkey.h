/* A monkey does at random whatever the window would let a user do. */
#pragma once

#include "src/editor/sheet.h"
#include "tests/editor/hand.h"

typedef struct {
  TrEditor *editor;
  TrSheet *sheet;
  GRand *dice;
  char *clipboard;
} Monkey;

static inline guint roll(const Monkey *monkey, guint n)
{
  return (guint)g_rand_int_range(monkey->dice, 0, (gint32)n);
}

static inline gboolean one_in(const Monkey *monkey, guint n)
{
  return roll(monkey, n) == 0;
}

static inline double between(const Monkey *monkey, double least, double greatest)
{
  return g_rand_double_range(monkey->dice, least, greatest);
}

#define ONE_OF(monkey, array) ((array)[roll(monkey, G_N_ELEMENTS(array))])

static inline TrHeld any_held(const Monkey *monkey)
{
  return one_in(monkey, 4) ? (TrHeld)roll(monkey, 4) : 0;
}

/* Half of the time, a rare kind is as likely as a common one. NULL in an empty scene. */
const TrRecord *monkey_record(const Monkey *monkey);
/* What might be typed into a field or as a name, right or wrong. */
const char *monkey_text(const Monkey *monkey);
/* For work that is under way. Like a user, it soon goes on regardless. */
void monkey_wait(const Monkey *monkey);

/* monkey-canvas.c */
void monkey_click(Monkey *monkey);
void monkey_drag(Monkey *monkey);
void monkey_draw(Monkey *monkey);
void monkey_take_tool(Monkey *monkey);
void monkey_set_mode(Monkey *monkey);
void monkey_move_view(Monkey *monkey);

/* monkey-commands.c */
void monkey_command(Monkey *monkey);
void monkey_switch(Monkey *monkey);
void monkey_select(Monkey *monkey);
void monkey_take_offer(Monkey *monkey);
void monkey_insert(Monkey *monkey);

/* monkey-panels.c */
void monkey_inspect(Monkey *monkey);
void monkey_play(Monkey *monkey);
void monkey_use_drawer(Monkey *monkey);

/* monkey-timeline.c */
void monkey_use_timeline(Monkey *monkey);
