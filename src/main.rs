//! The `canonry` command.

/// Parsing makes very many small allocations, on every thread at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // By default freed pages are held for a second, which is most of a run and a fifth of its peak.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 1);
    canonry::cli::main()
}
