/* A scene from text, with a player. */
#pragma once

#include "src/motion/player.h"
#include "tests/support.h"

typedef struct {
  Rig *rig;
  TrPlayer *player;
} Play;

static inline Play *play_of(Rig *rig)
{
  Play *play = g_new(Play, 1);
  *play = (Play){rig, tr_player_new(rig->assembly)};
  return play;
}

#define play_new(...) play_of(rig_new(__VA_ARGS__))

static inline void play_free(Play *play)
{
  tr_player_free(play->player);
  rig_free(play->rig);
  g_free(play);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

/* Asserts that the frame has no trouble. */
static inline TrVec3 play_at(const Play *play, double frame, const char *name)
{
  g_autoptr(TrFrame) made = tr_player_frame(play->player, frame);
  g_assert_cmpstr(made->trouble, ==, NULL);
  return made->assembly->state->at[rig_anchor(play->rig, name)];
}
