#!/usr/bin/env bash
# Builds a bullpen that runs on any x86-64 Linux, and prints its path.
# It needs rustup, and musl's C compiler: apt install musl-tools.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-unknown-linux-musl
rustup target add "$target" >&2
cargo build --locked --release --target "$target"
echo "${CARGO_TARGET_DIR:-$PWD/target}/$target/release/bullpen"
