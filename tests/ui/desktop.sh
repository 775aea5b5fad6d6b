# Sourced by scripts that drive the window: runs them again on a display and a bus of their own,
# with an empty home. The window is 1280 x 820, at the top left.
set -euo pipefail

if [[ -z ${TRAMMEL_DESKTOP:-} ]]; then
  home=$(mktemp -d)
  trap 'rm -rf "$home"' EXIT
  mkdir -p "$home/.config/gtk-4.0"
  printf '[Settings]\ngtk-font-name=Cantarell 11\ngtk-decoration-layout=:close\ngtk-cursor-blink=false\n' \
    >"$home/.config/gtk-4.0/settings.ini"
  env -u WAYLAND_DISPLAY -u XDG_CONFIG_HOME -u XDG_DATA_HOME -u XDG_STATE_HOME -u XDG_CACHE_HOME \
    TRAMMEL_DESKTOP=1 HOME="$home" LC_ALL=C.UTF-8 LANGUAGE= GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none \
    GDK_DEBUG=gl-disable GSETTINGS_BACKEND=memory GIO_USE_VFS=local ADW_DISABLE_PORTAL=1 \
    xvfb-run -a -s "-screen 0 1400x1000x24" dbus-run-session bash "$0" "$@"
  exit
fi

declare -i app=0
trap quit EXIT

# Waits for a window with this title, and gives it the keyboard.
# A search fails if any window closes during it, so it gets a second try.
focus() {
  local -ra search=(timeout 60 xdotool search --sync --onlyvisible --name "$1")
  xdotool windowfocus --sync "$({ "${search[@]}" || "${search[@]}"; } | head -1)"
  sleep 0.5
}

launch() {
  "$TRAMMEL" "$@" 2>>"$HOME/log" &
  app=$!
  focus Trammel
}

quit() {
  ((app == 0)) || { kill -9 "$app" && wait "$app"; } 2>/dev/null || true
  app=0
}

click() {
  xdotool mousemove "$1" "$2" sleep 0.1 click 1 sleep 0.2
}

press() {
  xdotool key --delay 100 "$@" sleep 0.2
}

drag() {
  xdotool mousemove "$1" "$2" sleep 0.1 mousedown 1 sleep 0.1 \
    mousemove $((($1 + $3) / 2)) $((($2 + $4) / 2)) sleep 0.1 \
    mousemove "$3" "$4" sleep 0.1 mouseup 1 sleep 0.2
}

# Runs the best match in the command search.
run_command() {
  press ctrl+k
  xdotool sleep 0.5 type "$1"
  press Return
  sleep 0.3
}

# Repeats a command until it succeeds, for up to half a minute.
eventually() {
  local -i tries
  for ((tries = 0; tries < 300; tries++)); do
    "$@" && return
    sleep 0.1
  done
  echo "Never true: $*" >&2
  cat "$HOME/log" >&2
  return 1
}
