#!/usr/bin/env bash
# Runs the linters on the files that git tracks; called by 'tools/dev lint'.
#
# usage: lint.sh DIRECTORY [format|tidy|shell|python]...
# DIRECTORY holds compile_commands.json and the linters' caches.
set -euo pipefail

readonly lint_dir=$1
shift
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Programs that Weft is run on are written as users write them, not in our style.
readonly not_inputs=(':!tools/bench/cases' ':!test/exec/traps' ':!test/exec/cases' ':!test/lit'
  ':!test/safety/Inputs')
readonly not_tests=(':!test' ':(exclude,glob)**/test_*.py')

failed=()

# Prints the tracked files that match the pathspecs and still exist, each ended by a NUL.
tracked() {
  local file
  git ls-files -z -- "$@" | while IFS= read -r -d '' file; do
    if [[ -f $file ]]; then printf '%s\0' "$file"; fi
  done
}

shell_scripts() {
  local file
  tracked | while IFS= read -r -d '' file; do
    if head -n 1 "$file" | grep -qE '^#!.*[/ ](ba)?sh$'; then printf '%s\0' "$file"; fi
  done
}

check_format() {
  tracked '*.cpp' '*.h' "${not_inputs[@]}" | xargs -0 -r clang-format-22 --dry-run -Werror ||
    failed+=(clang-format)
}

check_tidy() {
  tracked '*.cpp' "${not_inputs[@]}" |
    xargs -0 -r -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p "$lint_dir" ||
    failed+=(clang-tidy)
}

check_shell() {
  shell_scripts | xargs -0 -r shellcheck || failed+=(shellcheck)
}

check_python() {
  tracked '*.py' | xargs -0 -r flake8 || failed+=(flake8)
  # One run a tool, because two tools may each have a module of the same name.
  local tool
  while IFS= read -r -d '' tool; do
    tracked '*.py' "${not_tests[@]}" | grep -z -E "^$tool(/|$)" |
      xargs -0 -r mypy --strict --no-error-summary --cache-dir "$lint_dir/mypy/$tool" ||
      failed+=("mypy($tool)")
  done < <(tracked '*.py' "${not_tests[@]}" | cut -z -d / -f 1,2 | sort -z -u)
}

if ! git ls-files --error-unmatch tools/lint.sh >/dev/null; then
  echo "lint: needs a git checkout, to know which files are the project's" >&2
  exit 1
fi

(($#)) || set -- format shell python tidy
for check; do
  if ! declare -F "check_$check" >/dev/null; then
    echo "lint: unknown check '$check'; choose from format, tidy, shell and python" >&2
    exit 2
  fi
  echo "lint: $check" >&2
  "check_$check"
done

if ((${#failed[@]})); then
  echo "lint: failed: ${failed[*]}" >&2
  exit 1
fi
echo "lint: clean" >&2
