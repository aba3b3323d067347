//! The `ugolki` program.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    let binary = env::current_exe().unwrap_or_default();
    ugolki::run_program(env::args_os().collect(), &binary).into()
}
