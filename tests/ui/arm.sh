#!/usr/bin/env bash
# With a real pointer and keys: draws an arm, pins it, poses it by its hand and by a bone,
# undoes and resets.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

# Compares the places that the saved scene solves to: holds 'x["C"] > 3'
holds() {
  "$TRAMMEL_CLI" solve "$scene" |
    awk -F, "function near(a, b) { return (a - b) ^ 2 < 1 } { x[\$1] = \$2; y[\$1] = \$3 } END { exit !($1) }" ||
    { echo "Not true: $1" && cat "$scene" && return 1; }
}

start_empty
draw_pinned_arm
save_as drawn
has '^bone: bone A B rest='
has '^bone2: bone B C rest='
has '^fix A$'
holds 'near(x["C"] - x["A"], 80) && y["C"] == y["A"]'

# The empty view has about 2.7 pixels to the unit, so the hand is 218 pixels from the shoulder.
drag 618 500 400 340
save_as reached
holds 'near(x["C"], x["A"]) && y["C"] - y["A"] > 50 && near((x["B"] - x["A"]) ^ 2 + (y["B"] - y["A"]) ^ 2, 1600)'
has '^bone2: bone B C angle='

press ctrl+z
save_as undone
cmp "$scene" "$HOME/drawn"

drag 570 500 509 400
save_as turned
has '^bone: bone A B rest='
holds 'y["B"] == y["A"] && (x["C"] - x["B"]) ^ 2 < 16'

press ctrl+r
save_as reset
cmp "$scene" "$HOME/drawn"
log_is_clean
