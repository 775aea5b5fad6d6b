#!/usr/bin/env bash
# With a real pointer and keys: puts an emitter on a crank, changes it, undoes that, scrubs, keys it,
# scrolls to its last field, and plays.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

enter() {
  click "$1" "$2"
  press ctrl+a
  xdotool type -- "$3"
  press Return
}

# How many pixels of the canvas, well above the crank, are blue.
blue_pixels() {
  import -window root -crop 860x240+125+110 -depth 8 rgb:- | od -An -v -tu1 -w3 |
    awk '$3 - $1 > 40 { n++ } END { print n + 0 }'
}

shows_particles() {
  (($(blue_pixels) > 100))
}

shows_none() {
  (($(blue_pixels) == 0))
}

start_empty
press b
click 450 500
click 600 500
press Escape g
click 450 500
press m
click 520 500
press s
click 600 500
click 715 78
click 715 143
save_as added
has '^spray: emitter B rate=200 speed=28 '

enter 1160 313 50
save_as slowed
has '^spray: emitter B rate=50 '
[[ $("$TRAMMEL_CLI" sample "$scene" --what particles --frames 30 | grep -c '^30,spray\.') == 50 ]]
click 800 650
press ctrl+z
save_as undone
cmp "$scene" "$HOME/added"

press ctrl+2
eventually shows_none
drag 258 764 403 764
eventually shows_particles

click 1060 245
click 1257 313
xdotool mousemove 1040 500 click --repeat 15 --delay 20 5 sleep 0.5
enter 1160 675 7
save_as keyed
has '^key spray frame=5[0-9] rate=200 '
has '^spray: emitter .* seed=7$'

click 800 650
drag 580 764 200 764
eventually shows_none
press space
eventually shows_particles
log_is_clean
