#!/usr/bin/env bash
# Gradescope runs this once, to build the image: it installs Java, Rust and ladders.
set -euo pipefail

apt-get update
apt-get install -y build-essential curl default-jdk-headless
curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
"$HOME/.cargo/bin/cargo" install --locked --root /usr/local --path /autograder/source/ladders
