//! Each kind of memory is allocated, used and freed.

use crate::fixture::*;
use bindery_hip::*;

cases![
    fresh_memory_is_zero,
    empty_memory,
    pinned_memory,
    memory_on_the_host_is_mapped,
    managed_memory,
    managed_memory_on_numa_nodes needs Nvidia,
    what_is_known_of_an_address,
    pools,
    a_buffer_grows_in_place,
];

fn fresh_memory_is_zero(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    const LEN: usize = 1 << 20;
    type Allocate = fn(&Device, &Stream) -> Result<Buffer<u32>>;
    let kinds: [Allocate; 5] = [
        |device, _| Buffer::zeroed(device, LEN),
        |device, _| Buffer::zeroed_on_host(device, LEN),
        |device, _| Managed::zeroed(device, LEN).map(Into::into),
        |device, _| Pitched::zeroed(device, [1000, 1000]).map(Into::into),
        |_, stream| stream.allocate(LEN),
    ];
    // Each round may get the memory that the last one soiled.
    for allocate in kinds.iter().cycle().take(15) {
        let mut buffer = allocate(device, stream)?;
        assert!(
            device
                .read_to_vec(&buffer)?
                .iter()
                .all(|number| *number == 0)
        );
        stream.fill_async(&mut buffer, .., u32::MAX)?;
        stream.free(buffer)?;
        let mut pinned = Pinned::<u32>::zeroed(device, LEN)?;
        assert!(pinned.iter().all(|number| *number == 0));
        pinned.fill(1);
    }
    Ok(())
}

fn empty_memory(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    let mut buffer = Buffer::<u32>::from_slice(device, &[])?;
    stream.fill(&mut buffer, .., 1)?;
    assert!(
        stream
            .read_async(&buffer, 0, Pinned::zeroed(device, 0)?)?
            .wait()?
            .is_empty()
    );
    assert!(Buffer::<u32>::zeroed_on_host(device, 0)?.map()?.is_empty());
    stream.free(stream.allocate::<u32>(0)?)?;
    assert_refused(Buffer::<()>::zeroed(device, 1), "has no size");
    Ok(())
}

fn pinned_memory(fixture: &Fixture) -> Result<()> {
    let Fixture { device, stream, .. } = fixture;
    let mut pinned = Pinned::<u32>::zeroed_with_flags(device, 4, HostFlags::MAPPED)?;
    assert!(
        pinned
            .flags()?
            .contains(HostFlags::MAPPED | HostFlags::PORTABLE)
    );
    let args = (pinned.device_address()?, 3_u32, 4_usize);
    // SAFETY: the types are the kernel's, and the slice is not used until the wait.
    unsafe { stream.launch(&fixture.module.kernel("add")?, Grid::new(1, 4), args) }?;
    stream.synchronize()?;
    assert_eq!(pinned.into_vec(), [3; 4]);

    let vector = vec![0; 1 << 16];
    let (address, buffer) = (vector.as_ptr(), fixture.counting(1 << 16)?);
    let locked = Pinned::from_vec(device, vector)?;
    // SAFETY: nothing frees the vector meanwhile.
    let info = unsafe { PointerInfo::of(address) }?;
    assert_eq!(info.memory_type, MemoryType::HOST);
    let vector = stream.read_async(&buffer, 0, locked)?.wait()?.into_vec();
    assert_eq!((vector.as_ptr(), vector), (address, counting(1 << 16)));
    Ok(())
}

fn memory_on_the_host_is_mapped(fixture: &Fixture) -> Result<()> {
    let mut host = Buffer::<u32>::zeroed_on_host(&fixture.device, 4)?;
    let mut numbers = fixture.counting(4)?;
    fixture.delay(&fixture.stream)?;
    fixture.stream.copy_async(&numbers, .., &mut host, 0)?;
    assert_eq!(*host.map()?, [0, 1, 2, 3]);
    host.map_mut()?.reverse();
    fixture.stream.fill(&mut host, ..1, 0x0100_0009)?;
    fixture.stream.write(&mut host, 3, &[8])?;
    fixture.stream.copy(&host, .., &mut numbers, 0)?;
    assert_eq!(
        fixture.stream.read_to_vec(&numbers)?,
        [0x0100_0009, 2, 1, 8]
    );
    assert_refused(numbers.map(), "the host cannot reach");
    Ok(())
}

fn managed_memory(fixture: &Fixture) -> Result<()> {
    let Fixture { device, stream, .. } = fixture;
    let mut managed = Managed::from_slice(device, &counting(1 << 16))?;
    device.advise(&managed, .., Advice::SET_PREFERRED_LOCATION)?;
    assert_eq!(
        managed.attribute(RangeAttribute::PREFERRED_LOCATION)?,
        device.as_raw()
    );
    managed.map_mut()?[0] = 100;
    stream.prefetch_async(&managed, ..)?;
    // SAFETY: the prefetch below is on the same stream, and waits.
    unsafe { fixture.add(stream, &mut managed, 1) }?;
    stream.prefetch_to_host(&managed, ..)?;
    assert_eq!(
        managed.attribute(RangeAttribute::LAST_PREFETCH_LOCATION)?,
        -1
    );
    // SAFETY: this allows everyone.
    unsafe { stream.attach(&mut managed, Attachment::GLOBAL) }?;
    assert_eq!(managed.map()?[..3], [101, 2, 3]);
    Ok(())
}

fn managed_memory_on_numa_nodes(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    let managed = Managed::from_slice(device, &counting(1 << 16))?;
    managed.prefer_numa_node(0)?;
    stream.prefetch_to_numa_node(&managed, .., 0)?;
    assert_eq!(*managed.map()?, counting(1 << 16));
    Ok(())
}

fn what_is_known_of_an_address(fixture: &Fixture) -> Result<()> {
    let (mut buffer, other) = (fixture.counting(100)?, fixture.counting(1)?);
    let info = buffer.pointer_info()?;
    assert_eq!(
        (info.memory_type, info.device),
        (MemoryType::DEVICE, Some(fixture.device))
    );
    // SAFETY: it is this function's own variable.
    let info = unsafe { PointerInfo::of(&raw const info) }?;
    assert_eq!(
        (info.memory_type, info.device),
        (MemoryType::UNREGISTERED, None)
    );
    assert_eq!(
        (buffer.allocation()?, buffer.allocated_bytes()?),
        ((buffer.as_raw(), 400), 400)
    );
    assert_ne!(buffer.id()?, other.id()?);
    buffer.set_synchronous(true)?;

    let raw = buffer.into_raw();
    // SAFETY: it is that allocation, which has no other owner.
    let buffer = unsafe { Buffer::<u32>::from_raw(&fixture.device, raw, 100) }?;
    assert_eq!(fixture.stream.read_to_vec(&buffer)?, counting(100));
    Ok(())
}

fn pools(fixture: &Fixture) -> Result<()> {
    let Fixture { device, stream, .. } = fixture;
    let pool = MemPool::new(device)?;
    pool.set_attribute(PoolAttribute::RELEASE_THRESHOLD, 1 << 40)?;
    pool.set_attribute(PoolAttribute::REUSE_ALLOW_OPPORTUNISTIC, 0)?;
    assert_eq!(pool.attribute(PoolAttribute::RELEASE_THRESHOLD)?, 1 << 40);
    assert_eq!(pool.attribute(PoolAttribute::REUSE_ALLOW_OPPORTUNISTIC)?, 0);
    pool.allow_access(device)?;
    assert_eq!(pool.access(device)?, MemAccess::READ_WRITE);

    let buffer = stream.allocate_from::<u32>(&pool, 1000)?;
    assert!(pool.attribute(PoolAttribute::USED_MEM_CURRENT)? >= 4000);
    stream.free(buffer)?;
    stream.synchronize()?;
    pool.trim_to(0)?;
    assert_eq!(pool.attribute(PoolAttribute::RESERVED_MEM_CURRENT)?, 0);

    let survivor = stream.allocate_from::<u32>(&MemPool::new(device)?, 2)?;
    assert_eq!(fixture.other_stream()?.read_to_vec(&survivor)?, [0, 0]);

    let default = device.default_pool()?;
    pool.make_current()?;
    assert!(pool.is_current()? && !default.is_current()?);
    default.make_current()
}

fn a_buffer_grows_in_place(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    let step = device.allocation_granularity()?;
    let range = AddressRange::reserve(device, 2 * step)?;
    for part in 0..2 {
        let memory = PhysicalMemory::new(device, step)?;
        assert_eq!(memory.device()?, *device);
        // SAFETY: each part is mapped once, and unmapped below. Only one buffer lives at a time,
        // and each part is filled before it is read.
        let mut buffer = unsafe {
            range.map(part * step, step, &memory)?;
            range.set_access(part * step, step, device, MemAccess::READ_WRITE)?;
            assert_eq!(range.access(part * step, device)?, MemAccess::READ_WRITE);
            range.buffer::<u8>(0, (part + 1) * step)?
        };
        stream.fill(&mut buffer, part * step.., 1 + part as u8)?;
        let found = stream.read_to_vec(&buffer)?;
        assert!(
            found
                .iter()
                .enumerate()
                .all(|(at, byte)| usize::from(*byte) == 1 + at / step)
        );
    }
    // SAFETY: these are the two mappings, and their buffers are gone.
    unsafe {
        assert_refused(range.unmap(2 * step, step), "the call needs");
        range.unmap(0, step)?;
        range.unmap(step, step)
    }
}
