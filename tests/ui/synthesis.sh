#!/usr/bin/env bash
# With a real pointer: sketches a loop, takes a candidate for it and then another, undoes that, clicks
# points instead, and tunes the mechanism to them.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

sketch() {
  xdotool mousemove "$1" "$2" sleep 0.1 mousedown 1
  while (($# > 0)); do
    xdotool mousemove "$1" "$2" sleep 0.08
    shift 2
  done
  xdotool mouseup 1 sleep 0.2
}

# Does something, and succeeds if the scene is then saved with another coupler.
changes_coupler() {
  "$@"
  press ctrl+s
  [[ $(grep '^coupler' "$scene") != $(grep '^coupler' "$HOME/last") ]] && cp "$scene" "$HOME/last"
}

start_empty

press ctrl+l
sketch 480 400 560 404 640 404 720 400 700 360 650 335 600 330 550 335 500 360 482 396
save_as sketched
has '^target points=\('

# A thumbnail can be clicked as soon as it is there.
eventually changes_coupler click 220 720
has '^drive: motor O A'
has '^trace P$'
eventually changes_coupler click 360 720
[[ $(grep -c ': point ' "$scene") == 5 ]]
[[ $("$TRAMMEL_CLI" check "$scene") == '{"dof": 1, "redundant": 0, "singular": false, "conflicts": []}' ]]

press space ctrl+z
eventually changes_coupler true
has '^coupler: plate A B P'

click 204 628
click 500 200
click 600 150
click 700 220
save_as clicked
has '^target points=\(([^,]+, ){5}[^,]+\)$'
click 396 628
eventually changes_coupler true
press ctrl+z
save_as untuned
cmp "$scene" "$HOME/clicked"

log_is_clean
