#!/usr/bin/env bash
# Builds a bullpen that runs on any Linux with this kind of processor, and prints its path.
# It needs rustup, and musl's C compiler: apt install musl-tools.
set -euo pipefail
cd "$(dirname "$0")/.."

target="$(uname -m)-unknown-linux-musl"
rustup target add "$target" >&2
cargo build --locked --release --target "$target"
echo "${CARGO_TARGET_DIR:-$PWD/target}/$target/release/bullpen"
