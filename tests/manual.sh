#!/usr/bin/env bash
# Holds the manual to the product: its commands run, its scenes load, and its links lead somewhere.
set -euo pipefail
readonly root=$(realpath "$(dirname "$0")/..")
readonly work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ln -s "$root/data" "$work/data"
PATH=$(dirname "$TRAMMEL_CLI"):$PATH
declare -i status=0

complain() {
  echo "$1" >&2
  status=1
}

# Writes out the blocks that follow "Save this as `NAME`" and any other whole scene, and prints the
# commands.
unpack() {
  awk '
    /^```/ { is_inside = !is_inside; language = substr($0, 4); first = NR + 1; if (!is_inside) file = ""; next }
    !is_inside { if (match($0, /Save this as `[^`]+/)) file = substr($0, RSTART + 14, RLENGTH - 14); next }
    NR == first && file == "" && /^trammel 1/ { file = "block-" NR ".trammel" }
    file != "" { print > file; if (NR == first && file ~ /\.trammel$/) print "trammel-cli check " file; next }
    language == "console" && !sub(/^\$ /, "") { next }
    language != "sh" && language != "console" { next }
    { sub(/^\.\/dev cli/, "trammel-cli") }
    goes_on || /^(trammel-cli|ffmpeg) / { print; goes_on = /\\$/ }
  ' "$1"
}

anchors() {
  sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

check_links() {
  local link file
  for link in $(grep -oP '\]\(\K(?!https?:)[^) ]+' "$1"); do
    file=$(dirname "$1")/${link%%#*}
    [[ $link != '#'* ]] || file=$1
    if [[ ! -e $file ]] || { [[ $link == *'#'* ]] && ! grep -qx "${link#*#}" <(anchors "$file"); }; then
      complain "$1: $link leads nowhere"
    fi
  done
}

cd "$work"
for page in "$root"/README.md "$root"/docs/*.md; do
  check_links "$page"
  [[ $page == */README.md ]] || grep -qF "(docs/$(basename "$page"))" "$root/README.md" ||
    complain "README.md does not list $page"
  unpack "$page" >commands
  bash -ex commands </dev/null >/dev/null 2>log || complain "$page: $(tail -5 log)"
done
exit $status
