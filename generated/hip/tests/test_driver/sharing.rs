//! Virtual memory, and what passes between processes and APIs.

use crate::driver::{
    answer, assert_called, assert_invalid, assert_refused, count, driver, last, passed,
};
use crate::fixture::Fixture;
use crate::harness::cases;
use bindery_hip::*;
use std::os::fd::{AsFd, AsRawFd, IntoRawFd, OwnedFd};

cases! {
    a_buffer_keeps_its_address_range,
    memory_and_events_pass_between_processes,
    descriptors_are_exported_and_imported,
    imported_memory_outlives_its_parts,
    semaphores_are_not_imported_on_amd,
    a_semaphore_outlives_its_commands,
}

fn file() -> OwnedFd {
    tempfile::tempfile().unwrap().into()
}

fn a_buffer_keeps_its_address_range() -> Result<()> {
    let fixture = Fixture::new()?;
    answer("hipMemGetAllocationGranularity", "granularity", 256_usize);
    let page = fixture.device.allocation_granularity()?;
    let (range, memory) = (
        AddressRange::reserve(&fixture.device, 2 * page)?,
        PhysicalMemory::new(&fixture.device, page)?,
    );
    // The type of the allocation and of its handle, and the type and number of its place.
    answer(
        "hipMemGetAllocationPropertiesFromHandle",
        "prop",
        [1, 0, 1, 1],
    );
    assert_eq!(memory.device()?, fixture.device);
    // SAFETY: the driver has memory behind every reserved address.
    let mut buffer = unsafe {
        assert_invalid("self", || range.map(page + 1, page, &memory));
        assert_invalid("self", || range.buffer::<u32>(page, page));
        range.map(page, page, &memory)?;
        range.set_access(page, page, &fixture.device, MemAccess::READ_WRITE)?;
        answer("hipMemGetAccess", "flags", 3_u64);
        assert_eq!(range.access(page, &fixture.device)?, MemAccess::READ_WRITE);
        range.unmap(0, page)?;
        range.buffer(page, 2)?
    };
    assert_called(
        "hipMemMap",
        &[("ptr", buffer.as_raw().addr()), ("size", page)],
    );
    drop(range);
    fixture.stream.fill_async(&mut buffer, .., 1)?;
    assert_eq!(fixture.read(&buffer)?, [1, 1]);
    drop(buffer);
    assert_called("hipMemAddressFree", &[("size", 2 * page)]);
    Ok(())
}

fn memory_and_events_pass_between_processes() -> Result<()> {
    let (fixture, handle) = (Fixture::new()?, IpcHandle::from_bytes([7; 64]));
    answer("hipIpcGetMemHandle", "handle", [7_u8; 64]);
    answer("hipIpcGetEventHandle", "handle", [7_u8; 64]);
    answer("hipMemPoolExportPointer", "export_data", [7_u8; 64]);
    let (buffer, event) = (fixture.zeros(1)?, Event::new(&fixture.device)?);
    assert_eq!(
        [
            buffer.export()?,
            buffer.export_from_pool()?,
            event.export()?
        ],
        [handle; 3]
    );
    // SAFETY: the driver makes something new for each, and nothing reads it.
    let mut opened = unsafe {
        Event::import(&fixture.device, handle)?.wait()?;
        [
            Buffer::<u32>::import(&fixture.device, handle, 4)?,
            MemPool::new(&fixture.device)?.import_buffer(handle, 4)?,
        ]
    };
    // SAFETY: the parameter's type is these bytes.
    let imported: [u8; 64] = unsafe { passed("hipMemPoolImportPointer", "export_data") };
    assert_eq!(imported, [7; 64]);
    opened
        .iter_mut()
        .try_for_each(|buffer| fixture.stream.zero_async(buffer, ..).map(drop))
}

fn descriptors_are_exported_and_imported() -> Result<()> {
    let fixture = Fixture::new()?;
    let exports = [
        ("hipMemPoolExportToShareableHandle", "shared_handle"),
        ("hipMemExportToShareableHandle", "shareableHandle"),
        ("hipMemGetHandleForAddressRange", "handle"),
    ];
    let numbers = exports.map(|(function, param)| {
        let number = file().into_raw_fd();
        answer(function, param, number);
        number
    });
    let files = [
        MemPool::shareable(&fixture.device)?.export()?,
        PhysicalMemory::shareable(&fixture.device, 256)?.export()?,
        fixture.zeros(1)?.export_dma_buf()?,
    ];
    // A pool's is a duplicate.
    assert_eq!(files.each_ref().map(AsRawFd::as_raw_fd)[1..], numbers[1..]);
    // SAFETY: the driver reads no file.
    unsafe {
        MemPool::import(&fixture.device, files[0].as_fd())?;
        PhysicalMemory::import(&fixture.device, files[1].as_fd())?;
    }
    // C takes a descriptor's number as the pointer, and not its address.
    for number in [
        last("hipMemPoolImportFromShareableHandle").get("shared_handle"),
        last("hipMemImportFromShareableHandle").get("osHandle"),
    ] {
        assert!((1..1 << 16).contains(&number), "{number}");
    }
    Ok(())
}

fn imported_memory_outlives_its_parts() -> Result<()> {
    let device = Device::new(1)?;
    // SAFETY: the driver reads no file, and nothing reads the memory.
    let (buffer, mipmaps) = unsafe {
        let memory = ExternalMemory::import(&device, file(), 256, false)?;
        (
            memory.buffer::<u32>(0, 4)?,
            memory.mipmapped_array::<u8>(16, 4.into(), 2, ArrayFlags::DEFAULT)?,
        )
    };
    drop(buffer);
    assert_eq!(count("hipExternalMemory_t"), 1);
    drop(mipmaps);
    assert_eq!(count("hipExternalMemory_t"), 0);
    Ok(())
}

fn semaphores_are_not_imported_on_amd() -> Result<()> {
    let device = Device::new(1)?;
    // SAFETY: nothing is imported.
    assert_refused(ErrorKind::Unsupported, "semaphores", || unsafe {
        ExternalSemaphore::import(&device, file(), true)
    });
    Ok(())
}

fn a_semaphore_outlives_its_commands() -> Result<()> {
    let fixture = Fixture::on(0)?;
    let raw = driver(|driver| driver.ledger.create("hipExternalSemaphore_t", &[]));
    // SAFETY: the semaphore is live and has no other owner, and it is signalled before the wait.
    let waited = unsafe {
        let semaphore =
            ExternalSemaphore::from_raw(&fixture.device, std::ptr::without_provenance_mut(raw))?;
        fixture.stream.signal_semaphore(&semaphore, 5)?;
        fixture.stream.wait_semaphore(&semaphore, 5)?
    };
    assert!(waited.is_complete()?);
    Ok(())
}
