//! Which runtime is loaded, and what a missing one says.

use crate::machine::{Mock, Outcome, trial, without_real_libraries};
use bindery_hip_sys::*;
use bindery_runtime::called_functions;
use bindery_testkit::Trial;
use std::ptr::{null, null_mut};

pub const fn rocm(major: u32, minor: u32, devices: u32) -> Mock {
    Mock::Rocm {
        soname: major,
        version: major * 10_000_000 + minor * 100_000 + 99_999,
        devices,
    }
}

pub const fn cuda(major: u32, devices: u32) -> Mock {
    Mock::Cuda {
        major,
        devices,
        capabilities: [if devices > 0 { 90 } else { 0 }, 0],
    }
}

/// CUDA on a machine with one or two GPUs of these compute capabilities.
fn gpus(major: u32, all: &[u32]) -> Mock {
    Mock::Cuda {
        major,
        devices: all.len() as u32,
        capabilities: [all[0], all.get(1).copied().unwrap_or(0)],
    }
}

const AMD: (&str, &str) = ("BINDERY_HIP_BACKEND", "amd");
const NVIDIA: (&str, &str) = ("BINDERY_HIP_BACKEND", "nvidia");
const NAMED: (&str, &str) = ("BINDERY_HIP_LIBRARY", "libamdhip64.so.6");

pub fn trials() -> Vec<Trial> {
    let loads = |name, mocks: &[Mock], variables: &[_], expected| {
        trial(name, mocks, variables, move || is_loaded(expected))
    };
    let fails = |name, mocks: &[Mock], variables: &[_], parts| {
        trial(name, mocks, variables, move || is_refused(parts))
    };
    let tried = &[
        "tried libamdhip64.so.7",
        "tried libamdhip64.so.6",
        "ROCM_PATH is not set",
        "tried /opt/rocm/core*/lib/libamdhip64.so.7",
        "CUDA_PATH is not set",
        "tried libcudart.so.13",
        "tried /usr/local/cuda/lib64/libcudart.so.12",
    ];
    let trials = [
        loads("only_rocm_7", &[rocm(7, 1, 1)], &[], "HIP 7.1"),
        loads(
            "an_unknown_minor_and_patch_version",
            &[rocm(6, 42, 1)],
            &[],
            "HIP 6.42",
        ),
        loads(
            "rocm_with_a_device_comes_first",
            &[rocm(6, 4, 1), cuda(13, 1)],
            &[],
            "HIP 6.4",
        ),
        loads(
            "cuda_if_rocm_has_no_device",
            &[rocm(7, 0, 0), cuda(12, 1)],
            &[],
            "CUDA 12.9",
        ),
        loads(
            "rocm_if_neither_has_a_device",
            &[rocm(7, 0, 0), cuda(13, 0)],
            &[],
            "HIP 7.0",
        ),
        loads(
            "cuda_alone_without_a_device",
            &[cuda(13, 0)],
            &[],
            "CUDA 13.0",
        ),
        loads(
            "the_newer_cuda_comes_first",
            &[cuda(12, 1), cuda(13, 1)],
            &[],
            "CUDA 13.0",
        ),
        loads(
            "the_cuda_that_has_a_device",
            &[cuda(12, 1), cuda(13, 0)],
            &[],
            "CUDA 12.9",
        ),
        loads(
            "cuda_beside_hip_5",
            &[rocm(5, 7, 1), cuda(12, 1)],
            &[],
            "CUDA 12.9",
        ),
        loads(
            "amd_on_request",
            &[rocm(7, 0, 0), cuda(13, 1)],
            &[AMD],
            "HIP 7.0",
        ),
        loads(
            "nvidia_on_request",
            &[rocm(6, 4, 1), cuda(13, 0)],
            &[NVIDIA, NAMED],
            "CUDA 13.0",
        ),
        loads(
            "a_named_library_needs_no_device",
            &[rocm(6, 4, 0), cuda(13, 1)],
            &[NAMED],
            "HIP 6.4",
        ),
        fails(
            "hip_5",
            &[rocm(5, 7, 1)],
            &[],
            &["libamdhip64.so.5 is HIP 5.7"],
        ),
        fails(
            "hip_5_by_name",
            &[rocm(5, 2, 1)],
            &[("BINDERY_HIP_LIBRARY", "libamdhip64.so.5")],
            &["HIP 5.2"],
        ),
        loads(
            "rocm_10_is_called_by_its_hip",
            &[rocm(7, 15, 1)],
            &[],
            "HIP 7.15",
        ),
        fails(
            "hip_8",
            &[rocm(8, 0, 1)],
            &[],
            &["libamdhip64.so.8 is HIP 8.0"],
        ),
        loads(
            "cuda_12_for_an_old_gpu",
            &[gpus(12, &[61]), gpus(13, &[61])],
            &[],
            "CUDA 12.9",
        ),
        loads(
            "cuda_12_for_two_old_gpus",
            &[gpus(12, &[50, 72]), gpus(13, &[50, 72])],
            &[],
            "CUDA 12.9",
        ),
        loads(
            "cuda_13_for_two_digit_majors",
            &[gpus(12, &[120]), gpus(13, &[120])],
            &[],
            "CUDA 13.0",
        ),
        loads(
            "cuda_13_from_7_5",
            &[gpus(12, &[75]), gpus(13, &[75])],
            &[],
            "CUDA 13.0",
        ),
        loads(
            "cuda_12_for_an_old_second_gpu",
            &[gpus(12, &[90, 70]), gpus(13, &[90, 70])],
            &[],
            "CUDA 12.9",
        ),
        loads(
            "cuda_13_alone_serves_the_newer_gpu",
            &[gpus(13, &[52, 86])],
            &[],
            "CUDA 13.0",
        ),
        fails(
            "an_old_gpu_needs_cuda_12",
            &[gpus(13, &[70])],
            &[],
            &["capability 7.0; CUDA 12 is needed"],
        ),
        fails(
            "an_idle_rocm_does_not_hide_that",
            &[rocm(7, 0, 0), gpus(13, &[52])],
            &[],
            &["CUDA 12 is needed"],
        ),
        fails(
            "nor_does_a_runtime_that_counts_no_gpu",
            &[Mock::Cuda {
                major: 13,
                devices: 0,
                capabilities: [61, 0],
            }],
            &[],
            &["CUDA 12 is needed"],
        ),
        fails("no_library", &[], &[], tried),
        fails(
            "a_request_does_not_fall_back",
            &[rocm(7, 0, 1)],
            &[NVIDIA],
            &["tried libcudart.so.12"],
        ),
        fails(
            "an_unknown_back_end",
            &[rocm(7, 0, 1)],
            &[("BINDERY_HIP_BACKEND", "intel")],
            &["\"intel\"", "`amd` or `nvidia`"],
        ),
        trial(
            "the_versioned_properties_are_called",
            &[rocm(6, 4, 1)],
            &[],
            versioned_properties,
        ),
        trial(
            "one_symbol_of_rocm_is_missing",
            &[rocm(7, 1, 1)],
            &[],
            || only_free_is_missing("hipFree"),
        ),
        trial("one_symbol_of_cuda_is_missing", &[cuda(13, 1)], &[], || {
            only_free_is_missing("cudaFree")
        }),
        trial(
            "rocm_6_is_spared_a_changed_abi",
            &[rocm(6, 4, 1)],
            &[],
            || memset_node_gives(hipErrorNotSupported),
        ),
        trial("rocm_7_is_not", &[rocm(7, 0, 1)], &[], || {
            memset_node_gives(hipSuccess)
        }),
    ];
    trials.map(without_real_libraries).into()
}

pub fn is_loaded(expected: &str) -> Outcome {
    let loaded = backend()?;
    assert_eq!(loaded.to_string(), expected);
    assert!(called_functions().is_empty(), "probing counts as a call");
    let (mut compiler, mut minor) = (0, 0);
    // SAFETY: each pointer is to one `int`.
    let status = unsafe { hiprtcVersion(&mut compiler, &mut minor) }?;
    assert_eq!(status, HIPRTC_SUCCESS);
    assert_eq!(
        compiler as u32,
        if loaded.vendor == Vendor::Amd {
            9
        } else {
            loaded.major
        }
    );
    assert_eq!(called_functions(), [c"hiprtcVersion"]);
    Ok(())
}

pub fn is_refused(parts: &[&str]) -> Outcome {
    // SAFETY: the pointer is to one `int`.
    let of_a_call = unsafe { hipGetDeviceCount(&mut 0) }.unwrap_err();
    for error in [backend().unwrap_err(), of_a_call] {
        assert!(
            !error.library_found() && parts.iter().all(|part| error.to_string().contains(part)),
            "{error}"
        );
    }
    Ok(())
}

fn versioned_properties() -> Outcome {
    // SAFETY: zeros are valid properties, and the pointer is to them.
    unsafe {
        let mut properties: hipDeviceProp_t = std::mem::zeroed();
        assert_eq!(hipGetDeviceProperties(&mut properties, 0)?, hipSuccess);
        assert_eq!(properties.name[0] as u8, b'6');
    }
    Ok(())
}

fn only_free_is_missing(symbol: &str) -> Outcome {
    // SAFETY: freeing null does nothing.
    let error = unsafe { hipFree(null_mut()) }.unwrap_err();
    assert!(
        error.library_found() && error.to_string().contains(symbol),
        "{error}"
    );
    // SAFETY: the pointer is to one `int`.
    assert_eq!(unsafe { hipGetDeviceCount(&mut 0) }?, hipSuccess);
    assert_eq!(called_functions(), [c"hipGetDeviceCount"]);
    Ok(())
}

fn memset_node_gives(expected: hipError_t) -> Outcome {
    // SAFETY: the mock reads no argument.
    let status =
        unsafe { hipDrvGraphAddMemsetNode(null_mut(), null_mut(), null(), 0, null(), null_mut()) }?;
    assert_eq!(
        (status, called_functions().is_empty()),
        (expected, expected != hipSuccess)
    );
    Ok(())
}
