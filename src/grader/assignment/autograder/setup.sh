#!/usr/bin/env bash
# Gradescope runs this once, to build the image. It installs every language, and ladders.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

apt-get update
apt-get install -y build-essential ca-certificates curl nodejs python3
# The default JDK of Ubuntu 22.04 is Java 11, which is too old for many students' code.
apt-get install -y openjdk-21-jdk-headless || apt-get install -y openjdk-17-jdk-headless

# Rust goes outside root's home, since students' programs are built as another user.
export RUSTUP_HOME=/opt/rust CARGO_HOME=/opt/rust
curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path

# ladders can play the game, so it stays with the tests, where no student's program can run it.
/opt/rust/bin/cargo install --locked --root /autograder/source --path /autograder/source/ladders
rm -rf /autograder/source/ladders/target
