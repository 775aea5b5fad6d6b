#!/usr/bin/env bash
# Runs widgets.c on a display, with GTK's own stand-in for a screen reader. GTK keeps what it
# has until the process ends, so leaks cannot be told here.
source "$(dirname "$0")/desktop.sh"

GTK_A11Y=test ASAN_OPTIONS=detect_leaks=0 "$1"
