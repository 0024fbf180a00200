//! Semaphores and external memory. The driver never uses a file descriptor, so any will do.

use crate::driver::{answer, arguments, last, unfinished, wait_list};
use crate::fixture::{Fixture, RW, WORDS, raw};
use crate::harness::cases;
use bindery_opencl::sys::*;
use bindery_opencl::*;

cases! {
    a_semaphore_is_binary_and_knows_its_context,
    semaphores_are_signalled_and_waited_for_without_blocking,
    a_semaphore_is_exported_into_the_room_that_it_is_given,
    a_semaphore_is_imported_and_imported_anew,
    imported_memory_is_used_between_acquire_and_release,
    imported_memory_changes_hands_without_blocking,
}

const BINARY: [u64; 2] = [
    CL_SEMAPHORE_TYPE_KHR as u64,
    CL_SEMAPHORE_TYPE_BINARY_KHR as u64,
];
const IMPORT: [u64; 2] = [CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR as u64, 42];

fn properties(function: &str, name: &str) -> Vec<u64> {
    let words = last(function).list(name).into_iter();
    words.map(|word| word as u64).collect()
}

fn a_semaphore_is_binary_and_knows_its_context() -> Result<()> {
    let context = Fixture::full()?.context;
    let semaphore = Semaphore::new(&context)?;
    assert_eq!(
        properties("clCreateSemaphoreWithPropertiesKHR", "sema_props"),
        BINARY
    );
    answer(
        semaphore.as_raw(),
        CL_SEMAPHORE_TYPE_KHR,
        CL_SEMAPHORE_TYPE_BINARY_KHR,
    );
    answer(
        semaphore.as_raw(),
        CL_SEMAPHORE_CONTEXT_KHR,
        context.as_raw().addr(),
    );
    assert_eq!(semaphore.info(SemaphoreInfo::TYPE)?, SemaphoreType::BINARY);
    assert_eq!(semaphore.info(SemaphoreInfo::CONTEXT)?, context);
    Ok(())
}

fn semaphores_are_signalled_and_waited_for_without_blocking() -> Result<()> {
    let fixture = Fixture::full()?;
    let (other, earlier) = (fixture.other_queue()?, fixture.queue.marker()?);
    let (first, second) = (
        Semaphore::new(&fixture.context)?,
        Semaphore::new(&fixture.context)?,
    );
    // SAFETY: each semaphore is signalled once and then waited for once.
    let events = unsafe {
        [
            fixture
                .queue
                .after([&earlier])?
                .signal_semaphores([&first, &second])?,
            other.wait_semaphores([&second, &first])?,
        ]
    };
    let (signal, wait) = (
        last("clEnqueueSignalSemaphoresKHR"),
        last("clEnqueueWaitSemaphoresKHR"),
    );
    assert_eq!(
        [signal.subject(), wait.subject()],
        raw![fixture.queue, other]
    );
    assert_eq!(signal.list("sema_objects"), raw![first, second]);
    assert_eq!(wait.list("sema_objects"), raw![second, first]);
    assert_eq!(
        [
            signal.get("sema_payload_list"),
            wait.get("sema_payload_list")
        ],
        [0, 0]
    );
    assert_eq!(signal.list("event_wait_list"), raw![earlier]);
    assert_eq!(unfinished(), 3);
    Event::wait_all(&events)
}

fn a_semaphore_is_exported_into_the_room_that_it_is_given() -> Result<()> {
    let fixture = Fixture::full()?;
    let (semaphore, kind) = (
        Semaphore::new(&fixture.context)?,
        ExternalSemaphoreType::SYNC_FD,
    );
    let mut handle = [9; 6];
    assert_eq!(semaphore.export(&fixture.device, kind, &mut handle)?, 4);
    assert_eq!(handle, [42, 0, 0, 0, 9, 9]);
    assert_eq!(
        arguments(
            "clGetSemaphoreHandleForTypeKHR",
            ["device", "handle_type", "handle_size"]
        ),
        [
            fixture.device.as_raw().addr(),
            CL_SEMAPHORE_HANDLE_SYNC_FD_KHR as usize,
            6
        ]
    );
    let error = semaphore
        .export(&fixture.device, kind, &mut [0; 3])
        .unwrap_err();
    assert_eq!(error.status(), Some(Status::INVALID_VALUE));
    Ok(())
}

fn a_semaphore_is_imported_and_imported_anew() -> Result<()> {
    let context = Fixture::full()?.context;
    let list = [BINARY, [CL_SEMAPHORE_HANDLE_SYNC_FD_KHR as u64, 42]].concat();
    // SAFETY: the semaphore is binary, and no command uses it.
    let semaphore = unsafe { Semaphore::with_properties(&context, &list) }?;
    assert_eq!(
        properties("clCreateSemaphoreWithPropertiesKHR", "sema_props"),
        list
    );
    // SAFETY: as above.
    unsafe { semaphore.reimport_sync_fd(43) }?;
    assert_eq!(
        arguments(
            "clReImportSemaphoreSyncFdKHR",
            ["sema_object", "reimport_props", "fd"]
        ),
        [semaphore.as_raw().addr(), 0, 43]
    );
    Ok(())
}

fn imported_memory_is_used_between_acquire_and_release() -> Result<()> {
    let fixture = Fixture::full()?;
    let (context, queue, shape) = (&fixture.context, &fixture.queue, ImageShape::new_2d(2, 2));
    // SAFETY: the memory is written before it is read, and only used while it is acquired.
    unsafe {
        let mut buffer = Buffer::<u32>::with_properties(context, &IMPORT, RW, 4)?;
        let mut image = Image::with_properties(context, &IMPORT, RW, WORDS, shape)?;
        assert_eq!(
            properties("clCreateBufferWithProperties", "properties"),
            IMPORT
        );
        assert_eq!(
            properties("clCreateImageWithProperties", "properties"),
            IMPORT
        );
        assert_eq!((buffer.len(), image.shape()), (4, shape));

        queue.acquire_external([&*buffer, &*image])?;
        let acquire = last("clEnqueueAcquireExternalMemObjectsKHR");
        assert_eq!(
            (acquire.list("mem_objects"), unfinished()),
            (raw![buffer, image].into(), 0)
        );
        queue.write(&mut buffer, 0, &[1, 2, 3, 4])?;
        queue.copy_buffer_to_image(&buffer, 0, &mut image, [0; 3], shape.size())?;
        assert_eq!(fixture.pixels(&image)?, [1, 2, 3, 4]);
        queue.release_external([&*image, &*buffer])?;
        let release = last("clEnqueueReleaseExternalMemObjectsKHR");
        assert_eq!(
            (release.list("mem_objects"), unfinished()),
            (raw![image, buffer].into(), 0)
        );
    }
    Ok(())
}

fn imported_memory_changes_hands_without_blocking() -> Result<()> {
    let fixture = Fixture::full()?;
    // SAFETY: the memory is not used, and the release waits for the acquire.
    unsafe {
        let buffer = Buffer::<u8>::with_properties(&fixture.context, &IMPORT, RW, 4)?;
        let acquired = fixture.queue.acquire_external_async([&*buffer])?;
        let released = fixture
            .queue
            .after([&acquired])?
            .release_external_async([&*buffer])?;
        assert_eq!(
            wait_list("clEnqueueReleaseExternalMemObjectsKHR"),
            raw![acquired]
        );
        assert_eq!(unfinished(), 2);
        released.wait()
    }
}
