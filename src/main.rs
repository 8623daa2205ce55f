//! The `ladders` command. All of its work is in the library.

use std::process::ExitCode;

fn main() -> ExitCode {
    snakes_and_ladders::run()
}
