//! The `bullpen` command.

fn main() -> std::process::ExitCode {
    bullpen::cli::main()
}
