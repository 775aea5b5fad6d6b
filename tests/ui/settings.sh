#!/usr/bin/env bash
# The window opens at the size that it closed at, and at its usual one where there is no schema.
source "$(dirname "$0")/desktop.sh"
export GSETTINGS_BACKEND=keyfile
# The gallery may still be making thumbnails at the exit, and what is then under way counts as a leak.
export ASAN_OPTIONS=detect_leaks=0

has_size() {
  [[ $(xdotool getwindowfocus getwindowgeometry) == *"Geometry: $1" ]]
}

close() {
  xdotool key ctrl+q
  wait "$app"
  app=0
}

readonly schemas=$(dirname "$TRAMMEL")/../data
GSETTINGS_SCHEMA_DIR=$schemas launch
has_size 1280x820
xdotool getwindowfocus windowsize 1200 760
eventually has_size 1200x760
sleep 1
close

GSETTINGS_SCHEMA_DIR=$schemas launch
has_size 1200x760
close

# A copy that is installed would lend its schema.
mkdir -p "$HOME/bare"
ln -s /usr/share/{icons,mime} "$HOME/bare"
XDG_DATA_DIRS=$HOME/bare launch
has_size 1280x820
close
