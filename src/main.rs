//! The `canonry` command.

/// Parsing makes very many small allocations, on every thread at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    canonry::cli::main()
}
