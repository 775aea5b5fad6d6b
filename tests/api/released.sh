#!/usr/bin/env bash
# Holds the library's symbols and prototypes, and the kinds' fields, to what has been released.
set -euo pipefail
readonly library=$1 write_kinds=$2
here=$(dirname "$0")
declare -i status=0
export LC_ALL=C.UTF-8

# compare LIST RELEASED PRESENT
compare() {
  local -r lost=$(comm -23 <(sort <<<"$2") <(sort <<<"$3"))
  local -r new=$(comm -13 <(sort <<<"$2") <(sort <<<"$3"))
  [[ -z $lost ]] || printf 'These were released, and so must stay as they are:\n%s\n' "$lost" >&2
  [[ -z $new ]] || printf 'To keep these for ever, add them to tests/api/%s:\n%s\n' "$1" "$new" >&2
  [[ -z $lost$new ]] || status=1
}

compare functions.txt "$(grep -oP '\btrammel_\w+(?=\()' "$here/functions.txt")" \
  "$(nm -D --defined-only --format=just-symbols "$library")"
compare kinds.txt "$(<"$here/kinds.txt")" "$("$write_kinds")"

# A prototype that has changed conflicts with the released one.
read -ra flags <<<"$(pkg-config --cflags glib-2.0)"
cc -fsyntax-only "${flags[@]}" -include "$here/../../src/api/trammel.h" -x c "$here/functions.txt"
[[ $(objdump -p "$library") =~ SONAME\ +libtrammel\.so\.1[^.0-9] ]]
exit $status
