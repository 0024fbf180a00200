//! Compares what the tests have called with what `coverage.tsv` calls wrapped.
//!
//! The loader notes each function at its first call. Every wrapped function must be among those,
//! unless it is listed here and no device has its extension. The list is made for the pinned
//! drivers, so the check fails on a machine whose only driver has fewer features.

use bindery_opencl::Device;
use bindery_testkit::Failed;
use std::collections::BTreeSet;

/// The functions that may stay uncalled, by the extension that they need.
const OPTIONAL: [(&str, &[&str]); 10] = [
    (
        "cl_ext_image_requirements_info",
        &["clGetImageRequirementsInfoEXT"],
    ),
    (
        "cl_intel_sharing_format_query_gl",
        &["clGetSupportedGLTextureFormatsINTEL"],
    ),
    (
        "cl_khr_create_command_queue",
        &["clCreateCommandQueueWithPropertiesKHR"],
    ),
    (
        "cl_khr_external_memory",
        &[
            "clEnqueueAcquireExternalMemObjectsKHR",
            "clEnqueueReleaseExternalMemObjectsKHR",
        ],
    ),
    (
        "cl_khr_external_semaphore",
        &["clGetSemaphoreHandleForTypeKHR"],
    ),
    (
        "cl_khr_external_semaphore_sync_fd",
        &["clReImportSemaphoreSyncFdKHR"],
    ),
    ("cl_khr_gl_event", &["clCreateEventFromGLsyncKHR"]),
    (
        "cl_khr_gl_sharing",
        &[
            "clCreateFromGLBuffer",
            "clCreateFromGLRenderbuffer",
            "clCreateFromGLTexture",
            "clCreateFromGLTexture2D",
            "clCreateFromGLTexture3D",
            "clEnqueueAcquireGLObjects",
            "clEnqueueReleaseGLObjects",
            "clGetGLContextInfoKHR",
            "clGetGLObjectInfo",
            "clGetGLTextureInfo",
        ],
    ),
    (
        "cl_khr_semaphore",
        &[
            "clCreateSemaphoreWithPropertiesKHR",
            "clEnqueueSignalSemaphoresKHR",
            "clEnqueueWaitSemaphoresKHR",
            "clGetSemaphoreInfoKHR",
            "clReleaseSemaphoreKHR",
            "clRetainSemaphoreKHR",
        ],
    ),
    ("cl_khr_terminate_context", &["clTerminateContextKHR"]),
];

pub fn all_that_is_supported_was_called() -> Result<(), Failed> {
    let called = bindery_runtime::called_functions().into_iter();
    let called: BTreeSet<_> = called.map(|name| name.to_str()).collect::<Result<_, _>>()?;
    let wrapped = bindery_testkit::wrapped_functions(include_str!("../../coverage.tsv"));
    let mut uncalled = &wrapped - &called;
    println!(
        "{} wrapped functions were called, and {} were not",
        wrapped.len() - uncalled.len(),
        uncalled.len()
    );

    let devices = Device::all()?;
    for (extension, functions) in OPTIONAL {
        let is_supported = devices.iter().any(|device| device.has_extension(extension));
        for function in functions {
            assert!(wrapped.contains(function), "{function} is not wrapped");
            if !is_supported {
                uncalled.remove(function);
            }
        }
    }
    assert!(uncalled.is_empty(), "no test calls {uncalled:?}");
    Ok(())
}
