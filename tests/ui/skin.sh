#!/usr/bin/env bash
# With a real pointer and keys: draws a mesh, lays two bones over it, binds it, bends it, paints it
# and undoes that.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

vertices() {
  "$TRAMMEL_CLI" sample "$scene" --what vertices --frames 0 | tail -n +2
}

# How much taller than wide the saved skin is, in hundredths.
tallness() {
  vertices | awk -F, 'NR == 1 { l = r = $3; b = t = $4 }
    { l = $3 < l ? $3 : l; r = $3 > r ? $3 : r; b = $4 < b ? $4 : b; t = $4 > t ? $4 : t }
    END { print int(100 * (t - b) / (r - l)) }'
}

start_empty
press ctrl+3 d
click 400 480
click 800 480
click 800 520
click 400 520
press Return ctrl+1 o
click 410 500
click 600 500
click 790 500
press Escape
save_as loose
has '^skin: skin file=drawn.assets/mesh-[0-9a-f]{12}.glb mode=off'
(($(tallness) < 12))

click 170 708 # Bind, on the card
sleep 1
drag 740 486 586 360
save_as bent
has '^skin: skin file=[^ ]* colour'
(($(tallness) > 90 && $(tallness) < 110))
vertices >"$HOME/automatic"

press ctrl+3 u
drag 600 400 600 320
save_as painted
vertices >"$HOME/by-hand"
! cmp -s "$HOME/automatic" "$HOME/by-hand" || exit 1

press ctrl+z
save_as undone
cmp "$scene" "$HOME/bent"
(($(find "$HOME/drawn.assets" -type f | wc -l) == 1))
log_is_clean
