//! This process exports, and another one imports and fills.

use crate::fixture::*;
use bindery_hip::*;
use std::os::fd::AsFd;
use std::process::Stdio;

cases![buffers_and_events, pools, physical_memory];

fn spell(handle: IpcHandle) -> String {
    handle.to_bytes().map(|byte| byte.to_string()).join(",")
}

fn read(text: &str) -> IpcHandle {
    let bytes: Vec<u8> = text
        .split(',')
        .map(|digits| digits.parse().unwrap())
        .collect();
    IpcHandle::from_bytes(bytes.try_into().unwrap())
}

/// The other process's part.
pub fn play(role: &str) -> Option<Result<()>> {
    let import = |words: &[&str]| {
        let device = Device::preferred()?;
        let stream = Stream::new(&device)?;
        // SAFETY: the handles are of live buffers of four numbers, and of a live event. The
        // exporter waits for this process.
        let mut buffer = unsafe {
            match words {
                [buffer, event] => {
                    stream.wait_event(&Event::import(&device, read(event))?)?;
                    Buffer::<u32>::import(&device, read(buffer), 4)?
                }
                _ => MemPool::import(&device, std::io::stdin().as_fd())?
                    .import_buffer(read(words[0]), 4)?,
            }
        };
        assert_eq!(stream.read_to_vec(&buffer)?, [5; 4]);
        stream.fill(&mut buffer, .., 6)
    };
    Some(import(
        &role.strip_prefix("import ")?.split(' ').collect::<Vec<_>>(),
    ))
}

fn buffers_and_events(fixture: &Fixture) -> Result<()> {
    let event = Event::with_flags(
        &fixture.device,
        EventFlags::INTERPROCESS | EventFlags::DISABLE_TIMING,
    )?;
    let mut buffer = fixture.counting(4)?;
    fixture.stream.fill_async(&mut buffer, .., 5)?;
    fixture.stream.record(&event)?;
    in_another_process(
        &format!(
            "import {} {}",
            spell(buffer.export()?),
            spell(event.export()?)
        ),
        Stdio::null(),
    );
    assert_eq!(fixture.stream.read_to_vec(&buffer)?, [6; 4]);
    Ok(())
}

fn pools(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    let pool = MemPool::shareable(device)?;
    let mut buffer = stream.allocate_from::<u32>(&pool, 4)?;
    stream.fill(&mut buffer, .., 5)?;
    let file = pool.export()?;
    in_another_process(
        &format!("import {}", spell(buffer.export_from_pool()?)),
        file.into(),
    );
    assert_eq!(stream.read_to_vec(&buffer)?, [6; 4]);
    Ok(())
}

fn physical_memory(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    let bytes = device.allocation_granularity()?;
    let (memory, range) = (
        PhysicalMemory::shareable(device, bytes)?,
        AddressRange::reserve(device, bytes)?,
    );
    // SAFETY: the descriptor is that export.
    let imported = unsafe { PhysicalMemory::import(device, memory.export()?.as_fd()) }?;
    for (memory, writes) in [(memory, true), (imported, false)] {
        // SAFETY: it is mapped once at a time, and written before it is read.
        unsafe {
            range.map(0, bytes, &memory)?;
            range.set_access(0, bytes, device, MemAccess::READ_WRITE)?;
            let mut buffer = range.buffer::<u32>(0, 2)?;
            if writes {
                stream.write(&mut buffer, 0, &[3, 4])?;
            }
            assert_eq!(stream.read_to_vec(&buffer)?, [3, 4]);
            drop(buffer);
            range.unmap(0, bytes)?;
        }
    }
    Ok(())
}
