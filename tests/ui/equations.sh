#!/usr/bin/env bash
# With a real pointer and keys: makes two variables and an equation, and changes each side; then
# balances the bridge of the circuit.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

enter() {
  xdotool type --delay 25 -- "$1"
  press Return
}

double_click() {
  xdotool mousemove "$1" "$2" sleep 0.1 click --repeat 2 --delay 60 1 sleep 0.3
}

start_empty
press v
click 350 500
enter C
press v
click 650 500
enter F
press q
click 400 600
enter 'F = 1.8*c + 32'
press ctrl+a
enter 'F = 1.8*C + 32'
double_click 385 500
enter 100
save_as boiling
has '^equation "F = 1.8\*C \+ 32" at=spot3$'
has '^F: variable 212 at=spot2$'

drag 685 500 585 500
save_as dragged
has '^F: variable 106 '
has '^C: variable 41.11111'
press ctrl+z
save_as undone
cmp "$scene" "$HOME/boiling"

click 385 500
press Delete
save_as deleted
[[ $(grep -c 'equation\|variable' "$scene") == 1 ]]
log_is_clean
quit

tee "$scene" <"$(dirname "$0")/../../data/examples/thinglab-circuit.trammel" >"$HOME/last"
launch "$scene"
focus drawn
double_click 895 563
enter 2000
save_as balanced
has '^R6: instance east south part=resistor ohms=2000$'
"$TRAMMEL_CLI" solve "$scene" --variables | grep -x 'G.current,0' >/dev/null

log_is_clean
