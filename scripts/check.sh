#!/usr/bin/env bash
# Lints and tests what has changed since a commit: `make check [BASE=COMMIT]`. The crates above a
# changed one are linted but not tested, and of the whole-app tests only those that changed are run.
set -euo pipefail
cd "$(dirname "$0")/.."

base=${1:-HEAD}
# Targets are selected from the whole workspace, as `-p` would build burn again with other features.
flags=(--profile quick --workspace --locked)
changes=$(git diff --name-only --no-renames "$base" -- && git ls-files --others --exclude-standard)
[ -n "$changes" ] || { echo "Nothing has changed since $base." && exit; }

changed() { grep -qE "$1" <<<"$changes"; }

# Puts the changed files that match, but for those that were deleted, into `files`.
find_changed() {
  local file
  files=()
  while read -r file; do
    [ ! -f "$file" ] || files+=("$file")
  done < <(grep -E "$1" <<<"$changes")
  [ ${#files[@]} -gt 0 ]
}

# Prints cargo's flags for the tests of the changed crates.
rust_tests() {
  local crate
  if changed '^Cargo\.'; then echo --tests && return; fi
  for crate in $(sed -nE 's|^src-tauri/crates/([^/]+)/.*|\1|p' <<<"$changes"); do
    if [ -d "src-tauri/crates/$crate/tests/it" ]; then
      echo "--test=$crate"
    else
      printf '%s\n' --lib --bins
    fi
  done
  # Cargo builds the unit tests of every crate or of none, so they wait for a file that has some.
  if find_changed '^src-tauri/.*/src/.*\.rs$' && grep -qE '#\[(test|cfg\(test\))\]' "${files[@]}"; then
    echo --lib
  fi
}

# shellcheck disable=SC2086
check_rust() {
  local tests
  tests=$(rust_tests | sort -u)
  # The shell embeds the page.
  [ -f ui/dist/index.html ] || npm run build
  cargo fmt --all --check
  if grep -qx -e --lib <<<"$tests"; then
    cargo clippy "${flags[@]}" --all-targets -- -D warnings
  else
    cargo clippy "${flags[@]}" --lib --bins $tests -- -D warnings
  fi
  [ -z "$tests" ] || cargo test "${flags[@]}" $tests
}

check_page() {
  # The slowest of them runs meanwhile.
  npx svelte-check --workspace ui --fail-on-warnings &
  local types=$! status=0
  npx vitest run --root ui --changed "$base" --passWithNoTests || status=$?
  wait "$types"
  return "$status"
}

if find_changed .; then npx prettier --check --ignore-unknown "${files[@]}"; fi
if changed '^(eslint\.config\.js|package-lock\.json)$'; then
  npx eslint .
elif find_changed '\.(js|ts|svelte)$'; then
  npx eslint --no-warn-ignored "${files[@]}"
fi
if changed '^(ui/|package-lock\.json$)'; then check_page; fi
if changed '\.py$'; then make lint-python; fi

# The Python scripts lie in a crate, but are no part of its build.
changes=$(grep -v '^src-tauri/crates/tools/python/' <<<"$changes" || true)
if changed '^(Cargo\.|src-tauri/)'; then check_rust; fi

if changed '^tests/uci/'; then
  make build
  pytest -q -p no:cacheprovider tests/uci
fi
if find_changed '^tests/[^/]+\.test\.js$'; then
  make build tools
  node --test --test-concurrency=1 --test-reporter=spec "${files[@]}"
fi
