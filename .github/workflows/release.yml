# Builds a binary for each system, and attaches them to a draft release of the tag.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, name: bullpen-linux-x86_64 }
          - { os: macos-latest, name: bullpen-macos-arm64 }
          - { os: windows-latest, name: bullpen-windows-x86_64.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: ${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y musl-tools
          cp "$(scripts/build_static.sh)" "$NAME"
      - if: runner.os != 'Linux'
        run: |
          cargo build --locked --release
          cp "target/release/bullpen${{ runner.os == 'Windows' && '.exe' || '' }}" "$NAME"
      - run: '"./$NAME" --version'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.name }}

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes bullpen-*
        env:
          GH_TOKEN: ${{ github.token }}
