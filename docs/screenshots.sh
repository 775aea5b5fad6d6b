#!/usr/bin/env bash
# Takes the manual's screenshots; ./dev docs runs it.
source "$(dirname "$0")/../tests/ui/desktop.sh"
cd "$(dirname "$0")"

shoot() {
  sleep 1
  import -window root -crop 1270x810+5+5 +repage -strip "$1"
}

launch ../data/examples/jansen.trammel
press ctrl+1
click 1120 452
xdotool mousemove 200 120
shoot editor.png
quit

ADW_DEBUG_COLOR_SCHEME=prefer-dark launch ../data/examples/jansen.trammel
press w
click 270 708
press Down Down Return shift+w Right
xdotool mousemove 420 28
shoot watching.png
quit

launch ../data/examples/mannequin.trammel
drag 697 422 760 230
drag 571 371 566 420
click 570 480
xdotool mousemove 420 28
shoot posing.png
quit
rm -rf "$HOME/.local/state"

launch ../data/examples/dinosaur.trammel
press ctrl+3
click 470 395
press a
xdotool mousemove 500 400
shoot skinning.png
quit
rm -rf "$HOME/.local/state"

launch ../data/examples/fox-walk.trammel
sleep 2
click 640 620
click 438 594
click 1080 265
click 898 503
xdotool mousemove 420 28
shoot animating.png
quit
rm -rf "$HOME/.local/state"

launch ../data/examples/captured-walk.trammel
sleep 2
drag 258 530 400 530
xdotool mousemove 420 28
shoot capturing.png
quit
rm -rf "$HOME/.local/state"

launch ../data/examples/toggle-clamp.trammel
click 897 489
xdotool mousemove 420 28
shoot plots.png
quit
rm -rf "$HOME/.local/state"

launch ../data/examples/strandbeest.trammel
click 255 295
xdotool mousemove 420 28
shoot parts.png
quit
rm -rf "$HOME/.local/state"

launch ../data/examples/double-pendulum.trammel
drag 258 764 300 764
xdotool mousemove 420 28 sleep 1
shoot physics.png
quit
rm -rf "$HOME/.local/state"

launch ../data/examples/cube.trammel
click 790 630
click 810 693
xdotool mousemove 420 28
shoot director.png
