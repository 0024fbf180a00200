//! Sharing with OpenGL. Its objects exist in name only, so any name is a live one.

use crate::driver::{answer_always, arguments, driver, last, unfinished, wait_list};
use crate::fixture::{Fixture, RW, raw};
use crate::harness::cases;
use bindery_opencl::sys::*;
use bindery_opencl::*;
use std::ptr::without_provenance_mut as pointer;

cases! {
    each_window_system_has_its_own_properties,
    the_devices_that_can_share_are_found_and_may_be_none,
    a_shared_buffer_has_the_length_that_the_driver_reports,
    a_shared_texture_knows_its_shape_target_and_level,
    shared_objects_are_used_between_acquire_and_release,
    an_acquire_waits_for_a_fence_without_blocking,
    the_formats_that_can_be_shared_are_listed,
    apples_name_for_the_extension_counts,
}

const TEXTURE_2D: u32 = 0x0de1;
const TEXTURE_3D: u32 = 0x806f;

fn each_window_system_has_its_own_properties() -> Result<()> {
    let fixture = Fixture::full()?;
    let (context, display) = (pointer(0x100), pointer(0x200));
    let with_display = |key| vec![CL_GL_CONTEXT_KHR, 0x100, key, 0x200];
    for (gl, expected) in [
        (
            GlContext::egl(context, display),
            with_display(CL_EGL_DISPLAY_KHR),
        ),
        (
            GlContext::glx(context, display),
            with_display(CL_GLX_DISPLAY_KHR),
        ),
        (
            GlContext::wgl(context, display),
            with_display(CL_WGL_HDC_KHR),
        ),
        (GlContext::cgl(context), vec![CL_CGL_SHAREGROUP_KHR, 0x100]),
    ] {
        let platform = [
            CL_CONTEXT_PLATFORM as usize,
            fixture.platform.as_raw().addr(),
        ];
        let expected = expected.into_iter().map(|number| number as usize);
        let expected = Vec::from_iter(platform.into_iter().chain(expected));
        // SAFETY: this driver never follows the pointers.
        unsafe {
            Context::sharing_gl(&gl, [&fixture.device])?;
            gl_context_info(
                &fixture.platform,
                &gl,
                GlContextInfo::DEVICES_FOR_GL_CONTEXT_KHR,
            )?;
        }
        assert_eq!(last("clCreateContext").list("properties"), expected);
        assert_eq!(last("clGetGLContextInfoKHR").list("properties"), expected);
    }
    Ok(())
}

fn the_devices_that_can_share_are_found_and_may_be_none() -> Result<()> {
    let (platform, gl) = (Platform::all()?.remove(0), GlContext::cgl(pointer(0x100)));
    // SAFETY: this driver never follows the pointer.
    let ask = || unsafe {
        Result::<_>::Ok((
            gl_context_info(
                &platform,
                &gl,
                GlContextInfo::CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
            )?,
            gl_context_info(&platform, &gl, GlContextInfo::DEVICES_FOR_GL_CONTEXT_KHR)?,
        ))
    };
    let devices = platform.devices(DeviceType::ALL)?;
    assert_eq!(ask()?, (Some(devices[0].clone()), devices));
    // The answer then has no bytes, and the status is still success.
    driver(|driver| driver.api.devices.clear());
    assert_eq!(ask()?, (None, vec![]));
    Ok(())
}

fn a_shared_buffer_has_the_length_that_the_driver_reports() -> Result<()> {
    let fixture = Fixture::full()?;
    // SAFETY: the object has one owner, whose memory is not used.
    let buffer =
        unsafe { Buffer::<u32>::from_gl_buffer(&fixture.context, MemFlags::READ_ONLY, 11) }?;
    assert_eq!(
        (buffer.len(), buffer.gl_object()?),
        (16, (GlObjectType::BUFFER, 11))
    );
    assert_eq!(buffer.info(MemInfo::FLAGS)?, MemFlags::READ_ONLY);
    let error = fixture.buffer(&[0])?.gl_object().unwrap_err();
    assert_eq!(error.status(), Some(Status::INVALID_GL_OBJECT));
    Ok(())
}

fn a_shared_texture_knows_its_shape_target_and_level() -> Result<()> {
    type Share = unsafe fn(&Context, MemFlags, u32, i32, u32) -> Result<Image>;
    let context = Fixture::full()?.context;
    let plane = (
        TEXTURE_2D,
        GlObjectType::TEXTURE2D,
        ImageShape::new_2d(4, 2),
    );
    let volume = (
        TEXTURE_3D,
        GlObjectType::TEXTURE3D,
        ImageShape::new_3d(4, 2, 3),
    );
    let ways: [(Share, _, _); 4] = [
        (Image::from_gl_texture, "clCreateFromGLTexture", plane),
        (Image::from_gl_texture, "clCreateFromGLTexture", volume),
        (Image::from_gl_texture_2d, "clCreateFromGLTexture2D", plane),
        (Image::from_gl_texture_3d, "clCreateFromGLTexture3D", volume),
    ];
    for (name, (share, function, (target, kind, shape))) in (20..).zip(ways) {
        // SAFETY: the object has one owner, whose memory is not used.
        let image = unsafe { share(&context, RW, target, 2, name) }?;
        assert_eq!(arguments(function, ["texture"]), [name as usize]);
        assert_eq!((image.shape(), image.gl_object()?), (shape, (kind, name)));
        assert_eq!(
            image.gl_texture_info(GlTextureInfo::TEXTURE_TARGET)?,
            target
        );
        assert_eq!(image.gl_texture_info(GlTextureInfo::MIPMAP_LEVEL)?, 2);
    }
    Ok(())
}

fn shared_objects_are_used_between_acquire_and_release() -> Result<()> {
    let fixture = Fixture::full()?;
    let queue = &fixture.queue;
    // SAFETY: each object has one owner, and is only used while it is acquired.
    unsafe {
        let mut buffer = Buffer::<u32>::from_gl_buffer(&fixture.context, RW, 1)?;
        let mut image = Image::from_gl_renderbuffer(&fixture.context, RW, 2)?;
        assert_eq!(image.gl_object()?, (GlObjectType::RENDERBUFFER, 2));

        queue.acquire_gl([&*buffer, &*image])?;
        assert_eq!(
            last("clEnqueueAcquireGLObjects").list("mem_objects"),
            raw![buffer, image]
        );
        assert_eq!(unfinished(), 0);
        queue.fill(&mut buffer, .., 5)?;
        queue.copy_buffer_to_image(&buffer, 0, &mut image, [0; 3], [4, 2, 1])?;
        assert_eq!(fixture.pixels(&image)?, [5; 8]);
        queue.release_gl([&*image, &*buffer])?;
        assert_eq!(
            last("clEnqueueReleaseGLObjects").list("mem_objects"),
            raw![image, buffer]
        );
        assert_eq!(unfinished(), 0);
    }
    Ok(())
}

fn an_acquire_waits_for_a_fence_without_blocking() -> Result<()> {
    let fixture = Fixture::full()?;
    // SAFETY: this driver never follows the fence, and only the acquire waits for its event.
    unsafe {
        let buffer = Buffer::<u8>::from_gl_buffer(&fixture.context, RW, 1)?;
        let fence = Event::from_gl_sync(&fixture.context, pointer(0x300))?;
        assert_eq!(arguments("clCreateEventFromGLsyncKHR", ["sync"]), [0x300]);

        let acquired = fixture
            .queue
            .after([&fence])?
            .acquire_gl_async([&*buffer])?;
        let released = fixture
            .queue
            .after([&acquired])?
            .release_gl_async([&*buffer])?;
        assert_eq!(wait_list("clEnqueueAcquireGLObjects"), raw![fence]);
        assert_eq!(wait_list("clEnqueueReleaseGLObjects"), raw![acquired]);
        assert_eq!(unfinished(), 2);
        released.wait()
    }
}

fn the_formats_that_can_be_shared_are_listed() -> Result<()> {
    let context = Fixture::full()?.context;
    let formats = context.gl_texture_formats(MemFlags::READ_ONLY, MemObjectType::IMAGE2D)?;
    assert_eq!(formats, [0x8058, 0x8814]);
    assert_eq!(
        arguments(
            "clGetSupportedGLTextureFormatsINTEL",
            ["flags", "image_type"]
        ),
        [CL_MEM_READ_ONLY as usize, CL_MEM_OBJECT_IMAGE2D as usize]
    );
    Ok(())
}

fn apples_name_for_the_extension_counts() -> Result<()> {
    for key in [CL_PLATFORM_EXTENSIONS, CL_DEVICE_EXTENSIONS] {
        answer_always(key, b"cl_APPLE_gl_sharing\0");
    }
    // SAFETY: the object has one owner, whose memory is not used.
    let buffer = unsafe { Buffer::<u8>::from_gl_buffer(&Fixture::full()?.context, RW, 1) }?;
    assert_eq!(buffer.len(), 64);
    Ok(())
}
