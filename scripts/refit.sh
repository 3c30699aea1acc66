#!/usr/bin/env bash
# Fits the embedded data again, in order: `make refit DATA=FOLDER [SPLIT=FOLDER] [PARTS="PART..."]`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

[ -d "${DATA:-}/population" ] || fail "name the game collection, as in: make refit DATA=FOLDER"
split=${SPLIT:-$target/split}
flags=(--profile quick --workspace --locked)
# No part is fitted on another of its own round.
rounds=(network "reranker timing manners book ngrams" "temperature weighing norms axes" "legends scales")
all=${rounds[*]}
# The engine's own weights are left alone unless asked for: new ones make every stored analysis stale.
parts=${PARTS:-${all#network }}
[ "$parts" != all ] || parts=$all
for part in $parts; do
  [[ " $all " == *" $part "* ]] || fail "there is no part called $part; the parts are: $all"
done

# Each round is embedded before the next is fitted on it, and the engine signed before anything is stamped.
build() {
  UPDATE_SIGNATURE=1 cargo test "${flags[@]}" -q --test engine signature >/dev/null
  cargo build "${flags[@]}" --bin copychess-tools
}

# This is the last file that it writes.
[ -e "$split/crowd/31.pgn" ] || src-tauri/crates/tools/python/split_games.py "$DATA" "$split"
for round in "${rounds[@]}"; do
  is_built=false
  for part in $round; do
    [[ " $parts " == *" $part "* ]] || continue
    $is_built || build
    is_built=true
    echo "Fitting $part"
    "$target/quick/copychess-tools" fit "$part" "$DATA" "$split"
  done
done
build
"$target/quick/copychess-tools" stale
