# Builds everything that a game ships, tests it on Windows and macOS, and for a tag drafts a release of it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 240
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
      - run: tools/dev test
      - run: tools/dev web
      - run: tools/dev godot
      - run: tools/dev package
      - run: tools/dev portable test
      - run: tools/dev linux-arm test
      - run: for port in windows windows-arm macos; do tools/dev "$port" suites; done
      - name: Gather the files
        run: |
          mkdir build/release
          cp build/waymark[-_]*.{zip,tar.gz,deb} build/com.waymark.*.tgz build/web/*.tgz build/godot/waymark-*.zip build/release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release
      - uses: actions/upload-artifact@v4
        with:
          name: suites
          path: build/suites-*.tar.gz

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2025, port: windows, folder: build-windows, godot: win64.exe }
          - { runner: windows-11-arm, port: windows-arm, folder: build-windows-arm, godot: windows_arm64.exe }
          - { runner: macos-15, port: macos, folder: build-macos-arm64, godot: macos.universal }
          - { runner: macos-15-intel, port: macos, folder: build-macos-x86_64, godot: macos.universal }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: build
      - name: The test suites
        run: tests/ports/run-suites build/suites/suites-${{ matrix.port }}.tar.gz ${{ matrix.folder }}
      - name: The addon in Godot
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download 4.6.3-stable --repo godotengine/godot --pattern '*-stable_${{ matrix.godot }}.zip' --output build/godot.zip
          unzip -q build/godot.zip -d build/godot
          godot=$(find build/godot -name '*_console.exe' -o -path '*/MacOS/Godot')
          tests/ports/try-addon "$godot" build/release/waymark-godot-*.zip

  publish:
    needs: test
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
