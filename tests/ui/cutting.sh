#!/usr/bin/env bash
# With a real pointer and keys: sets the sizes of a four-bar's parts, exports them in both formats,
# and undoes a size.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

open_parts() {
  click 1145 28
  click 1110 225
  focus 'Parts to Cut'
}

# Accepts the name that the file chooser suggests.
export_as() {
  click 955 28
  focus '^Export$'
  press Return
  eventually test -s "$HOME/drawn-parts.$1"
  focus drawn
}

cp "$(dirname "$0")/../../data/examples/four-bar.trammel" "$scene"
cp "$scene" "$HOME/last"
launch "$scene"
focus drawn

# A wrong size is refused, and one that is still being typed counts.
open_parts
click 900 213
press x Return BackSpace 5 Return
click 900 281
press 0 period 2
export_as dxf
save_as sized
has '^sheet hole=5 kerf=0.2$'
"$TRAMMEL_CLI" convert "$scene" "$HOME/converted.dxf"
cmp "$HOME/drawn-parts.dxf" "$HOME/converted.dxf"

press ctrl+z
save_as undone
has '^sheet hole=5$'

open_parts
click 865 28
press Down Return
export_as svg
[[ $(grep -c '<circle .* r="2.5"/>' "$HOME/drawn-parts.svg") == 9 ]]
"$TRAMMEL_CLI" convert "$scene" "$HOME/converted.svg" --parts
cmp "$HOME/drawn-parts.svg" "$HOME/converted.svg"

press ctrl+z
save_as plain
[[ $(grep -c '^sheet' "$scene") == 0 ]]

log_is_clean
