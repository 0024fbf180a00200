//! Launches and graphs, on the mock of CUDA. It only compares the handles that it is given.

use crate::machine::{Outcome, Test, at, take_log, tests};
use bindery_hip_sys::*;
use bindery_runtime::called_functions;
use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub const TESTS: &[Test] = tests![
    a_new_thread_gets_a_context_once,
    a_launch_translates_extra_and_allocates_nothing,
    a_launch_with_attributes_may_be_cooperative,
    a_modules_function_goes_to_the_driver,
    a_kernel_node_goes_both_ways,
    other_nodes_are_converted,
    a_failure_says_which_node,
];

struct Counting;
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn extra() -> [*mut c_void; 5] {
    [
        HIP_LAUNCH_PARAM_BUFFER_POINTER,
        at(0xb),
        HIP_LAUNCH_PARAM_BUFFER_SIZE,
        at(0x5),
        HIP_LAUNCH_PARAM_END,
    ]
}

fn launch(extra: Option<&mut [*mut c_void; 5]>) -> hipError_t {
    let extra = extra.map_or(null_mut(), |list| list.as_mut_ptr());
    // SAFETY: the list is null or whole.
    unsafe {
        hipModuleLaunchKernel(
            at(0xf),
            1,
            2,
            3,
            4,
            5,
            6,
            7,
            hipStreamPerThread,
            null_mut(),
            extra,
        )
    }
    .unwrap()
}

fn a_new_thread_gets_a_context_once() -> Outcome {
    // SAFETY: it takes a number.
    let status = unsafe { hipSetDevice(1) }?;
    assert_eq!((status, launch(None)), (hipSuccess, hipSuccess));
    let elsewhere = std::thread::spawn(|| [launch(None), launch(None)]);
    assert_eq!(elsewhere.join().unwrap(), [hipSuccess; 2]);
    assert_eq!(take_log(), "device 1;device 0;");
    assert_eq!(
        called_functions(),
        [c"hipSetDevice", c"hipModuleLaunchKernel"]
    );
    Ok(())
}

fn a_launch_translates_extra_and_allocates_nothing() -> Outcome {
    assert_eq!(launch(None), hipSuccess);
    let (before, mut list) = (ALLOCATIONS.load(Relaxed), extra());
    assert_eq!([launch(None), launch(Some(&mut list))], [hipSuccess; 2]);
    assert_eq!((ALLOCATIONS.load(Relaxed), list), (before, extra()));
    list[2] = at(9);
    assert_eq!(launch(Some(&mut list)), hipErrorNotSupported);
    Ok(())
}

fn a_launch_with_attributes_may_be_cooperative() -> Outcome {
    for (id, value, expected, log) in [
        (hipLaunchAttributeCooperative, 0, hipSuccess, "device 0;"),
        (hipLaunchAttributeCooperative, 1, hipSuccess, "together;"),
        (hipLaunchAttributePriority, 1, hipErrorNotSupported, ""),
    ] {
        // SAFETY: zeros are a valid attribute, and the list has one.
        let status = unsafe {
            let mut attribute = hipLaunchAttribute { id, ..zeroed() };
            attribute.__bindgen_anon_1.value.cooperative = value;
            let config = HIP_LAUNCH_CONFIG {
                gridDimX: 1,
                gridDimY: 2,
                gridDimZ: 3,
                blockDimX: 4,
                blockDimY: 5,
                blockDimZ: 6,
                sharedMemBytes: 7,
                hStream: hipStreamPerThread,
                attrs: &mut attribute,
                numAttrs: 1,
            };
            hipDrvLaunchKernelEx(&config, at(0xf), null_mut(), null_mut())?
        };
        assert_eq!((status, take_log().as_str()), (expected, log));
    }
    Ok(())
}

fn a_modules_function_goes_to_the_driver() -> Outcome {
    let (mut grid, mut block, mut values) = (0, 0, [null_mut(); 2]);
    // SAFETY: both lists have two entries, and each other pointer is to one value.
    unsafe {
        let mut load = |mut options: [_; 2]| {
            hipModuleLoadDataEx(
                &mut null_mut(),
                at(1),
                2,
                options.as_mut_ptr(),
                values.as_mut_ptr(),
            )
        };
        assert_eq!(
            load([hipJitOptionMaxRegisters, hipJitOptionMinCTAPerSM])?,
            hipSuccess
        );
        assert_eq!(
            load([hipJitOptionMaxRegisters, hipJitOptionIRtoISAOptExt])?,
            hipErrorNotSupported
        );
        assert_eq!(
            hipFuncSetAttribute(at(0xf), hipFuncAttributeMaxDynamicSharedMemorySize, 65536)?,
            hipSuccess
        );
        assert_eq!(
            hipModuleOccupancyMaxPotentialBlockSize(&mut grid, &mut block, at(0xf), 48, 512)?,
            hipSuccess
        );
    }
    assert_eq!((grid, block), (264, 512));
    Ok(())
}

fn a_kernel_node_goes_both_ways() -> Outcome {
    let (mut node, mut list) = (null_mut(), extra());
    let kernel = hipKernelNodeParams {
        func: at(0xf),
        gridDim: dim3 { x: 1, y: 2, z: 3 },
        blockDim: dim3 { x: 4, y: 5, z: 6 },
        sharedMemBytes: 7,
        kernelParams: null_mut(),
        extra: list.as_mut_ptr(),
    };
    // SAFETY: zeros are valid parameters, and the union's member is the one that its type names.
    unsafe {
        let (mut any, mut read): (hipGraphNodeParams, hipKernelNodeParams) = zeroed();
        assert_eq!(
            hipGraphAddKernelNode(&mut node, at(9), null(), 0, &kernel)?,
            hipSuccess
        );
        assert_eq!(
            hipGraphKernelNodeGetParams(node, &mut read)?,
            hipErrorNotSupported
        );
        any.type_ = hipGraphNodeTypeKernel;
        any.__bindgen_anon_1.kernel = hipKernelNodeParams {
            kernelParams: at(0xa),
            extra: null_mut(),
            ..kernel
        };
        assert_eq!(
            hipGraphAddNode(&mut node, at(9), null(), 0, &mut any)?,
            hipSuccess
        );
        assert_eq!(hipGraphKernelNodeGetParams(node, &mut read)?, hipSuccess);
        assert_eq!(
            format!("{read:?}"),
            format!("{:?}", any.__bindgen_anon_1.kernel)
        );
    }
    Ok(())
}

fn other_nodes_are_converted() -> Outcome {
    let fill = hipMemsetParams {
        dst: at(0xd),
        pitch: 512,
        value: 9,
        elementSize: 4,
        width: 16,
        height: 2,
    };
    let mut kind = hipGraphNodeTypeEmpty;
    // SAFETY: zeros are a valid copy, and each pointer is to one value.
    unsafe {
        assert_eq!(
            hipDrvGraphAddMemsetNode(&mut null_mut(), at(9), null(), 0, &fill, null_mut())?,
            hipSuccess
        );
        assert_eq!(
            (hipGraphNodeGetType(at(0), &mut kind)?, kind),
            (hipSuccess, hipGraphNodeTypeBatchMemOp)
        );
        assert_eq!(hipGraphNodeGetType(at(1), &mut kind)?, hipErrorNotSupported);
        assert_eq!(
            hipGraphAddDependencies(at(9), &at(1), &at(2), 1)?,
            hipSuccess
        );
        assert_eq!(hipGraphKernelNodeCopyAttributes(at(1), at(2))?, hipSuccess);
        // HIP's pointer to this input is not `const`.
        let mut copy = hipMemcpy3DParms {
            kind: hipMemcpyDeviceToHost,
            ..zeroed()
        };
        copy.extent.depth = 3;
        assert_eq!(
            hipGraphExecMemcpyNodeSetParams(null_mut(), null_mut(), &mut copy)?,
            hipSuccess
        );
    }
    assert_eq!(take_log(), "device 0;from 0x1 to 0x2;");
    Ok(())
}

fn a_failure_says_which_node() -> Outcome {
    let (mut node, mut result) = (null_mut(), hipGraphExecUpdateSuccess);
    // SAFETY: zeros are valid parameters, and each pointer is to one value.
    unsafe {
        assert_eq!(
            hipGraphExecUpdate(null_mut(), at(9), &mut node, &mut result)?,
            hipErrorGraphExecUpdateFailure
        );
        assert_eq!(
            (node, result),
            (at(2), hipGraphExecUpdateErrorTopologyChanged)
        );
        let mut params = hipGraphInstantiateParams {
            flags: hipGraphInstantiateFlagUpload.0.into(),
            uploadStream: at(5),
            ..zeroed()
        };
        assert_eq!(
            hipGraphInstantiateWithParams(&mut null_mut(), at(9), &mut params)?,
            hipError_t(800)
        );
        assert_eq!(
            (params.errNode_out, params.result_out),
            (at(2), hipGraphInstantiateInvalidStructure)
        );
    }
    Ok(())
}
