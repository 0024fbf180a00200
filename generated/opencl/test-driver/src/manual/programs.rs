//! Programs, which are nothing but their source.

use super::{Answers, Driver, kernels};
use bindery_driverkit::{Call, Handle, Outcome, defaults};
use bindery_opencl_sys::*;
use std::ffi::CStr;
use std::ptr::with_exposed_provenance_mut as at;

fn create(driver: &mut Driver, call: &Call, source: String) -> Handle {
    let context = call.subject();
    let mut devices = call.list("device_list");
    if devices.is_empty() {
        devices = driver.words(context, CL_CONTEXT_DEVICES);
    }
    let program = driver.ledger.create("cl_program", &[context]);
    driver.set(program, CL_PROGRAM_CONTEXT, context);
    driver.set(program, CL_PROGRAM_NUM_DEVICES, devices.len() as u32);
    driver.set_list(program, CL_PROGRAM_DEVICES, &devices);
    driver.set_text(program, CL_PROGRAM_SOURCE, &source);
    driver.set(program, CL_PROGRAM_BUILD_STATUS, CL_BUILD_NONE);
    driver.set_text(program, CL_PROGRAM_BUILD_LOG, "");
    let sizes = (0..devices.len()).map(|device| binary(&source, device).len());
    driver.set_list(program, CL_PROGRAM_BINARY_SIZES, &Vec::from_iter(sizes));
    driver.ledger[program].data.source = source;
    program
}

/// The source, and a tail that makes each device's binary differ in size.
fn binary(source: &str, device: usize) -> String {
    source.to_owned() + &"\n".repeat(device + 1)
}

/// The strings of a list. One without a length ends at its NUL.
unsafe fn texts(call: &mut Call, list: &'static str, count: &str) -> Vec<String> {
    let bytes = call.get(count) * size_of::<usize>();
    // SAFETY: the caller's word.
    unsafe {
        call.copy(list, bytes);
        if call.find("lengths").is_some() {
            call.copy("lengths", bytes);
        }
        let lengths = call.list("lengths").into_iter().chain(std::iter::repeat(0));
        let texts = call
            .list(list)
            .into_iter()
            .zip(lengths)
            .map(|piece| match piece {
                (address, 0) => CStr::from_ptr(at(address)).to_bytes(),
                (address, length) => std::slice::from_raw_parts(at(address), length),
            });
        texts
            .map(|bytes| String::from_utf8_lossy(bytes).into())
            .collect()
    }
}

pub(crate) unsafe fn clCreateProgramWithSource(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    let source = unsafe { texts(call, "strings", "count") }.concat();
    Ok(create(driver, call, source))
}

pub(crate) use clCreateProgramWithIL as clCreateProgramWithILKHR;
pub(crate) unsafe fn clCreateProgramWithIL(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    unsafe { call.copy("il", call.get("length")) };
    Ok(create(driver, call, call.text("il")))
}

pub(crate) unsafe fn clCreateProgramWithBinary(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    let binaries = unsafe { texts(call, "binaries", "num_devices") };
    if call.get("binary_status") != 0 {
        // SAFETY: the caller's word.
        unsafe { (call.pointer::<i32>("binary_status")).write_bytes(0, binaries.len()) };
    }
    let source = binaries.first().ok_or(CL_INVALID_VALUE)?.trim_end();
    Ok(create(driver, call, source.into()))
}

pub(crate) fn clCreateProgramWithBuiltInKernels(driver: &mut Driver, call: &mut Call) -> Outcome {
    let names = call.text("kernel_names");
    let kernels = names
        .split(';')
        .map(|name| format!("kernel void {name}() {{}}"));
    let program = create(driver, call, kernels.collect());
    build(driver, call, program, CL_BUILD_PROGRAM_FAILURE)?;
    Ok(program)
}

/// The lines, with the numbers that `#line` gives them.
fn numbered(source: &str) -> impl Iterator<Item = (usize, &str)> {
    source.lines().scan(1, |next, line| {
        let stated = line.strip_prefix("#line ");
        let stated = stated.and_then(|rest| rest.split(' ').next()?.parse().ok());
        let following = stated.unwrap_or(*next + 1);
        Some((std::mem::replace(next, following), line))
    })
}

/// Fails at the first `#error`, whose line goes into the log.
fn build(driver: &mut Driver, call: &Call, program: Handle, failure: i32) -> Outcome {
    let source = driver.ledger[program].data.source.clone();
    driver.set_text(program, CL_PROGRAM_BUILD_OPTIONS, &call.text("options"));
    if let Some((number, line)) = numbered(&source).find(|(_, line)| line.contains("#error")) {
        driver.set_text(program, CL_PROGRAM_BUILD_LOG, &format!("{number}: {line}"));
        driver.set(program, CL_PROGRAM_BUILD_STATUS, CL_BUILD_ERROR);
        return Err(failure);
    }
    let names: Vec<_> = kernels::declared(&source).map(|(name, _)| name).collect();
    driver.set_text(program, CL_PROGRAM_KERNEL_NAMES, &names.join(";"));
    driver.set(program, CL_PROGRAM_NUM_KERNELS, names.len());
    driver.set(program, CL_PROGRAM_BUILD_STATUS, CL_BUILD_SUCCESS);
    let binary_type = match call.function.name {
        "clCompileProgram" => CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
        _ if call.text("options").contains("-create-library") => CL_PROGRAM_BINARY_TYPE_LIBRARY,
        _ => CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
    };
    driver.set(program, CL_PROGRAM_BINARY_TYPE, binary_type);
    Ok(0)
}

pub(crate) fn clBuildProgram(driver: &mut Driver, call: &mut Call) -> Outcome {
    build(driver, call, call.subject(), CL_BUILD_PROGRAM_FAILURE)
}

/// Puts each header in the place of the line that includes it.
pub(crate) unsafe fn clCompileProgram(driver: &mut Driver, call: &mut Call) -> Outcome {
    // SAFETY: the caller's word.
    let names = unsafe { texts(call, "header_include_names", "num_input_headers") };
    for (name, header) in names.iter().zip(call.list("input_headers")) {
        let header = driver.ledger[header].data.source.clone();
        let source = &mut driver.ledger[call.subject()].data.source;
        *source = source.replace(&format!("#include \"{name}\""), &header);
    }
    build(driver, call, call.subject(), CL_COMPILE_PROGRAM_FAILURE)
}

pub(crate) fn clLinkProgram(driver: &mut Driver, call: &mut Call) -> Outcome {
    let inputs = call.list("input_programs");
    let sources = inputs
        .iter()
        .map(|input| &*driver.ledger[*input].data.source);
    let source: String = sources.collect();
    // A link that fails may still return a program, for its log.
    let program = create(driver, call, source.replace("#unlinkable", "#error"));
    call.status = build(driver, call, program, CL_LINK_PROGRAM_FAILURE)
        .err()
        .unwrap_or(0);
    Ok(program)
}

pub(crate) unsafe fn clSetProgramSpecializationConstant(
    _: &mut Driver,
    call: &mut Call,
) -> Outcome {
    // SAFETY: the caller's word.
    unsafe { call.copy("spec_value", call.get("spec_size")) };
    Ok(0)
}

pub(crate) unsafe fn clGetProgramInfo(driver: &mut Driver, call: &mut Call) -> Outcome {
    if call.get("param_name") != CL_PROGRAM_BINARIES as usize {
        // SAFETY: the caller's word.
        return unsafe { defaults::info(driver, call) };
    }
    let bytes = driver.answer(call.subject(), CL_PROGRAM_DEVICES).len();
    if call.get("param_value") != 0 && call.get("param_value_size") < bytes {
        return Err(CL_INVALID_VALUE);
    }
    // SAFETY: the caller's word: each pointer has room for the size that was reported.
    unsafe {
        call.copy("param_value", bytes);
        call.put("param_value_size_ret", bytes);
        let places = call.list("param_value").into_iter().enumerate();
        for (device, address) in places.filter(|(_, address)| *address != 0) {
            let binary = binary(&driver.ledger[call.subject()].data.source, device);
            std::ptr::copy(binary.as_ptr(), at(address), binary.len());
        }
    }
    Ok(0)
}
