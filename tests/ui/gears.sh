#!/usr/bin/env bash
# With a real pointer and keys: meshes two cranks, turns a gear by its rim, plays and undoes; then
# draws a cam, and sets a roller on it.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

shift_click() {
  xdotool keydown shift
  click "$1" "$2"
  xdotool keyup shift
}

has_one_freedom() {
  [[ $("$TRAMMEL_CLI" check "$scene") == '{"dof": 1, "redundant": 0, "singular": false, "conflicts": []}' ]]
}

start_empty
press b
click 350 450
click 350 370
press Escape b
click 560 450
click 560 330
press Escape g
click 350 450
click 560 450
press m
click 350 410
press s
click 350 400
shift_click 560 370
click 718 78
save_as meshed
has '^gear A B C D ratio=-2/3 phase=150 turns=0.25$'
has_one_freedom

press ctrl+2
drag 560 575 660 520
save_as turned
has '^drive: motor A B angle=13[0-9]\.'
press ctrl+z
save_as undone
cmp "$scene" "$HOME/meshed"

# However far it has played, the gears are as they were drawn when the motor is.
press space
sleep 1
press space
save_as played
"$TRAMMEL_CLI" solve "$scene" --set drive=1170 |
  awk -F, '$1 == "D" { is_back = $2 ^ 2 + ($3 - 24.5) ^ 2 < 1e-12 } END { exit !is_back }'
log_is_clean
quit

start_empty
press j
for place in "620 480" "560 400" "480 390" "420 470" "460 550" "560 550"; do
  click "${place% *}" "${place#* }"
done
press Return Escape p
click 500 470
press Escape b
click 500 360
click 800 300
press Escape g
click 500 470
click 800 300
press s
click 500 470
shift_click 594 436
click 420 78
click 500 360
shift_click 594 436
click 555 78
press m
click 500 470
press s
save_as cam
has '^plate G A B C D E F '
has '^path: path A B C D E F shape=spline ends=closed$'
has '^cam H path radius=[1-9]'
has_one_freedom
"$TRAMMEL_CLI" sweep "$scene" --driver drive --from 0 --to 720 --step 90 >/dev/null

log_is_clean
