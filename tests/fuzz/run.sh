#!/usr/bin/env bash
# run.sh FUZZER [TARGET] [SECONDS]: fuzzes one target, or each in turn. What it learns and finds is
# kept beside the fuzzer.
set -euo pipefail
readonly fuzzer=$(realpath "$1") wanted=${2:-all} seconds=${3:-600}
readonly work=$(dirname "$fuzzer")
cd "$(dirname "$0")/../.."

# The sources whose quoted words go into a target's dictionary.
declare -Ar sources=(
  [acclaim]='src/formats/a[sm][fc]-read.c src/formats/acclaim.c'
  [bone-map]='src/formats/bone-map.c'
  [bvh]='src/formats/bvh-*.c'
  [c3d]='src/formats/c3d-*.c'
  [csv]='src/formats/csv-*.c src/formats/intake.c src/formats/table.c'
  [formula]='src/model/formula.c src/model/equation.c solvers/equation.c'
  [gltf]='src/formats/gltf*.c'
  [obj]='src/formats/obj-*.c'
  [ply]='src/formats/ply-*.c'
  [scene]='src/kinds/*.[ch]'
  [stl]='src/formats/stl.c'
  [targets]='src/formats/targets.c'
  [trc]='src/formats/trc-*.c'
)
# The endings of the examples and fixtures that seed it, beside its own inputs.
declare -Ar endings=([bvh]=bvh [gltf]=glb [obj]=obj [scene]=trammel)

fuzz() {
  local -r target=$1 corpus=$work/$1/corpus folder=$work/$1/files
  mkdir -p "$corpus" "$folder"
  find data tests/fixtures -name "*.${endings[$target]:-none}" -exec cp {} "$corpus" \;
  # shellcheck disable=SC2086 # they are patterns
  grep -hoE '"[A-Za-z:#][A-Za-z0-9_#-]{1,40}"' ${sources[$target]} | sort -u >"$work/$target/words"
  FUZZ_TARGET=$target FUZZ_FOLDER=$folder G_SLICE=always-malloc G_DEBUG=fatal-warnings \
    UBSAN_OPTIONS=print_stacktrace=1 "$fuzzer" -max_total_time="$seconds" -max_len=8192 \
    -timeout=60 -rss_limit_mb=3000 -dict="$work/$target/words" -artifact_prefix="$work/$target/" \
    -print_final_stats=1 "$corpus" "tests/fuzz/inputs/$target" &>"$work/$target/log" || {
    tail -n 60 "$work/$target/log" >&2
    return 1
  }
  echo "$target: $(grep '^Done' "$work/$target/log")"
}

readonly targets=$(ls tests/fuzz/inputs)
if [[ $wanted == all ]]; then
  for target in $targets; do
    fuzz "$target"
  done
elif [[ -v sources[$wanted] ]]; then
  fuzz "$wanted"
else
  echo "There is no target “$wanted”. Choose all, or one of: ${targets//$'\n'/ }" >&2
  exit 2
fi
