#!/usr/bin/env bash
# With a real pointer and keys: keys two poses of an arm, moves a key and undoes.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

# Compares the places at a frame: holds_at 10 'x["C"] > 3'
holds_at() {
  "$TRAMMEL_CLI" sample "$scene" --what points --frames "$1" |
    awk -F, "function near(a, b) { return (a - b) ^ 2 < 4 } { x[\$2] = \$3; y[\$2] = \$4 } END { exit !($2) }" ||
    { echo "Not true at frame $1: $2" && cat "$scene" && return 1; }
}

# The empty timeline shows two seconds, at about 12 pixels to the frame.
x_of() {
  echo $((276 + $1 * 1206 / 100))
}
readonly ruler=631 summary=651

start_empty
draw_pinned_arm

# The panel takes 210 pixels from the canvas, so the arm rises by half of that.
press ctrl+t
sleep 0.5
click "$(x_of 10)" "$ruler"
drag 618 395 400 235
click "$(x_of 30)" "$ruler"
drag 400 235 240 395
save_as posed
has '^key .* frame=10 '
has '^key .* frame=30 '
holds_at 0 'near(x["C"] - x["A"], 80)'
holds_at 10 'near(x["C"], x["A"]) && y["C"] - y["A"] > 50'
holds_at 30 'x["A"] - x["C"] > 50 && near(y["C"], y["A"])'

drag "$(x_of 10)" "$summary" "$(x_of 20)" "$summary"
save_as moved
has '^key .* frame=20 '
holds_at 20 'near(x["C"], x["A"]) && y["C"] - y["A"] > 50'
holds_at 10 'x["C"] - x["A"] > 10'

press ctrl+z
save_as undone
cmp "$scene" "$HOME/posed"
log_is_clean
