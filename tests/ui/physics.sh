#!/usr/bin/env bash
# With a real pointer and keys: hangs a mass on a bar, lets it fall to a floor, throws it, undoes
# that, and bakes the fall to keys.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

design_menu() {
  click 915 27
  click 915 "$1"
}

# Whether the mass's x and y meet a condition at any of these frames.
is_ever() {
  "$TRAMMEL_CLI" sample "$scene" --what points --frames "$1" |
    awk -F, '$2 == "B" { x = $3; y = $4; if ('"$2"') met = 1 } END { exit !met }'
}

start_empty
press b
click 564 300
click 764 300
press Escape g
click 564 300
press s
click 764 300
click 640 78
design_menu 235
design_menu 267
save_as hung
has '^mass B$'
has '^gravity$'
has '^floor y=0$'
is_ever 60 'y ^ 2 < 1e-12 && x > 0'

click 300 600
press space
sleep 1
xdotool mousemove 739 396 sleep 0.1 mousedown 1 sleep 0.2 mousemove 700 200 sleep 0.2 \
  mousemove 400 200 sleep 1 mouseup 1
sleep 0.5
press space
save_as thrown
has '^grab B frame=[1-9][0-9]* path='
is_ever 0-300 'x < -10'

press ctrl+z
save_as undone
cmp "$scene" "$HOME/hung"

design_menu 331
sleep 2
save_as baked
has '^key B '
is_ever 60 'y ^ 2 < 1e-6 && x > 0'
log_is_clean
