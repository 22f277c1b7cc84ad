#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

# Toolchains that are newer than the system's go here. Only run_autograder has them on its PATH, so
# Gradescope's own scripts keep the Python that they were installed for.
newer=/usr/local/lib/bullpen
downloads=$(mktemp -d)
trap 'rm -rf "$downloads"' EXIT
mkdir -p "$newer/bin"

add_packages() {
  apt-get install -y --no-install-recommends "$@"
}

apt-get update
add_packages libfaketime util-linux
