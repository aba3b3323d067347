//! The `ugolki` program.

fn main() -> std::process::ExitCode {
    ugolki::run_program(std::env::args_os().collect()).into()
}
