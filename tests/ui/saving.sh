# Sourced after desktop.sh by tests that judge the window by what it saves.
readonly scene=$HOME/drawn.trammel

differs() {
  ! cmp -s "$scene" "$1"
}

# Saves, and keeps a copy under this name. The scene must differ from the last copy.
save_as() {
  press ctrl+s
  eventually differs "$HOME/last"
  cp "$scene" "$HOME/last"
  cp "$scene" "$HOME/$1"
}

has() {
  grep -Eq "$1" "$scene" || { echo "No line like $1 in:" && cat "$scene" && return 1; }
}

start_empty() {
  echo "trammel 1" | tee "$scene" >"$HOME/last"
  launch "$scene"
  focus drawn
}

# Two bones of 40, to the right from a pinned shoulder, in Pose.
draw_pinned_arm() {
  press o
  click 400 500
  xdotool mousemove 600 500 sleep 0.1
  press 4 0 Return
  xdotool mousemove 700 500 sleep 0.1
  press 4 0 Return Escape ctrl+2
  xdotool mousemove 400 500 sleep 0.1 click --repeat 2 --delay 60 1 sleep 0.3
}

log_is_clean() {
  ! grep -E 'CRITICAL|WARNING|ERROR|runtime error' "$HOME/log"
}
