//! Programs from source, binaries and SPIR-V.

use crate::fixture::{Fixture, Needs, cases};
use crate::setup::DIVISIBLE;
use bindery_opencl::*;

cases! {
    source_builds_as_editors_save_it,
    the_driver_gets_the_source_and_the_options_as_they_are,
    a_failed_build_has_its_log,
    parts_are_compiled_and_linked,
    a_failed_link_is_an_error,
    a_binary_is_loaded_again,
    each_device_has_its_binary if DIVISIBLE,
    spir_v_is_specialised if Needs::Feature(Feature::IntermediateLanguages),
    spir_v_is_loaded_through_the_extension if Needs::Extension("cl_khr_il_program"),
    a_built_in_kernel_is_found if Needs::Device("built-in kernels", |device| {
        Ok(!device.info(DeviceInfo::BUILT_IN_KERNELS)?.is_empty())
    }),
    the_compiler_comes_back_after_unloading,
    a_release_callback_runs_or_is_declined,
}

const PUT: &str = "kernel void put(global uint *out) { *out = 42; }";

/// What a program's kernel `put` writes.
fn result_of(fixture: &Fixture, program: &Program) -> Result<u32> {
    let mut out = fixture.buffer(&[0_u32])?;
    // SAFETY: each `put` here writes one `uint`, and the queue is in order.
    unsafe {
        fixture
            .queue
            .launch(&mut program.kernel("put")?, 1, (&mut out,))
    }?;
    Ok(fixture.queue.read_to_vec(&out)?[0])
}

fn source_builds_as_editors_save_it(fixture: &Fixture) -> Result<()> {
    let source = "\u{feff}// Größe\r\nkernel void put(global uint *out) {\r\n\t*out = N; \\\r\n}";
    let program = Program::build(&fixture.context, source, "-D N=7")?.clone();
    assert_eq!(result_of(fixture, &program)?, 7);
    assert_eq!(program.info(ProgramInfo::KERNEL_NAMES)?, "put");
    assert_eq!(
        program.build_info(&fixture.device, BuildInfo::STATUS)?,
        BuildStatus::SUCCESS
    );
    Ok(())
}

fn the_driver_gets_the_source_and_the_options_as_they_are(fixture: &Fixture) -> Result<()> {
    let source = "kernel void put(global uint *out) {
        uint constructor = LAST, destructor = LOW;
        *out = constructor + destructor + __LINE__;
    }";
    let options = r#"-DN=41 -DLAST="(N - 1)" -D LOW="1 -2" -I "kernels - copy" -I vendor/asm/include -DBACKEND=asm"#;
    let program = Program::build(&fixture.context, source, options)?;
    assert_eq!(result_of(fixture, &program)?, 42);
    assert_eq!(program.info(ProgramInfo::SOURCE)?, source);

    // Only some drivers know this option, and the others say so themselves.
    if let Err(error) = Program::build(&fixture.context, PUT, "-Wno-unused-variable") {
        // NVIDIA's reports it as a failed build.
        let refusals = [Status::INVALID_BUILD_OPTIONS, Status::BUILD_PROGRAM_FAILURE];
        assert!(refusals.map(Some).contains(&error.status()), "{error}");
    }
    for nothing in [&[][..], &[""]] {
        let program = ProgramBuilder::from_sources(&fixture.context, nothing)?.build("")?;
        assert_eq!(program.info(ProgramInfo::NUM_KERNELS)?, 0);
    }
    Ok(())
}

fn a_failed_build_has_its_log(fixture: &Fixture) -> Result<()> {
    let error = Program::build(
        &fixture.context,
        "\n\nkernel void a(int x) { x = missing; }",
        "",
    )
    .unwrap_err();
    assert_eq!(error.status(), Some(Status::BUILD_PROGRAM_FAILURE));
    let log = error.build_log().unwrap();
    assert!(log.contains(":3:28") && log.contains("missing"), "{log}");
    assert!(error.to_string().ends_with(log));
    Ok(())
}

fn compiled(fixture: &Fixture, source: &str) -> Result<Program> {
    let headers = [("answer.h", "uint answer(void);\n#define BASE 40\n")];
    ProgramBuilder::from_sources(&fixture.context, &["#include \"answer.h\"\n", source])?
        .compile("", &headers)
}

const CALLER: &str = "kernel void put(global uint *out) { *out = answer(); }";

fn parts_are_compiled_and_linked(fixture: &Fixture) -> Result<()> {
    let library = Program::link(
        [&compiled(
            fixture,
            "uint answer(void) { return BASE + 3; }",
        )?],
        "-create-library",
    )?;
    assert_eq!(
        library.build_info(&fixture.device, BuildInfo::BINARY_TYPE)?,
        BinaryType::LIBRARY
    );
    let program = Program::link([&compiled(fixture, CALLER)?, &library], "")?;
    assert_eq!(result_of(fixture, &program)?, 43);
    Ok(())
}

fn a_failed_link_is_an_error(fixture: &Fixture) -> Result<()> {
    let error = Program::link([&compiled(fixture, CALLER)?], "").unwrap_err();
    assert_eq!(
        error.status(),
        Some(Status::LINK_PROGRAM_FAILURE),
        "{error}"
    );
    Ok(())
}

fn a_binary_is_loaded_again(fixture: &Fixture) -> Result<()> {
    let binary = Program::build(&fixture.context, PUT, "")?
        .binaries()?
        .remove(0);
    // SAFETY: this driver has just made the binary for this device.
    let builder =
        unsafe { ProgramBuilder::from_binaries(&fixture.context, &[(&fixture.device, &binary)]) }?;
    let program = builder.build("")?;
    assert_eq!(result_of(fixture, &program)?, 42);
    // What the driver reports is checked, and the kernel says how much that was.
    let wrong = program.kernel::<(u64,)>("put");
    assert!(wrong.is_err() || !wrong?.types_checked());
    assert!(program.kernel::<()>("put").is_err());
    Ok(())
}

fn each_device_has_its_binary(fixture: &Fixture) -> Result<()> {
    let context = Context::new(&fixture.device.partition_by_counts(&[1, 1])?)?;
    let program = Program::build(&context, PUT, "")?;
    let binaries = program.binaries()?;
    // PoCL builds once for the sub-devices of one device.
    assert_eq!(binaries.len(), program.info(ProgramInfo::DEVICES)?.len());
    assert!(!binaries.is_empty() && binaries.iter().all(|binary| !binary.is_empty()));
    Ok(())
}

/// `put`, writing the specialisation constant 7, which is 1 by default.
fn spir_v() -> Vec<u8> {
    let [void, uint, pointer, signature, constant, put, out, label] = [1, 2, 3, 4, 5, 6, 7, 8];
    let instructions: [(u32, &[u32]); 17] = [
        (17, &[4]),                                     // Capability Addresses
        (17, &[6]),                                     // Capability Kernel
        (14, &[2, 2]),                                  // MemoryModel Physical64 OpenCL
        (15, &[6, put, u32::from_le_bytes(*b"put\0")]), // EntryPoint Kernel
        (3, &[3, 102_000]),                             // Source OpenCL_C 1.2
        (71, &[constant, 1, 7]),                        // Decorate SpecId
        (19, &[void]),                                  // TypeVoid
        (21, &[uint, 32, 0]),                           // TypeInt
        (32, &[pointer, 5, uint]),                      // TypePointer CrossWorkgroup
        (33, &[signature, void, pointer]),              // TypeFunction
        (50, &[uint, constant, 1]),                     // SpecConstant
        (54, &[void, put, 0, signature]),               // Function
        (55, &[pointer, out]),                          // FunctionParameter
        (248, &[label]),                                // Label
        (62, &[out, constant]),                         // Store
        (253, &[]),                                     // Return
        (56, &[]),                                      // FunctionEnd
    ];
    let mut words = vec![0x0723_0203, 0x0001_0000, 0, label + 1, 0];
    for (opcode, operands) in instructions {
        words.push((operands.len() as u32 + 1) << 16 | opcode);
        words.extend(operands);
    }
    bytemuck::cast_slice(&words).to_vec()
}

fn spir_v_is_specialised(fixture: &Fixture) -> Result<()> {
    // SAFETY: the module is valid.
    let mut builder = unsafe { ProgramBuilder::from_il(&fixture.context, &spir_v()) }?;
    builder.specialize(7, 99_u32)?;
    let program = builder.build("")?;
    assert_eq!(result_of(fixture, &program)?, 99);
    Ok(())
}

fn spir_v_is_loaded_through_the_extension(fixture: &Fixture) -> Result<()> {
    // SAFETY: the module is valid.
    let builder = unsafe { ProgramBuilder::from_il_khr(&fixture.context, &spir_v()) }?;
    assert_eq!(result_of(fixture, &builder.build("")?)?, 1);
    Ok(())
}

fn a_built_in_kernel_is_found(fixture: &Fixture) -> Result<()> {
    let names = fixture.device.info(DeviceInfo::BUILT_IN_KERNELS)?;
    let name = names.split(';').next().unwrap();
    match Program::from_built_in_kernels(&fixture.context, [&fixture.device], name) {
        Ok(program) => assert_eq!(program.kernels()?[0].info(KernelInfo::FUNCTION_NAME)?, name),
        // The pinned PoCL knows the name, but its package lacks the kernel's source.
        Err(error) => assert_eq!(error.call(), "clBuildProgram"),
    }
    Ok(())
}

fn the_compiler_comes_back_after_unloading(fixture: &Fixture) -> Result<()> {
    fixture
        .device
        .info(DeviceInfo::PLATFORM)?
        .unload_compiler()?;
    assert_eq!(
        result_of(fixture, &Program::build(&fixture.context, PUT, "")?)?,
        42
    );
    Ok(())
}

/// OpenCL 3.0 lets a driver decline. Either way the closure must be freed.
fn a_release_callback_runs_or_is_declined(fixture: &Fixture) -> Result<()> {
    let (sender, released) = std::sync::mpsc::channel();
    let outcome =
        Program::build(&fixture.context, PUT, "")?.on_release(move || sender.send(()).unwrap());
    match (outcome, released.recv_timeout(crate::fixture::PATIENCE)) {
        (Ok(()), ran) => ran.unwrap(),
        (Err(error), ran) => {
            assert_eq!(error.status(), Some(Status::INVALID_OPERATION));
            assert_eq!(ran, Err(std::sync::mpsc::RecvTimeoutError::Disconnected));
        }
    }
    Ok(())
}
