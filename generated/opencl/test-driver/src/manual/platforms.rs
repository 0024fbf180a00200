//! The two platforms and their devices.

use super::{Answers, Driver, reply_list};
use bindery_driverkit::{Call, Handle, Outcome};
use bindery_opencl_sys::*;

const COMPUTE_UNITS: usize = 4;
const EXTENSIONS: &str = "cl_ext_image_requirements_info cl_intel_sharing_format_query \
    cl_intel_sharing_format_query_gl cl_intel_unified_shared_memory cl_khr_command_buffer \
    cl_khr_create_command_queue cl_khr_external_memory cl_khr_external_semaphore \
    cl_khr_external_semaphore_sync_fd cl_khr_gl_event cl_khr_gl_sharing cl_khr_il_program \
    cl_khr_image2d_from_buffer \
    cl_khr_mipmap_image cl_khr_priority_hints cl_khr_semaphore cl_khr_subgroups \
    cl_khr_suggested_local_work_size cl_khr_terminate_context cl_khr_throttle_hints";

pub(super) fn install(driver: &mut Driver) {
    let full = add_platform(driver, "Full", "OpenCL 3.0 test", EXTENSIONS);
    driver.set(full, CL_PLATFORM_HOST_TIMER_RESOLUTION, 1_u64);
    for kind in [CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU] {
        let device = add_device(driver, full, kind);
        driver.set(device, CL_DEVICE_IMAGE_SUPPORT, CL_TRUE);
        driver.set(device, CL_DEVICE_PIPE_SUPPORT, CL_TRUE);
        let svm = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
        driver.set(device, CL_DEVICE_SVM_CAPABILITIES, svm);
        driver.set(device, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, 1_u32 << 16);
        driver.set(device, CL_DEVICE_MAX_NUM_SUB_GROUPS, 8_u32);
        driver.set_text(device, CL_DEVICE_IL_VERSION, "SPIR-V_1.2");
        driver.set_text(device, CL_DEVICE_BUILT_IN_KERNELS, "blur;scan;sort");
    }
    set_command_buffer_revision(driver, [0, 9, 7]);

    let bare = add_platform(driver, "Bare", "OpenCL 1.2 test", "");
    add_device(driver, bare, CL_DEVICE_TYPE_CPU);
}

fn add_platform(driver: &mut Driver, name: &str, version: &str, extensions: &str) -> Handle {
    let platform = driver.ledger.create_permanent("cl_platform_id", &[]);
    driver.set_text(platform, CL_PLATFORM_NAME, name);
    driver.set_text(platform, CL_PLATFORM_VERSION, version);
    driver.set_text(platform, CL_PLATFORM_EXTENSIONS, extensions);
    driver.api.platforms.push(platform);
    platform
}

fn add_device(driver: &mut Driver, platform: Handle, kind: cl_device_type) -> Handle {
    let device = driver.ledger.create_permanent("cl_device_id", &[platform]);
    for (key, inherited) in [
        (CL_DEVICE_VERSION, CL_PLATFORM_VERSION),
        (CL_DEVICE_EXTENSIONS, CL_PLATFORM_EXTENSIONS),
    ] {
        let answer = driver.answer(platform, inherited).to_vec();
        driver.set_list(device, key, &answer);
    }
    let name = format!("Device {}", driver.api.devices.len());
    driver.set_text(device, CL_DEVICE_NAME, &name);
    driver.set(device, CL_DEVICE_PLATFORM, platform);
    driver.set(device, CL_DEVICE_PARENT_DEVICE, 0_usize);
    driver.set(device, CL_DEVICE_TYPE, kind);
    driver.set(device, CL_DEVICE_IMAGE_SUPPORT, CL_FALSE);
    driver.set(device, CL_DEVICE_ADDRESS_BITS, usize::BITS);
    driver.set(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, 128_u32);
    driver.set(device, CL_DEVICE_MAX_COMPUTE_UNITS, COMPUTE_UNITS as u32);
    driver.api.devices.push(device);
    device
}

/// Sets the revision of `cl_khr_command_buffer` that the full platform's devices report.
pub fn set_command_buffer_revision(driver: &mut Driver, [major, minor, patch]: [u32; 3]) {
    let mut list = Vec::new();
    for name in EXTENSIONS.split(' ') {
        let version = match name {
            "cl_khr_command_buffer" => major << 22 | minor << 12 | patch,
            _ => 1 << 22,
        };
        let end = list.len() + size_of::<cl_name_version>();
        list.extend(version.to_ne_bytes().into_iter().chain(name.bytes()));
        list.resize(end, 0);
    }
    for device in devices_of(driver, driver.api.platforms[0], CL_DEVICE_TYPE_ALL as usize) {
        driver.set_list(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, &list);
    }
}

pub(super) fn devices_of(driver: &Driver, platform: Handle, kinds: usize) -> Vec<Handle> {
    let mut devices = driver.api.devices.clone();
    devices.retain(|device| driver.number(*device, CL_DEVICE_PLATFORM) == platform);
    match kinds as cl_device_type {
        CL_DEVICE_TYPE_DEFAULT => devices.truncate(1),
        _ => devices.retain(|device| driver.number(*device, CL_DEVICE_TYPE) & kinds != 0),
    }
    devices
}

pub(crate) unsafe fn clGetPlatformIDs(driver: &mut Driver, call: &mut Call) -> Outcome {
    let names = ["num_entries", "platforms", "num_platforms"];
    match driver.api.platforms.as_slice() {
        // As some loaders do, this leaves the count as it was.
        [] => Err(CL_PLATFORM_NOT_FOUND_KHR),
        // SAFETY: a handle is a word.
        platforms => unsafe { reply_list(call, names, platforms) },
    }
}

pub(crate) unsafe fn clGetDeviceIDs(driver: &mut Driver, call: &mut Call) -> Outcome {
    if driver.api.stale.contains(&call.subject()) {
        return Err(CL_OUT_OF_HOST_MEMORY);
    }
    match devices_of(driver, call.subject(), call.get("device_type")).as_slice() {
        [] => Err(CL_DEVICE_NOT_FOUND),
        // SAFETY: a handle is a word.
        devices => unsafe { reply_list(call, ["num_entries", "devices", "num_devices"], devices) },
    }
}

pub(crate) unsafe fn clCreateSubDevices(driver: &mut Driver, call: &mut Call) -> Outcome {
    let (parent, properties) = (call.subject(), call.list("properties"));
    let mut units = match properties[0] as cl_device_partition_property {
        CL_DEVICE_PARTITION_EQUALLY => vec![properties[1]; COMPUTE_UNITS / properties[1]],
        CL_DEVICE_PARTITION_BY_COUNTS => properties[1..].into(),
        _ => vec![COMPUTE_UNITS / 2; 2],
    };
    units.retain(|count| *count > 0);
    let mut devices = vec![0; units.len()];
    if call.get("out_devices") != 0 {
        for (device, units) in devices.iter_mut().zip(units) {
            *device = driver.ledger.create("cl_device_id", &[parent]);
            driver.ledger[*device].answers = driver.ledger[parent].answers.clone();
            driver.set(*device, CL_DEVICE_PARENT_DEVICE, parent);
            driver.set(*device, CL_DEVICE_MAX_COMPUTE_UNITS, units as u32);
        }
    }
    let names = ["num_devices", "out_devices", "num_devices_ret"];
    // SAFETY: a handle is a word.
    unsafe { reply_list(call, names, &devices) }
}

pub(crate) unsafe fn clGetHostTimer(_: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    unsafe { call.put("host_timestamp", 2000_u64) };
    Ok(0)
}

pub(crate) unsafe fn clGetDeviceAndHostTimer(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    unsafe {
        call.put("device_timestamp", 1000_u64);
        clGetHostTimer(driver, call)
    }
}

pub(crate) fn clGetExtensionFunctionAddressForPlatform(
    driver: &mut Driver,
    call: &mut Call,
) -> Outcome {
    let name = call.text("func_name");
    let has_it = driver.api.platforms[0] == call.subject() && !driver.api.hidden.contains(&name);
    let address = crate::auto::look_up(&name).filter(|_| has_it);
    Ok(address.map_or(0, |address| address.expose_provenance()))
}
