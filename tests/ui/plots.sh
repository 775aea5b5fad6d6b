#!/usr/bin/env bash
# With a real pointer and keys: plots a piston's acceleration, loads it, turns the crank by a plot,
# and exports the plots.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

tee "$scene" <"$(dirname "$0")/../../data/examples/slider-crank.trammel" >"$HOME/last"
launch "$scene"
focus drawn
press ctrl+p
sleep 1
click 766 283
click 175 584
sleep 0.5
click 175 400
press Escape
save_as plotted
has '^plot S show=acceleration$'

click 505 78
drag 200 690 242 690
save_as loaded
has '^load S fy=-10$'
has '^drive: motor O A angle=1[0-9][0-9]'

click 735 584
sleep 0.5
press Return
focus Export
press ctrl+a
xdotool type "$HOME/plots"
press Return
eventually grep -qs '^drive (deg),.*,S.acceleration (mm/s^2)' "$HOME/plots.csv"
log_is_clean
