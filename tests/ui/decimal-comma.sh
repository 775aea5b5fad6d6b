#!/usr/bin/env bash
# Under a German locale: entries take commas and points, and no file or output changes by a byte.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"
readonly examples=$(realpath "$(dirname "$0")/../../data/examples")
readonly leg=$examples/jansen.trammel

mkdir "$HOME/locales"
localedef -i de_DE -f UTF-8 "$HOME/locales/de_DE.UTF-8"
# The words stay English, so that only numbers could differ.
export LOCPATH=$HOME/locales:/usr/lib/locale LANGUAGE=en
[[ $(LC_ALL=de_DE.UTF-8 locale decimal_point) == , ]]

use_command_line() {
  local ending
  "$TRAMMEL_CLI" solve "$examples/thermometers.trammel"
  "$TRAMMEL_CLI" check "$leg"
  "$TRAMMEL_CLI" sweep "$leg" --driver drive --from 0.5 --to 90 --step 22.5
  "$TRAMMEL_CLI" report "$examples/hoeckens.trammel"
  "$TRAMMEL_CLI" sample "$examples/double-pendulum.trammel" --what points --times 0.25,0.5
  for ending in trammel dxf svg trc; do
    "$TRAMMEL_CLI" convert "$examples/four-bar.trammel" "four-bar.$ending"
  done
  for ending in gltf obj bvh; do
    "$TRAMMEL_CLI" convert "$examples/captured-walk.trammel" "walk.$ending"
  done
  for ending in svg png; do
    "$TRAMMEL_CLI" render "$leg" -o "leg.$ending"
  done
  for ending in svg csv; do
    "$TRAMMEL_CLI" plot "$examples/toggle-clamp.trammel" -o "plot.$ending"
  done
}

# Types a length while drawing, one in place, and one with a point; and exports a drawing.
use_window() {
  local -r mark=$1
  start_empty
  press b
  click 400 500
  xdotool mousemove 600 500 sleep 0.1 type "40${mark}5"
  press Return
  xdotool mousemove 562 300 sleep 0.1 type 30.25
  press Return Escape s
  save_as first
  has '^bar A B length=40.5$'
  has '^bar B C length=30.25$'
  click 450 500
  press Return
  xdotool type "2*max(1${mark}5, 20${mark}125)"
  press Return
  save_as second
  has 'length=.*2\*max\(1\.5, 20\.125\)'
  run_command "svg drawing"
  focus Export
  press ctrl+a
  xdotool type "$PWD/window.svg"
  press Return
  eventually test -s window.svg
  # Cairo numbers its surfaces by how many the window has drawn.
  sed -i 's/id="surface[0-9]*"//' window.svg
  cp "$scene" .
  quit
}

mkdir "$HOME/points" "$HOME/commas"
cd "$HOME/points"
use_command_line >output 2>&1
use_window .
cd "$HOME/commas"
export LC_ALL=de_DE.UTF-8
use_command_line >output 2>&1
use_window ,
diff -r "$HOME/points" "$HOME/commas"

log_is_clean
