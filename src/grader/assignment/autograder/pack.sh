#!/bin/sh
# Makes autograder.zip beside this file, for you to upload to Gradescope. Run it again after you
# change the marks or the tests. It needs the `zip` command.
set -eu

if [ $# -ne 1 ] || [ ! -f "$1/src/game/mod.rs" ]; then
    echo "usage: sh $0 FOLDER, where FOLDER holds the source code of ladders" >&2
    exit 2
fi
here=$(CDPATH= cd -- "$(dirname -- "$0")" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir "$stage/ladders" "$stage/students"
for part in Cargo.toml Cargo.lock README.md src scenarios; do
    cp -R -- "$1/$part" "$stage/ladders"
done
cp -R "$here/setup.sh" "$here/run_autograder" "$here/../assignment.yaml" "$here/../hidden" "$stage"
cp -R "$here/../students/tests" "$stage/students"
chmod +x "$stage/setup.sh" "$stage/run_autograder"

rm -f "$here/autograder.zip"
(cd "$stage" && zip -qr "$here/autograder.zip" .)
echo "Wrote $here/autograder.zip"
