#!/usr/bin/env bash
# With a real pointer and keys: draws a four-bar, grounds it, adds a motor, plays, drags, undoes and
# saves; then crashes with unsaved work, and recovers it.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

is_autosaved() {
  compgen -G "$HOME/.local/state/trammel/recovery/*/scene.trammel" >/dev/null
}

start_empty

press b
click 400 560
xdotool mousemove 400 400 sleep 0.1
press 3 0 Return
click 700 330
click 720 560
press Escape g
click 400 560
click 720 560
press m
click 400 520
press s
save_as drawn
has '^bar A B length=30$'
has '^bar C D '
has '^fix A$'
has '^fix D$'
has '^drive: motor A B angle=90$'
[[ $("$TRAMMEL_CLI" check "$scene") == '{"dof": 1, "redundant": 0, "singular": false, "conflicts": []}' ]]

press space
sleep 1
press space
save_as played
[[ $(grep '^bar' "$scene") == $(grep '^bar' "$HOME/drawn") ]]

# D is still where it was drawn, wherever play has left the rest.
press ctrl+2
drag 720 560 750 600
save_as dragged
[[ $(grep '^bar' "$scene") == $(grep '^bar' "$HOME/drawn") ]]
[[ $(grep '^C:' "$scene") != $(grep '^C:' "$HOME/played") ]]

press ctrl+z
save_as undone
cmp "$scene" "$HOME/played"

press p
click 250 200
eventually is_autosaved
quit
launch
focus '^$|Recover'
press Return
focus drawn
save_as recovered
has '^E: point '
! is_autosaved

log_is_clean
