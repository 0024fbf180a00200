//! The examples check their own results. They are built into a folder beside this test's.

use bindery_testkit::Failed;
use std::process::Command;

const EXAMPLES: [&str; 5] = [
    "hip_devices",
    "hip_saxpy",
    "texture_filter",
    "streams",
    "graph_replay",
];

pub fn run_all() -> Result<(), Failed> {
    let built = std::env::current_exe()?.with_file_name("../examples");
    for example in EXAMPLES {
        let output = Command::new(built.join(example)).output();
        let output = output.map_err(|error| format!("{example}: {error}"))?;
        assert!(
            output.status.success() && !output.stdout.is_empty(),
            "{example}: {output:?}"
        );
        print!("{example}: {}", String::from_utf8_lossy(&output.stdout));
    }
    Ok(())
}
