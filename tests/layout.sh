#!/usr/bin/env bash
# Holds the tree to its own rules.
set -euo pipefail
readonly write_reference=$(realpath "$1")
cd "$(dirname "$0")/.."
declare -i status=0

complain() {
  echo "$1" >&2
  status=1
}

# A layer includes only those before it, and only the last one includes GTK.
readonly -a layers=(solvers src/model src/kinds src/assembly src/skin src/capture src/motion
  src/design src/formats src/draw src/editor src/headless src/api src/cli ui)
for i in "${!layers[@]}"; do
  for later in "${layers[@]:i+1}"; do
    ! grep -rn "#include \"$later/" "${layers[i]}" || complain "${layers[i]} must not use $later"
  done
done
! grep -rnE '#include <(gtk|gdk/|adwaita)' solvers src || complain "only ui may use GTK"

! grep -rn '<glib/gi18n.h>' --exclude-dir=cli solvers src ||
  complain "the library has a text domain of its own, so its layers use <glib/gi18n-lib.h>"

kind_files() {
  sed -nE 's|^  X\((\w+)\).*|src/kinds/\1.c|p' src/kinds/kinds.h
}

list_translatable() {
  grep -rlE '\bN?_\(|ngettext|translatable=' solvers src ui | grep -vxFf <(kind_files)
  printf '%s\n' data/*.in data/*.gschema.xml
}
diff po/POTFILES <(list_translatable | LC_ALL=C sort) ||
  complain "po/POTFILES must list the files that have text for users, but for the kinds"
diff <(sed -n 's|.*<file>\(docs/.*\)</file>|\1|p' ui/manual.xml) \
  <(find docs -type f ! -name '*.sh' | LC_ALL=C sort) ||
  complain "ui/manual.xml must list the pages and pictures in docs"
diff docs/records.md <("$write_reference") || complain "docs/records.md is out of date: run ./dev docs"
exit $status
