//! What a platform lacks is an error, and never a call of its driver.

use crate::driver::{answer, answer_always, calls, driver, references, refused};
use crate::fixture::{Fixture, RW, WORDS, raw};
use crate::harness::cases;
use bindery_opencl::sys::*;
use bindery_opencl::*;
use std::ptr::null_mut;

cases! {
    an_extension_function_is_found_through_its_platform,
    an_advertised_function_that_is_missing_fails_only_its_own_call,
    a_gl_call_on_a_platform_without_it_does_not_reach_the_driver,
    a_pipe_call_on_a_platform_without_it_does_not_reach_the_driver,
    no_call_of_a_later_version_reaches_the_driver,
    no_call_of_a_missing_feature_or_extension_reaches_the_driver,
    a_context_has_only_what_all_of_its_devices_have,
    fine_grained_svm_needs_a_device_that_has_it,
    a_platform_before_version_1_2_is_listed_but_not_used,
}

/// Checks that each wrapper names what is missing, without a call of the driver.
macro_rules! assert_unsupported {
    ($($missing:literal: $($wrapper:expr),+;)*) => {$($(
        let error = refused(ErrorKind::Unsupported, || $wrapper);
        assert!(error.to_string().contains($missing), "{error}");
    )+)*};
}

fn an_extension_function_is_found_through_its_platform() -> Result<()> {
    let (fixture, name) = (Fixture::full()?, "clCreateSemaphoreWithPropertiesKHR");
    Semaphore::new(&fixture.context)?;
    Semaphore::new(&fixture.context)?;
    let asked = calls("clGetExtensionFunctionAddressForPlatform").into_iter();
    let asked = asked.filter(|call| call.text("func_name") == name);
    assert_eq!(
        Vec::from_iter(asked.map(|call| call.subject())),
        raw![fixture.platform]
    );
    assert!(!fixture.platform.extension_function(name)?.is_null());
    assert!(
        Fixture::bare()?
            .platform
            .extension_function(name)?
            .is_null()
    );
    Ok(())
}

fn an_advertised_function_that_is_missing_fails_only_its_own_call() -> Result<()> {
    driver(|driver| driver.api.hidden.insert("clGetSemaphoreInfoKHR".into()));
    let semaphore = Semaphore::new(&Fixture::full()?.context)?;
    let error = semaphore.info(SemaphoreInfo::TYPE).unwrap_err();
    assert_eq!(
        (error.kind(), error.call()),
        (ErrorKind::Unsupported, "clGetSemaphoreInfoKHR")
    );
    assert_eq!(references(semaphore.clone().as_raw()), 2);
    Ok(())
}

fn a_gl_call_on_a_platform_without_it_does_not_reach_the_driver() -> Result<()> {
    let fixture = Fixture::bare()?;
    let (context, buffer, gl) = (
        &fixture.context,
        fixture.buffer(&[0])?,
        GlContext::cgl(null_mut()),
    );
    // SAFETY: this driver follows no name or pointer of OpenGL.
    unsafe {
        assert_unsupported! {
            "cl_khr_gl_sharing":
                gl_context_info(&fixture.platform, &gl, GlContextInfo::DEVICES_FOR_GL_CONTEXT_KHR),
                Context::sharing_gl(&gl, [&fixture.device]),
                Buffer::<u8>::from_gl_buffer(context, RW, 1),
                Image::from_gl_texture(context, RW, 1, 0, 1),
                Image::from_gl_texture_2d(context, RW, 1, 0, 1),
                Image::from_gl_texture_3d(context, RW, 1, 0, 1),
                Image::from_gl_renderbuffer(context, RW, 1),
                buffer.gl_object(),
                fixture.queue.acquire_gl([&*buffer]),
                fixture.queue.acquire_gl_async([&*buffer]),
                fixture.queue.release_gl([&*buffer]),
                fixture.queue.release_gl_async([&*buffer]);
            "cl_khr_gl_event": Event::from_gl_sync(context, null_mut());
            "cl_intel_sharing_format": context.gl_texture_formats(RW, MemObjectType::IMAGE2D);
        }
    }
    Ok(())
}

fn a_pipe_call_on_a_platform_without_it_does_not_reach_the_driver() -> Result<()> {
    let old = Fixture::bare()?;
    assert_unsupported!("OpenCL 2.0": Pipe::<u32>::new(&old.context, 1););
    // From OpenCL 3.0 on, pipes are optional.
    answer_always(CL_DEVICE_PIPE_SUPPORT, &CL_FALSE.to_ne_bytes());
    let new = Fixture::full()?;
    assert_unsupported!("pipes": Pipe::<u32>::new(&new.context, 1););
    Ok(())
}

fn no_call_of_a_later_version_reaches_the_driver() -> Result<()> {
    let fixture = Fixture::bare()?;
    let (context, device, none) = (
        &fixture.context,
        &fixture.device,
        QueueProperties::from_raw(0),
    );
    let (kernel, program) = (fixture.kernel::<()>("")?, Program::build(context, "", "")?);
    let mut builder = ProgramBuilder::from_sources(context, &[""])?;
    // SAFETY: this driver's intermediate language is source, and no kernel or memory is used.
    unsafe {
        assert_unsupported! {
            "OpenCL 2.0":
                Queue::with_hints(context, device, none, None, None),
                DeviceQueue::new(context, device, None),
                kernel.set_exec_info(CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, &[CL_FALSE]);
            "OpenCL 2.1":
                device.host_time(),
                device.device_and_host_time(),
                ProgramBuilder::from_il(context, b" "),
                kernel.try_clone(),
                kernel.sub_group_info(device, &[], SubGroupInfo::MAX_NUM_SUB_GROUPS);
            "OpenCL 2.2": builder.specialize(0, 0), program.on_release(|| ());
            "OpenCL 3.0":
                context.on_release(|| ()),
                Buffer::<u8>::with_properties(context, &[], RW, 1);
        }
    }
    Ok(())
}

fn no_call_of_a_missing_feature_or_extension_reaches_the_driver() -> Result<()> {
    for key in [CL_PLATFORM_EXTENSIONS, CL_DEVICE_EXTENSIONS] {
        answer_always(key, b"cl_khr_semaphore_lookalike\0");
    }
    for key in [CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_SVM_CAPABILITIES] {
        answer_always(key, &[0; 4]);
    }
    let fixture = Fixture::full()?;
    let (context, queue, shape) = (&fixture.context, &fixture.queue, ImageShape::new_1d(1));
    let (buffer, mut kernel) = (fixture.buffer(&[0])?, fixture.kernel("")?);
    let none = QueueProperties::from_raw(0);
    // SAFETY: this driver's intermediate language is source, and no kernel or memory is used.
    unsafe {
        assert_unsupported! {
            "images":
                Image::zeroed(queue, RW, WORDS, shape),
                Sampler::new(context, false, AddressingMode::NONE, FilterMode::NEAREST);
            "shared virtual memory": Svm::<u8>::zeroed(queue, SvmFlags::READ_WRITE, 1);
            "cl_intel_unified_shared_memory": Usm::<u8>::zeroed(queue, UsmKind::HOST, 1);
            "cl_khr_command_buffer": CommandBuffer::new(queue);
            "cl_khr_semaphore": Semaphore::new(context), queue.wait_semaphores([]);
            "cl_khr_external_memory":
                queue.acquire_external([&*buffer]),
                queue.release_external([&*buffer]);
            "cl_khr_il_program": ProgramBuilder::from_il_khr(context, b" ");
            "cl_khr_create_command_queue":
                Queue::with_hints_khr(context, &fixture.device, none, None, None);
            "cl_khr_suggested_local_work_size": queue.suggested_local_size(&mut kernel, 1, ());
            "cl_ext_image_requirements_info":
                context.image_requirement(RW, WORDS, shape, ImageRequirement::SIZE);
            "cl_khr_terminate_context": context.terminate();
        }
    }
    Ok(())
}

fn a_context_has_only_what_all_of_its_devices_have() -> Result<()> {
    let devices = Platform::all()?[0].devices(DeviceType::ALL)?;
    answer(devices[1].as_raw(), CL_DEVICE_PIPE_SUPPORT, CL_FALSE);
    Pipe::<u32>::new(&Context::new(&devices[..1])?, 1)?;
    let both = Context::new(&devices)?;
    assert_unsupported!("pipes": Pipe::<u32>::new(&both, 1););
    Ok(())
}

fn fine_grained_svm_needs_a_device_that_has_it() -> Result<()> {
    answer_always(
        CL_DEVICE_SVM_CAPABILITIES,
        &CL_DEVICE_SVM_COARSE_GRAIN_BUFFER.to_ne_bytes(),
    );
    let error =
        Svm::<u8>::zeroed(&Fixture::full()?.queue, SvmFlags::FINE_GRAIN_BUFFER, 1).unwrap_err();
    assert_eq!(
        (error.kind(), calls("clSVMAlloc").len()),
        (ErrorKind::Unsupported, 0)
    );
    Ok(())
}

fn a_platform_before_version_1_2_is_listed_but_not_used() -> Result<()> {
    answer(
        Platform::all()?[1].as_raw(),
        CL_PLATFORM_VERSION,
        *b"OpenCL 1.1 old\0\0",
    );
    let old = Platform::all()?.remove(1);
    assert_eq!(Device::all()?.len(), 2);
    assert_unsupported! {
        "OpenCL 1.2": old.devices(DeviceType::ALL), Context::from_type(&old, DeviceType::ALL);
    }
    Ok(())
}
