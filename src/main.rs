//! The `bullpen` command.

/// With mimalloc, stored moves run a fifth faster than with the system's allocator. The static
/// build gains more, because its own allocator is slower still.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    bullpen::cli::main()
}
