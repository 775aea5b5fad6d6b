#!/usr/bin/env bash
# The template has the messages of the sources, and each translation is sound, if not complete.
# The arguments are those of xgettext.
set -euo pipefail
cd "$(dirname "$0")/.."
readonly fresh=$(mktemp)
trap 'rm -f "$fresh"' EXIT

fail() {
  echo "$1" >&2
  exit 1
}

xgettext --files-from=po/POTFILES --output="$fresh" "$@"
msgcmp --use-untranslated po/trammel.pot "$fresh" &&
  msgcmp --use-untranslated "$fresh" po/trammel.pot ||
  fail "po/trammel.pot is out of date: run ./dev docs"

diff <(grep -v '^#' po/LINGUAS) <(basename -s .po po/*.po | LC_ALL=C sort) ||
  fail "po/LINGUAS must list the translations"
for translation in po/*.po; do
  msgfmt --check --statistics --output-file=/dev/null "$translation"
done
