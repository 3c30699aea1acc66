#!/usr/bin/env bash
# Builds for a phone, or says what this machine lacks: `scripts/phone.sh android|ios`.
# The native project in src-tauri/gen is generated, and docs/contributing/publishing.md gives the signing variables.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

missing=()
lacks() { missing+=("$1"); }
has() { command -v "$1" >/dev/null; }
tauri() { npm run --silent tauri -- "$@"; }

# Prints the last, by version, of the folders in a folder.
newest() { find "$1" -mindepth 1 -maxdepth 1 -type d 2>/dev/null | sort -V | tail -n 1 || true; }

check_android() {
  export ANDROID_HOME=${ANDROID_HOME:-${ANDROID_SDK_ROOT:-$HOME/Android/Sdk}}
  export NDK_HOME=${NDK_HOME:-$(newest "$ANDROID_HOME/ndk")}
  build_tools=$(newest "$ANDROID_HOME/build-tools")
  has jarsigner || lacks "a JDK, 17 or newer, on the PATH"
  [ -d "$ANDROID_HOME/platforms" ] ||
    lacks "the Android SDK, from Android Studio, in the folder that ANDROID_HOME names"
  [ -n "$build_tools" ] || lacks "the SDK's build tools"
  # Google Play asks for 16 KB pages, which older ones do not give.
  grep -qsE '^Pkg.Revision *= *(2[89]|[3-9][0-9])\.' "$NDK_HOME/source.properties" ||
    lacks "the NDK, 28 or newer, in the SDK or in the folder that NDK_HOME names"
}

check_ios() {
  [ "$(uname)" = Darwin ] || lacks "macOS"
  xcrun --sdk iphoneos --show-sdk-path >/dev/null 2>&1 || lacks "Xcode, with the iOS SDK"
  has pod || lacks "CocoaPods: brew install cocoapods"
  has xcodegen || lacks "XcodeGen: brew install xcodegen"
}

generate_project() {
  [ -d "src-tauri/gen/$1" ] || tauri "$platform" init --ci
  # Tauri finds the project only from a folder beside gen, and leaves the desktop's icons there.
  tauri icon icons/phone/icons.json --output src-tauri/unused-icons
  rm -r src-tauri/unused-icons
}

build_android() {
  generate_project android
  local app=src-tauri/gen/android/app name="$packages/copychess_$version"
  cp src-tauri/platforms/android/MainActivity.kt "$app/src/main/java/org/copychess/CopyChess/"
  # The web view asks for both before it opens the microphone.
  local manifest=$app/src/main/AndroidManifest.xml permission
  for permission in RECORD_AUDIO MODIFY_AUDIO_SETTINGS; do
    grep -q "$permission" "$manifest" ||
      perl -pi -e "s|<application|<uses-permission android:name=\"android.permission.$permission\" />\n    <application|" "$manifest"
  done
  # Android would otherwise make the activity anew when the text size changes, which ends speech.
  grep -q fontScale "$manifest" ||
    perl -pi -e 's/configChanges="/configChanges="fontScale|fontWeightAdjustment|density|/' "$manifest"
  tauri android build --ci --target aarch64 --apk --aab
  cp "$app"/build/outputs/apk/universal/release/*.apk "$name.apk"
  cp "$app"/build/outputs/bundle/universalRelease/*.aab "$name.aab"

  if [ -n "${ANDROID_KEYSTORE:-}" ]; then
    jarsigner -keystore "$ANDROID_KEYSTORE" -storepass:env ANDROID_KEY_PASSWORD \
      "$name.aab" "$ANDROID_KEY_ALIAS"
  else
    echo "ANDROID_KEYSTORE is not set: the AAB is unsigned, and the APK has a key for trying it out."
    export ANDROID_KEYSTORE="$tools/trial.keystore" ANDROID_KEY_ALIAS=trial ANDROID_KEY_PASSWORD=unprotected
    [ -e "$ANDROID_KEYSTORE" ] || keytool -genkeypair -keyalg RSA -validity 10000 -dname CN=Trial \
      -keystore "$ANDROID_KEYSTORE" -alias trial -storepass:env ANDROID_KEY_PASSWORD
  fi
  "$build_tools/apksigner" sign --v4-signing-enabled false --ks "$ANDROID_KEYSTORE" \
    --ks-key-alias "$ANDROID_KEY_ALIAS" --ks-pass env:ANDROID_KEY_PASSWORD "$name.apk"
  ls "$name".{apk,aab}
}

build_ios() {
  generate_project apple
  # The project lists its files, so it is generated again once this one is among them.
  cp src-tauri/platforms/ios/PrivacyInfo.xcprivacy src-tauri/gen/apple/*_iOS/
  xcodegen generate --spec src-tauri/gen/apple/project.yml
  # The App Store refuses an icon that has an alpha channel, and JPEG has none.
  local icon=src-tauri/gen/apple/Assets.xcassets/AppIcon.appiconset/AppIcon-512@2x.png
  sips -s format jpeg -s formatOptions best "$icon" --out "$target/icon.jpg"
  sips -s format png "$target/icon.jpg" --out "$icon"
  if [ -n "${APPLE_DEVELOPMENT_TEAM:-}" ]; then
    tauri ios build --ci --export-method "${IOS_EXPORT_METHOD:-app-store-connect}"
  else
    echo "APPLE_DEVELOPMENT_TEAM is not set: the IPA is unsigned."
    tauri ios build --ci --no-sign
  fi
  cp src-tauri/gen/apple/build/arm64/*.ipa "$packages/copychess_$version.ipa"
  ls "$packages/copychess_$version.ipa"
}

platform=${1:-}
[[ $platform =~ ^(android|ios)$ ]] || fail "name a platform: android or ios"
"check_$platform"
has rustup || lacks "rustup, which adds Rust's targets: https://rustup.rs"
[ ${#missing[@]} = 0 ] || fail "a build for $platform needs:$(printf '\n  - %s' "${missing[@]}")"

make node_modules/.package-lock.json
mkdir -p "$packages" "$tools"
"build_$platform"
