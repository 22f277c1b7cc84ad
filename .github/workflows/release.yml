# Builds a binary and a wheel for each system, and attaches them to a draft release of the tag.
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
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, name: bullpen-linux-x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, name: bullpen-linux-arm64 }
          - { os: macos-latest, target: aarch64-apple-darwin, name: bullpen-macos-arm64 }
          - { os: macos-15-intel, target: x86_64-apple-darwin, name: bullpen-macos-x86_64 }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: bullpen-windows-x86_64.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: ${{ matrix.name }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable && rustup target add "$TARGET"
      - run: pip install maturin==1.17.3
      # A Linux binary is static, so its wheel is marked for both glibc and musl systems.
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y musl-tools
          maturin build --release --target "$TARGET" --out dist --compatibility manylinux2014 musllinux_1_1
      - if: runner.os != 'Linux'
        run: maturin build --release --target "$TARGET" --out dist
      - name: Install the wheel, and run what it holds
        run: |
          pip install --no-index dist/*.whl
          bullpen --version
      - name: Take the binary out of the wheel
        run: |
          python -m zipfile --extract dist/*.whl unpacked
          cp unpacked/*.data/scripts/bullpen* "dist/$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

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
