#!/usr/bin/env bash
# Compiles example.c with and without Weft and compares the two programs;
# called by 'tools/dev demo'.
#
# usage: run.sh PLUGIN OUTPUT_DIRECTORY
set -euo pipefail

readonly plugin=$1 out=$2
readonly compile=(clang-22 -O3 -march=native -g example.c)
readonly with_weft=("-fpass-plugin=$plugin" -Rpass=weft -Rpass-missed=weft)
mkdir -p "$out"
cd "$(dirname "${BASH_SOURCE[0]}")"

echo "Compiling tools/demo/example.c without Weft:"
echo "  ${compile[*]}"
"${compile[@]}" -o "$out/plain"

echo
echo "Compiling it with Weft, which says what it does to each loop nest:"
echo "  ${compile[*]} ${with_weft[*]}"
echo
"${compile[@]}" "${with_weft[@]}" -o "$out/weft" 2>&1

for program in plain weft; do
  if ! "$out/$program" >"$out/$program.out" 2>"$out/$program.times"; then
    echo "demo: $out/$program failed" >&2
    cat "$out/$program.times" >&2
    exit 1
  fi
done

echo
paste "$out/plain.times" "$out/weft.times" | LC_ALL=C awk '
  BEGIN { printf "%-12s %12s %12s %9s\n", "loop nest", "without Weft", "with Weft", "speed-up" }
  { printf "%-12s %10.3f s %10.3f s %8.1fx\n", $1, $2, $4, $2 / $4 }'

echo
if ! diff "$out/plain.out" "$out/weft.out"; then
  echo "demo: the outputs differ, which is a bug in Weft" >&2
  exit 1
fi
echo "The outputs are equal. Checksums of every byte of the results, from both programs:"
sed 's/^/  /' "$out/weft.out"
