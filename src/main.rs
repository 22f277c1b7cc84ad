//! The `bullpen` command.

/// A reply is a few small allocations, and the static build's own allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    bullpen::cli::main()
}
