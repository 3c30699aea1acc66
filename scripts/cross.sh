# What the checks of other platforms share. They source it after common.sh.
# shellcheck shell=bash disable=SC2154

flags=(--locked --profile quick --config tests/emulated/profile.toml)

has_target() { [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ]; }

# conda-forge has the standard library's source, for where rustup cannot add targets.
build_std_from_source() {
  local release folder
  release=$(rustc --version | cut -d' ' -f2)
  folder="$tools/rust-$release"
  [ -d "$folder" ] || micromamba create -qy --no-deps -p "$folder" -c conda-forge \
    {rust,rust-src,"rust-std-$(rustc --print host-tuple)"}="$release"
  export PATH="$folder/bin:$PATH" RUSTC_BOOTSTRAP=1
  flags+=(-Zbuild-std)
}

add_targets() {
  local name
  for name in "$@"; do
    if has_target "$name"; then
      continue
    elif command -v micromamba >/dev/null; then
      build_std_from_source
      return
    fi
    rustup target add "$name"
  done
}
