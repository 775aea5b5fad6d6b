#!/usr/bin/env bash
# With a real pointer and keys: puts a capture on a figure, and makes its knee work a four-bar.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"
examples=$(realpath "$(dirname "$0")/../../data/examples")
readonly examples

open_with_walk() {
  tee "$scene" <"$examples/$1.trammel" >"$HOME/last"
  launch "$scene"
  focus drawn
  press ctrl+shift+i
  focus 'Add Motion Capture'
  xdotool type "$examples/captured-walk/synthetic-walk.bvh"
  sleep 0.5
  press Return
  sleep 2
  focus drawn
}

# Compares the place of a point at a frame: place_of hips 32 'z > 100'
place_of() {
  "$TRAMMEL_CLI" sample "$scene" --what points --frames "$2" |
    awk -F, -v name="$1" "\$2 == name { x = \$3; y = \$4; z = \$5 } END { exit !($3) }" ||
    { echo "Not true of $1 at frame $2: $3" && cat "$scene" && return 1; }
}

open_with_walk mannequin
save_as walking
has '^strip clip=synthetic-walk'
place_of hips 32 'z > 100'
click 260 766
save_as treading
has 'capture .*in_place=on'
place_of hips 32 'z * z < 1'
press ctrl+z
save_as undone
cmp "$scene" "$HOME/walking"
quit

open_with_walk four-bar
click 1100 426
click 560 766
xdotool type shin.L.b
sleep 1
click 945 611
save_as tracked
has '^track synthetic-walk drive channel=shin.L.bend '
place_of A 0 '(x - 20) ^ 2 < 0.01'
place_of A 22 'x < 10'
log_is_clean
