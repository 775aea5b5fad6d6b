#!/usr/bin/env bash
# Installs the build under a folder of its own, and validates and uses what is there.
set -Eeuo pipefail
readonly build=$1 prefix=$2 libdir=$3 sanitizers=$4
readonly id=org.trammel.Trammel
stage=$(mktemp -d)
readonly stage usr=$stage$prefix share=$stage$prefix/share
trap 'rm -rf "$stage"' EXIT
trap 'echo "Line $LINENO failed: $BASH_COMMAND" >&2' ERR
cd "$stage"

# `ninja uninstall` goes by the log of the last installation, so a real one's is put back.
install_apart() {
  local -r log=$build/meson-logs/install-log.txt
  [[ ! -f $log ]] || cp "$log" real-log
  meson install -C "$build" --destdir "$stage" --no-rebuild --quiet
  rm "$log"
  [[ ! -f real-log ]] || mv real-log "$log"
}

check_desktop_files() {
  local report
  report=$(desktop-file-validate "$share/applications/$id.desktop")
  [[ -z $report ]]
  # Newer validators insist on a home page, which Trammel does not have.
  report=$(appstreamcli validate --no-net --no-color "$share/metainfo/$id.metainfo.xml") ||
    [[ $(grep -E '^[EW]:' <<<"$report") =~ ^W:\ [^\ ]+\ url-homepage-missing$ ]]
  glib-compile-schemas --strict --dry-run "$share/glib-2.0/schemas"
  [[ -f $share/glib-2.0/schemas/$id.gschema.xml ]]
  xmllint --noout "$share/icons/hicolor/scalable/apps/$id.svg"
  report=$(XDG_DATA_DIRS=$share update-mime-database "$share/mime" 2>&1)
  [[ -z $report ]]
  report=$(XDG_DATA_HOME=$share gio info -a standard::content-type "$share/trammel/examples/lamp.trammel")
  [[ $report == *application/x-trammel* ]]
  grep -q '^MimeType=application/x-trammel;' "$share/applications/$id.desktop"
}

# Gives what bash would offer for the last of these words.
offers() {
  local -a COMP_WORDS=(trammel-cli "$@") COMPREPLY=()
  local -i COMP_CWORD=$#
  _trammel_cli trammel-cli "${!#}"
  echo "${COMPREPLY[*]}"
}

# The program's own source says what there must be, and not the help that both are made from.
check_manual_and_completion() {
  local -r completion=$share/bash-completion/completions/trammel-cli
  local file command flag section
  local -i n_commands=0 n_flags=0
  mandoc -T lint -W warning "$share"/man/man1/{trammel,trammel-cli}.1
  shellcheck --shell=bash "$completion"
  source "$completion"
  for file in "$G_TEST_SRCDIR"/../src/cli/*.c; do
    command=$(sed -nE 's/^const TrCommand tr_command_(\w+).*/\1/p' "$file")
    [[ -n $command ]] || continue
    n_commands+=1
    [[ " $(offers "${command:0:2}") " == *" $command "* ]]
    section=$(sed -n "s/\\\\-/-/g; /^\.SS $command /,/^\.S[SH] /p" "$share/man/man1/trammel-cli.1")
    [[ -n $section ]]
    for flag in $(grep -oP '\{"\K[a-z-]+(?=", \S+ \S+ G_OPTION_ARG)' "$file" || true); do
      n_flags+=1
      [[ " $(offers "$command" --) " == *" --$flag "* && $section == *"--$flag\\fR"* ]]
    done
  done
  (($(offers "" | wc -w) == n_commands && n_flags > n_commands))
  (($(grep -c '^\\fB.*\\-\\-' "$share/man/man1/trammel-cli.1") == n_flags))
  [[ -z $(offers solve four) ]]
}

check_programs() {
  local example
  [[ $(trammel --version) == "trammel $(pkg-config --modversion trammel)" ]]
  for example in "$share"/trammel/examples/*.trammel; do
    trammel-cli solve "$example" 2>>warnings >/dev/null
  done
  ! grep 'left out' warnings || false
  trammel-cli render "$share/trammel/examples/jansen.trammel" -o jansen.png --size 160x100
  [[ $(identify -format %wx%h jansen.png) == 160x100 ]]
}

# fenced LANGUAGE
fenced() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$share/doc/trammel/docs/library.md"
}

# The manual's example, which must also be C++, prints what the manual says.
check_library() {
  local -a flags
  # The stage is a system root that has only Trammel, so GLib's flags come from the real one.
  read -ra flags <<<"$(PKG_CONFIG_SYSROOT_DIR=$stage pkg-config --cflags --libs trammel) \
    $(pkg-config --cflags glib-2.0)"
  [[ $sanitizers == none ]] || flags+=("-fsanitize=$sanitizers")
  fenced c >four-bar.c
  c++ -fsyntax-only -Wall -Werror -x c++ four-bar.c "${flags[@]}"
  cc -std=c99 -Wall -Wextra -Werror four-bar.c -o four-bar "${flags[@]}"
  diff <(fenced text) <(LD_LIBRARY_PATH=$usr/$libdir ./four-bar 2>&1)
  [[ $(identify -format %wx%h four-bar.png) == 640x400 ]]
}

export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
export PATH=$usr/bin:$PATH PKG_CONFIG_PATH=$usr/$libdir/pkgconfig
install_apart
check_desktop_files
check_manual_and_completion
check_programs
check_library
