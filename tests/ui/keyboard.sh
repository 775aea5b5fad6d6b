#!/usr/bin/env bash
# With keys alone: draws a four-bar, grounds it, constrains it, drags it, gives it a motor and plays.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

# repeat N KEY
repeat() {
  xdotool key --delay 40 --repeat "$1" --repeat-delay 40 "$2" sleep 0.1
}

xdotool mousemove 1390 990
start_empty

press F7 b
repeat 8 Left
press Return
repeat 3 Up
press 2 0 Return
repeat 14 Right
repeat 5 Up
press Return
repeat 8 Down
press Return Escape

# The order is A, B, A B, C, B C, D, C D.
press g Next Return Prior Prior Return s
save_as drawn
has '^bar A B length=20$'
has '^fix A$'
has '^fix D$'

press Next Return Next Next Next shift+Return
run_command parallel
save_as constrained
has '^parallel (A B C D|C D A B)$'
press ctrl+z

press Next ctrl+2
xdotool keydown shift key --delay 100 Right Right keyup shift sleep 0.3
save_as dragged
[[ $(grep '^bar' "$scene") == $(grep '^bar' "$HOME/drawn") ]]
[[ $(grep '^C:' "$scene") != $(grep '^C:' "$HOME/drawn") ]]

press m Prior Return s F7
save_as driven
has '^drive: motor A B '
press Right Right
save_as stepped
press space
sleep 1
press space
save_as played

log_is_clean
