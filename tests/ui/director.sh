#!/usr/bin/env bash
# With a real pointer and keys: makes an actor, gives it actions, drags their bars and undoes.
source "$(dirname "$0")/desktop.sh"
source "$(dirname "$0")/saving.sh"

# is_at FRAME X,Y,Z: where A is then, or ",," if it is not seen.
is_at() {
  "$TRAMMEL_CLI" sample "$scene" --what points --frames "$1" | grep -qx "$1,A,$2" ||
    { echo "A is not at $2 at frame $1" && cat "$scene" && return 1; }
}

# The timeline shows two seconds, at about 12 pixels to the frame.
x_of() {
  echo $((276 + $1 * 1206 / 100))
}

# After a tooltip, GTK misses a click that the pointer has leapt to.
direct() {
  xdotool mousemove 600 400 sleep 0.1 mousemove 890 590 sleep 0.1
  click 897 593
  sleep 0.5
  click 830 "$1"
  sleep 0.6
}
readonly make_actor=284 move=355 vanish=547 actor_row=672 list_row=693

printf 'trammel 1\nA: point 0 0\nB: point 40 0\nC: point 40 30\nbar A B\nbar B C\n' |
  tee "$scene" >"$HOME/last"
launch "$scene"
focus drawn
press ctrl+t ctrl+a
direct $make_actor
direct $move

# The inspector's last rows are By and Curve.
click 1180 673
press ctrl+a
xdotool type '(6, 3, 0)'
press Return
direct $vanish
save_as directed
has '^actor: actor A B C$'
has '^action actor move frames=30 by=\(6, 3, 0\)$'
is_at 10 2,1,0
is_at 40 ,,

drag $(($(x_of 30) - 4)) $list_row $(($(x_of 15) - 4)) $list_row
save_as shortened
is_at 10 4,2,0
is_at 20 ,,
is_at 45 6,3,0

drag "$(x_of 8)" $actor_row "$(x_of 18)" $actor_row
save_as later
has '^actor: actor A B C birth=10$'
is_at 9 ,,
is_at 20 4,2,0

press ctrl+z
save_as undone
cmp "$scene" "$HOME/shortened"
log_is_clean
