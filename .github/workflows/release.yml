# A tag such as v1.2.3 builds every platform into a draft release. docs/contributing/publishing.md lists the secrets.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: |
          source scripts/common.sh
          [ "$GITHUB_REF_NAME" = "v$version" ] || fail "Cargo.toml has version $version"
      - run: make test

  linux:
    runs-on: ubuntu-24.04
    container:
      # The oldest that has WebKitGTK 4.1, as the package needs the libraries that it was built with.
      image: ubuntu:22.04
      # The package is tried in namespaces of its own.
      options: --privileged
    steps:
      - name: Install what a runner would have
        run: |
          apt-get update -q
          DEBIAN_FRONTEND=noninteractive apt-get install -qy ca-certificates curl git make
          curl --proto '=https' --tlsv1.2 -fsS https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: make check-package
        env:
          COPYCHESS_MAINTAINER: ${{ vars.COPYCHESS_MAINTAINER }}
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/packages
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: npm run build && cargo build --release --workspace --locked --exclude copychess-tools --exclude copychess-mock-sites
      - name: Bundle, signed if there is a certificate
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $windows = @{}
          if ($env:CERTIFICATE) {
            $file = "$env:RUNNER_TEMP/certificate.pfx"
            [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
            $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
            $certificate = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password
            $windows = @{
              certificateThumbprint = $certificate.Thumbprint
              digestAlgorithm = 'sha256'
              timestampUrl = 'http://timestamp.digicert.com'
            }
          }
          @{ bundle = @{ windows = $windows } } | ConvertTo-Json -Depth 3 > signing.json
          npx tauri bundle --ci --config signing.json
      - name: Collect
        run: |
          mkdir target/packages
          cp target/release/bundle/nsis/*.exe target/packages
          node scripts/licences.js >licences.txt
          7z a target/packages/copychess-cli-windows.zip ./target/release/copychess.exe licences.txt
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: target/packages
          if-no-files-found: error

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    env:
      SIGNED: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: make release
      - name: Bundle, sign and notarise
        if: env.SIGNED == 'true'
        env:
          APPLE_CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          APPLE_CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          # A missing secret is an empty variable, and the bundler notarises if they are set at all.
          if [ -z "$APPLE_ID" ] || [ -z "$APPLE_PASSWORD" ] || [ -z "$APPLE_TEAM_ID" ]; then
            unset APPLE_ID APPLE_PASSWORD APPLE_TEAM_ID
          fi
          npx tauri bundle --ci
      - name: Bundle with an ad-hoc signature
        if: env.SIGNED != 'true'
        env:
          APPLE_SIGNING_IDENTITY: '-'
        run: npx tauri bundle --ci
      - name: Collect
        run: |
          mkdir target/packages
          cp target/release/bundle/dmg/*.dmg target/packages
          node scripts/licences.js >target/release/licences.txt
          tar -czf "target/packages/copychess-cli-macos-$(uname -m).tar.gz" -C target/release copychess licences.txt
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/packages
          if-no-files-found: error

  android:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - name: Build, signed if there is a key
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
          ANDROID_KEY_ALIAS: ${{ secrets.ANDROID_KEY_ALIAS }}
          ANDROID_KEY_PASSWORD: ${{ secrets.ANDROID_KEY_PASSWORD }}
        run: |
          if [ -n "$KEYSTORE" ]; then
            export ANDROID_KEYSTORE="$RUNNER_TEMP/upload.keystore"
            base64 -d <<<"$KEYSTORE" >"$ANDROID_KEYSTORE"
          fi
          NDK_HOME="$ANDROID_NDK_LATEST_HOME" make android
      - uses: actions/upload-artifact@v4
        with:
          name: android
          path: target/packages
          if-no-files-found: error

  ios:
    runs-on: macos-26
    env:
      SIGNED: ${{ secrets.IOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: brew install xcodegen
      - name: Build and sign
        if: env.SIGNED == 'true'
        env:
          APPLE_DEVELOPMENT_TEAM: ${{ secrets.APPLE_TEAM_ID }}
          IOS_CERTIFICATE: ${{ secrets.IOS_CERTIFICATE }}
          IOS_CERTIFICATE_PASSWORD: ${{ secrets.IOS_CERTIFICATE_PASSWORD }}
          IOS_MOBILE_PROVISION: ${{ secrets.IOS_MOBILE_PROVISION }}
        run: make ios
      - name: Build unsigned
        if: env.SIGNED != 'true'
        run: make ios
      - uses: actions/upload-artifact@v4
        with:
          name: ios
          path: target/packages
          if-no-files-found: error

  release:
    # With the installers of whichever platforms were built.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.test.result == 'success' }}
    needs: [test, linux, windows, macos, android, ios]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum -- * >"$RUNNER_TEMP/SHA256SUMS"
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes \
            ./* "$RUNNER_TEMP/SHA256SUMS"
