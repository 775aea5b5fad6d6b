#!/usr/bin/env bash
# With a real pointer and keys: makes a part of two bars, places it again, and edits it.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

start_empty
press b
click 300 500
click 380 400
click 460 500
press Escape Escape
drag 250 350 520 550
press ctrl+g
sleep 0.5
xdotool type knee
press Return
save_as made
has '^knee: part$'
has '^knee1: instance A C part=knee'

click 55 692
sleep 0.5
click 171 500
drag 460 500 620 500
save_as placed
has '^knee2: instance C [A-Z] part=knee'

# Enter opens the selected instance's part, and saving closes it.
press Return
sleep 0.5
press t
click 576 165
save_as edited
has '^trace B in=knee'
press ctrl+z
save_as undone
cmp "$HOME/undone" "$HOME/placed"
log_is_clean
