#include "src/motion/gang.h"

#define LENT_SPEED 1.0

static void clear_gang(TrGang *gang)
{
  g_array_unref(gang->drivers);
  g_free(gang->changes);
}

static void enlist(TrGang *gang, TrDriver driver)
{
  if (driver.speed == 0 && gang->drivers->len > 0)
    return;
  if (gang->idle)
    g_array_set_size(gang->drivers, 0);
  gang->idle = driver.speed == 0;
  if (gang->idle)
    driver.speed = LENT_SPEED;
  g_array_append_val(gang->drivers, driver);
  gang->changes = g_renew(TrChange, gang->changes, gang->drivers->len);
}

GArray *tr_gangs_new(const TrCompiled *compiled, const TrState *state)
{
  GArray *gangs = g_array_new(FALSE, FALSE, sizeof(TrGang));
  g_array_set_clear_func(gangs, (GDestroyNotify)clear_gang);
  g_autofree guint *gang_of = tr_index_map_new(state->system->n_islands);
  for (guint i = 0; i < compiled->drivers->len; i++) {
    const TrDriver driver = g_array_index(compiled->drivers, TrDriver, i);
    const guint island = state->system->constraint_island[driver.constraint];
    if (gang_of[island] == TR_NONE) {
      const TrGang gang = {
          .island = island, .drivers = g_array_new(FALSE, FALSE, sizeof(TrDriver)), .direction = 1};
      gang_of[island] = gangs->len;
      g_array_append_val(gangs, gang);
    }
    enlist(&g_array_index(gangs, TrGang, gang_of[island]), driver);
  }
  return gangs;
}

double tr_gang_position(const TrGang *gang, const TrState *state)
{
  return state->values[state->system->constraints[tr_gang_lead(gang)->constraint].value];
}

static TrMoveResult run(TrGang *gang, TrState *state, double seconds)
{
  if (!tr_island_can_run(state, gang->island))
    return (TrMoveResult){TR_MOVE_STOPPED, 0};
  /* An actuator has a limit of its own, just short of no length. */
  double allowed = 1;
  for (guint i = 0; i < gang->drivers->len; i++) {
    const TrDriver *driver = &g_array_index(gang->drivers, TrDriver, i);
    const TrConstraint *constraint = &state->system->constraints[driver->constraint];
    const double room = state->values[constraint->value] - 1e-3 * state->islands[gang->island].size;
    if (constraint->relation->quantity == TR_QUANTITY_LENGTH && driver->speed * seconds < 0)
      allowed = fmin(allowed, fmax(room, 0) / -(driver->speed * seconds));
  }
  for (guint i = 0; i < gang->drivers->len; i++) {
    const TrDriver *driver = &g_array_index(gang->drivers, TrDriver, i);
    const guint value = state->system->constraints[driver->constraint].value;
    gang->changes[i] = (TrChange){value, state->values[value] + driver->speed * seconds * allowed};
  }
  TrMoveResult result =
      tr_move(state, &(TrMove){.changes = gang->changes, .n_changes = gang->drivers->len});
  result.fraction *= allowed;
  if (allowed < 1 && result.outcome == TR_MOVE_ARRIVED)
    result.outcome = TR_MOVE_STOPPED;
  return result;
}

TrMoveResult tr_gang_move_to(TrGang *gang, TrState *state, double position)
{
  return run(gang, state, (position - tr_gang_position(gang, state)) / tr_gang_lead(gang)->speed);
}

void tr_gang_play(TrGang *gang, TrState *state, double seconds)
{
  if (gang->idle)
    return;
  const TrMoveResult result = run(gang, state, gang->direction * seconds);
  if (result.outcome != TR_MOVE_STOPPED)
    return;
  gang->direction = -gang->direction;
  run(gang, state, gang->direction * seconds * (1 - result.fraction));
}
