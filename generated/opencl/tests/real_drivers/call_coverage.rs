//! Compares what the tests have called with what `coverage.tsv` calls wrapped.

use bindery_opencl::Device;
use bindery_testkit::Failed;
use std::collections::BTreeSet;

/// A part of a function's name, and the extension that such a function belongs to.
const OPTIONAL: [(&str, &str); 8] = [
    ("GLsync", "cl_khr_gl_event"),
    ("GLTextureFormats", "cl_intel_sharing_format_query_gl"),
    ("GL", "cl_khr_gl_sharing"),
    ("Semaphore", "cl_khr_semaphore"),
    ("ExternalMem", "cl_khr_external_memory"),
    ("Terminate", "cl_khr_terminate_context"),
    ("ImageRequirements", "cl_ext_image_requirements_info"),
    ("QueueWithPropertiesKHR", "cl_khr_create_command_queue"),
];

pub fn all_that_is_supported_was_called() -> Result<(), Failed> {
    let called = bindery_runtime::called_functions();
    let called: BTreeSet<_> = called
        .iter()
        .map(|it| it.to_str())
        .collect::<Result<_, _>>()?;
    let rows = include_str!("../../coverage.tsv").lines().skip(1);
    let wrapped = rows.filter_map(|row| row.split_once('\t').filter(|it| !it.1.starts_with("raw")));
    let (run, left): (Vec<_>, Vec<_>) = wrapped.map(|it| it.0).partition(|it| called.contains(it));
    println!(
        "{} wrapped functions were called, and {} were not",
        run.len(),
        left.len()
    );

    let devices = Device::all()?;
    let is_supported = |function: &&str| {
        let extension = OPTIONAL.iter().find(|(part, _)| function.contains(part));
        extension.is_none_or(|(_, name)| devices.iter().any(|it| it.has_extension(name)))
    };
    assert_eq!(
        left.into_iter().filter(is_supported).collect::<Vec<_>>(),
        [""; 0]
    );
    Ok(())
}
