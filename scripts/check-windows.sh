#!/usr/bin/env bash
# What can be checked for Windows from Linux: `scripts/check-windows.sh [core] [window]`.
#   core    runs the tests of the core and the command under Wine, and compares its predictions with ours
#   window  type-checks the window, which cannot run without WebView2
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh
source scripts/cross.sh

windows=x86_64-pc-windows-gnu
export WINEPREFIX="$tools/wine" WINEDEBUG=-all LC_ALL=C.UTF-8

# A standard library that is built from source lacks the two objects that start and end a program.
build_startup_objects() {
  local folder="$tools/startup-$windows" name
  mkdir -p "$folder"
  for name in rsbegin rsend; do
    rustc --target "$windows" --emit obj -C panic=abort -o "$folder/$name.o" \
      "$(rustc --print sysroot)/lib/rustlib/src/rust/library/rtstartup/$name.rs"
  done
  export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-L native=$folder"
}

# Rust's random numbers come from a library that Wine 8, which Debian 12 has, lacks.
prepare_wine() {
  local library="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
  wineboot --init
  [ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'SOURCE'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(PBYTE data, SIZE_T length) { return RtlGenRandom(data, length); }
SOURCE
}

check_core() {
  export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
  local core=("${flags[@]}" --target "$windows" --workspace --exclude copychess-desktop --exclude copychess-tools)
  cargo build "${core[@]}" --bins --tests
  prepare_wine
  NATIVE="'$target/quick/copychess'" EMULATED="wine '$target/$windows/quick/copychess.exe'" \
    node --test --test-reporter=spec tests/emulated/predictions.test.js
  # The speech model's folder, as Wine names it.
  COPYCHESS_TOOLS="Z:$tools" cargo test "${core[@]}" --tests --no-fail-fast
}

check_window() {
  cargo check "${flags[@]}" --target "$windows" -p copychess-desktop
}

[ $# -gt 0 ] || set -- core window
[[ " $*" =~ ^(\ (core|window))+$ ]] || fail "the checks are core and window"
install_packages gcc-mingw-w64-x86-64 wine wine64
add_targets "$windows"
has_target "$windows" || build_startup_objects
for check in "$@"; do "check_$check"; done
