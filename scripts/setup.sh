#!/usr/bin/env bash
# Installs what building CopyChess needs and this machine lacks; with --tests, what the tests need too.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

export PATH="$tools/node/bin:$tools/python/bin:${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"

oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
node_release=v22.20.0
needed=(
  build-essential ca-certificates curl pkg-config
  libwebkit2gtk-4.1-dev librsvg2-dev
  libspeechd-dev libclang-dev speech-dispatcher speech-dispatcher-espeak-ng
  gstreamer1.0-plugins-good
)
needed_by_tests=(webkit2gtk-driver xvfb xauth xclip xdotool stockfish pgn-extract python3-venv pulseaudio)

rust_is_new_enough() {
  local version
  version=$(rustc --version 2>/dev/null | cut -d' ' -f2) || return 1
  [ "$(printf '%s\n' "$oldest_rust" "$version" | sort -V | head -n 1)" = "$oldest_rust" ]
}

install_rust() {
  rust_is_new_enough && return
  echo "setup: installing Rust $oldest_rust"
  if command -v rustup >/dev/null; then
    rustup toolchain install "$oldest_rust"
    # For this folder only: other projects keep their toolchain.
    rustup override set "$oldest_rust"
  else
    curl --proto '=https' --tlsv1.2 -fsS https://sh.rustup.rs |
      sh -s -- -y --no-modify-path --default-toolchain "$oldest_rust"
  fi
  hash -r
  rust_is_new_enough || fail "Rust $oldest_rust or newer is needed: see https://rustup.rs"
}

# The releases that Vite runs on.
node_is_new_enough() {
  command -v npm >/dev/null && node -e '
    const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19) ? 0 : 1)' 2>/dev/null
}

install_node() {
  node_is_new_enough && return
  echo "setup: installing Node $node_release in $tools/node"
  local name site="https://nodejs.org/dist/$node_release"
  name="node-$node_release-$(uname | tr '[:upper:]' '[:lower:]')-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"
  mkdir -p "$tools"
  (
    cd "$tools"
    curl -fsSLO "$site/$name.tar.gz"
    curl -fsSL "$site/SHASUMS256.txt" | grep -F " $name.tar.gz" | shasum -a 256 -c -
    tar -xzf "$name.tar.gz"
    rm -rf node "$name.tar.gz"
    mv "$name" node
  )
  hash -r
  node_is_new_enough || fail "Node 20.19 or 22.12 or newer is needed: see https://nodejs.org"
}

# The files and checksums that the app itself would fetch.
install_speech_model() {
  local source=src-tauri/crates/speech/src/model_files.rs folder="$tools/whisper-tiny" url name sum
  url=$(grep -o 'https://[^"]*' "$source")
  mkdir -p "$folder"
  sed -n 's/^ *\(name\|sha256\): "\(.*\)",$/\2/p' "$source" | paste - - | while read -r name sum; do
    [ ! -e "$folder/$name" ] || continue
    echo "setup: fetching the speech model's $name"
    curl -fsSL --retry 3 -o "$folder/part" "$url/$name"
    echo "$sum  $folder/part" | shasum -a 256 -c -
    mv "$folder/part" "$folder/$name"
  done
}

install_test_tools() {
  install_speech_model
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
  cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
  # python-chess, with which the tests speak UCI and read exported PGN back, and the Python scripts' linters.
  local requirements=src-tauri/crates/tools/python/requirements.txt
  if ! cmp -s "$requirements" "$tools/python/requirements.txt"; then
    [ -x "$tools/python/bin/pip" ] || python3 -m venv --clear "$tools/python"
    "$tools/python/bin/pip" install -q -r "$requirements"
    cp "$requirements" "$tools/python"
  fi
  # Unoptimised, as it only passes requests on and builds much sooner so.
  command -v tauri-driver >/dev/null ||
    env -u CARGO_TARGET_DIR cargo install tauri-driver --version 2.1.0 --locked --debug
}

[ "${1:-}" != --tests ] || needed+=("${needed_by_tests[@]}")
install_packages "${needed[@]}"
install_rust
install_node
[ "${1:-}" != --tests ] || install_test_tools
