#!/usr/bin/env bash
# Starts the app that `make build` has made.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

program="$target/quick/copychess-desktop"
[ "$(uname)" = Darwin ] || exec "$program"

# macOS gives the microphone only to a bundle whose Info.plist says what it is for.
bundle="$target/quick/CopyChess.app"
rm -rf "$bundle"
mkdir -p "$bundle"/Contents/{MacOS,Resources}
cp "$program" "$bundle/Contents/MacOS/"
cp icons/icon.icns "$bundle/Contents/Resources/"
cp src-tauri/Info.plist "$bundle/Contents/"
for entry in Name=CopyChess Identifier=org.copychess.CopyChess Executable=copychess-desktop \
  PackageType=APPL IconFile=icon.icns "ShortVersionString=$version"; do
  plutil -insert "CFBundle${entry%%=*}" -string "${entry#*=}" "$bundle/Contents/Info.plist"
done
codesign --force --sign - "$bundle"
exec open -W "$bundle"
