motion_sources = files(
  'act.c',
  'curve.c',
  'gang.c',
  'player.c',
  'reel-import.c',
  'reel.c',
  'score.c',
  'take.c',
  'travel.c',
)
