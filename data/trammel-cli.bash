# Bash completion for trammel-cli. It asks the program for its commands and options, so it always
# has the same ones. Where it offers nothing, bash offers files.

_trammel_cli_help() {
  LC_ALL=C "$@" --help 2>/dev/null
}

_trammel_cli() {
  local -r program=${1/#\~\//$HOME/} typed=$2
  local words=
  if ((COMP_CWORD == 1)) && [[ $typed == -* ]]; then
    words='--help --version'
  elif ((COMP_CWORD == 1)); then
    words=$(_trammel_cli_help "$program" | sed -nE 's/^  ([a-z-]+) .*/\1/p')
  elif [[ $typed == -* ]]; then
    words=$(_trammel_cli_help "$program" "${COMP_WORDS[1]}" |
      sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _trammel_cli trammel-cli
