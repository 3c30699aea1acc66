#!/usr/bin/env bash
# Makes a .deb of the release build. Tauri's bundler is not used for it, as that neither works out
# the libraries that the binaries need nor names the package after its command.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

command -v dpkg-shlibdeps >/dev/null || fail "a .deb needs Debian's or Ubuntu's dpkg-dev"
most_bytes=40000000
id=org.copychess.CopyChess
architecture=$(dpkg --print-architecture)
deb="$packages/copychess_${version}_$architecture.deb"

umask 022
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root="$work/debian/copychess"

# Writes standard input to a file under /usr.
put() { install -D -m 644 /dev/stdin "$root/usr/$1"; }

install -D -s -t "$root/usr/bin" "$target"/release/{copychess,copychess-desktop}
put "share/applications/$id.desktop" <"src-tauri/platforms/linux/$id.desktop"
put "share/mime/packages/$id.xml" <"src-tauri/platforms/linux/$id.xml"
put "share/icons/hicolor/scalable/apps/$id.svg" <icons/icon.svg
for icon in 32:32x32 128:128x128 256:128x128@2x 512:icon; do
  put "share/icons/hicolor/${icon%:*}x${icon%:*}/apps/$id.png" <"icons/${icon#*:}.png"
done
"$root/usr/bin/copychess" completions bash | put share/bash-completion/completions/copychess
"$root/usr/bin/copychess" completions zsh | put share/zsh/vendor-completions/_copychess
"$root/usr/bin/copychess" completions fish | put share/fish/vendor_completions.d/copychess.fish
node scripts/licences.js | put share/doc/copychess/copyright

# dpkg-shlibdeps runs only in what looks like a source package.
touch "$work/debian/control"
mkdir "$root/DEBIAN"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$root"/usr/bin/* | sed 's/^shlibs:Depends=//')

cat >"$root/DEBIAN/control" <<CONTROL
Package: copychess
Version: $version
Architecture: $architecture
Maintainer: CopyChess${COPYCHESS_MAINTAINER:+ <$COPYCHESS_MAINTAINER>}
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: $libraries, desktop-file-utils, shared-mime-info
Recommends: gstreamer1.0-plugins-good, speech-dispatcher, speech-dispatcher-espeak-ng, xdg-utils
Suggests: stockfish
Section: games
Priority: optional
Description: train a model of a chess rival, then play it
 CopyChess learns how someone plays from their games on Lichess, on Chess.com or
 in PGN files. Play that model by sight or blindfold, and study the reports.
 .
 This package holds the app and the copychess command.
CONTROL
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)

# Only the highest level looks back far enough to store once the models that both binaries embed.
dpkg-deb --root-owner-group -Zxz -z9 --build "$root" "$work/built.deb" >/dev/null
bytes=$(stat -c %s "$work/built.deb")
[ "$bytes" -le "$most_bytes" ] || fail "the package has $bytes bytes, and may have $most_bytes"
install -D -m 644 "$work/built.deb" "$deb"
echo "$deb ($((bytes / 1000000)) MB)"
