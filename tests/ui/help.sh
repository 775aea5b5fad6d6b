#!/usr/bin/env bash
# With a real pointer and keys: runs commands from the search, and reads the keys and the manual.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

start_empty

# A pointer that rests over the list does not choose from it.
xdotool mousemove 600 150
run_command point
click 400 400
save_as pointed
has '^A: point '

# One that is disabled leaves the search open, and typing there chooses no tool.
run_command "mirror bones"
press ctrl+a
xdotool type gravity
sleep 1
click 600 130
save_as weighted
has '^gravity'

press ctrl+question
focus 'Keyboard Shortcuts'
press Escape
focus drawn

press F1
focus '^Tutorial – Help'
click 80 122
focus '^Trammel – Help'
press ctrl+f
xdotool type "level line for the stride"
press Return
focus '^A walking leg – Help'
press Home
sleep 0.5
click 740 125
focus '^Synthesis.* – Help'
press alt+Left
focus '^A walking leg – Help'
press Escape

log_is_clean
