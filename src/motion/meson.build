motion_sources = files(
  'act.c',
  'curve.c',
  'feed-puppet.c',
  'feed.c',
  'gang.c',
  'player.c',
  'reel-capture.c',
  'reel-import.c',
  'reel.c',
  'score.c',
  'take.c',
  'travel.c',
)
