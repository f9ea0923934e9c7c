//! The `canonry` command.

/// Parsing makes very many small allocations, on every thread at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // By default freed memory is held for a second, which is most of a run and a fifth of its peak.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 50);
    // In KiB. A table this large is seldom needed again, unlike the buffers for one file.
    mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_immediate_size, 576);
    canonry::cli::main()
}
