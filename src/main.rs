//! The `bullpen` command.

/// Stored moves run a fifth faster with it, and the static build's own allocator is slower still.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    bullpen::cli::main()
}
