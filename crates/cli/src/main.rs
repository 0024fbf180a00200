//! The `bindery` command: a reference site or Rust crates from your own headers.

mod bind;
mod doc;
mod doxyfile;
mod foreign_crate;
mod guard;
mod library;
mod markdown;
mod report;
mod source;

use anyhow::{Result, anyhow, ensure};
use bindery_parse::STACK_BYTES;
use clap::{Parser, Subcommand};
use report::Report;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;

/// Syntax trees are millions of small blocks, on which the system's allocator slows as the heap grows.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(
    version,
    about,
    propagate_version = true,
    after_help = "\
Examples:
  bindery doc include --out site
  bindery doc Doxyfile
  bindery bind /usr/include/zlib.h --out crates --name zlib --library z

Environment:
  LIBCLANG_PATH             the folder of the libclang to use
  BINDGEN_EXTRA_CLANG_ARGS  further arguments for clang

Exit status: 0 on success, 1 on failure, 2 for a wrong command line."
)]
struct Arguments {
    /// Print only warnings and errors
    #[arg(short, long, global = true)]
    quiet: bool,
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Make a searchable reference site from C or C++ headers
    Doc(doc::Options),
    /// Make Rust crates from C headers
    Bind(bind::Options),
}

/// Both jobs ask before they read the headers, which can take long.
fn refuse_file_as_folder(out: &Path) -> Result<()> {
    let shown = out.display();
    ensure!(
        out.is_dir() || !out.exists(),
        "cannot write in {shown}: it is a file"
    );
    ensure!(
        out.exists() || !out.is_symlink(),
        "cannot write in {shown}: it is a link to a folder that does not exist"
    );
    Ok(())
}

/// One thread for each core, or as many as the system allows.
fn thread_pool() -> Result<rayon::ThreadPool> {
    let asked = std::env::var("RAYON_NUM_THREADS").ok();
    let asked = asked.and_then(|count| count.parse().ok());
    let wanted = asked.or(std::thread::available_parallelism().ok());
    let mut count = wanted.map_or(1, NonZero::get);
    count = count.min(guard::most_threads(STACK_BYTES));
    loop {
        // libclang parses on our threads, so their stacks must be deep enough for it.
        let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        match threads.num_threads(count).build() {
            Err(_) if count > 1 => count /= 2,
            built => {
                let stack = STACK_BYTES >> 20;
                return built.map_err(|cause| {
                    anyhow!("cannot start a thread with a stack of {stack} MiB: {cause}")
                });
            }
        }
    }
}

fn run(job: &Job, report: &Report) -> Result<()> {
    thread_pool()?.install(|| match job {
        Job::Doc(options) => doc::run(options, report),
        Job::Bind(options) => bind::run(options, report),
    })
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // SAFETY: no other thread has started.
    unsafe {
        std::env::set_var("LIBCLANG_NOTHREADS", "1");
        // `guard` reports a crash.
        std::env::set_var("LIBCLANG_DISABLE_CRASH_RECOVERY", "1");
    }
    let report = Report::new(arguments.quiet);
    // bindgen panics on a declaration that it cannot model.
    panic::set_hook(Box::new(|info| {
        let (cause, place) = (info.payload_as_str().unwrap_or_default(), info.location());
        let place = place.map(|place| format!(" ({}:{})", place.file(), place.line()));
        report::line(&format!(
            "error: Bindery cannot handle these headers: {cause}{}",
            place.unwrap_or_default()
        ));
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| run(&arguments.job, &report))) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => report.error(&error),
        Err(_) => {}
    }
    ExitCode::FAILURE
}
