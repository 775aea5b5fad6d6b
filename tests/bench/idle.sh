#!/usr/bin/env bash
# The processor time that an open, paused window takes.
source "$(dirname "$0")/../ui/desktop.sh"

ticks() {
  awk '{ print $14 + $15 }' "/proc/$app/stat"
}

launch "$(dirname "$0")/../../data/examples/jansen.trammel"
xdotool mousemove 600 400
press space
sleep 1
press space
sleep 3
declare -ri before=$(ticks)
sleep 10
echo "processor time in 10 idle seconds: $((($(ticks) - before) * 1000 / $(getconf CLK_TCK))) ms, goal 0"
