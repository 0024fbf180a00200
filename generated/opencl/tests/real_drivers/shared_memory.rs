//! Shared virtual memory, and Intel's unified shared memory.

use crate::fixture::{Fixture, Needs, cases};
use crate::kernels::{ADD, Add};
use bindery_opencl::*;

const SVM: Needs = Needs::Feature(Feature::Svm);
const USM: Needs = Needs::Extension("cl_intel_unified_shared_memory");

cases! {
    svm_is_transferred_and_mapped if SVM,
    a_kernel_follows_a_pointer_into_other_svm if SVM,
    fine_grained_svm_is_a_slice if Needs::Device("fine-grained SVM", |device| {
        Ok(device.info(DeviceInfo::SVM_CAPABILITIES)?.contains(SvmCapabilities::FINE_GRAIN_BUFFER))
    }),
    usm_of_each_kind_is_transferred if USM,
    shared_usm_migrates if USM,
}

fn svm_is_transferred_and_mapped(Fixture { queue, .. }: &Fixture) -> Result<()> {
    let source = Svm::from_slice(queue, SvmFlags::READ_WRITE, &[1_u32, 2, 3])?;
    let mut svm = Svm::zeroed(queue, SvmFlags::READ_WRITE, 6)?;
    queue.copy_svm(&source, 1.., &mut svm, 1)?;
    queue.fill_svm(&mut svm, 4.., 7)?;
    queue.map_svm_mut(&mut svm, 5..)?[0] += 1;
    queue.migrate_svm(&mut svm, MigrationFlags::default())?;
    assert_eq!(*queue.map_svm(&mut svm, ..)?, [0, 2, 3, 0, 7, 8]);
    assert_eq!(queue.read_svm_async(&svm, 4, vec![0; 2])?.wait()?, [7, 8]);
    assert_eq!(
        svm.host_slice().unwrap_err().kind(),
        ErrorKind::InvalidArgument
    );
    let freed = queue.free_svm(svm)?;
    freed.wait()?;
    assert_eq!(freed.info(EventInfo::COMMAND_TYPE)?, CommandType::SVM_FREE);
    Ok(())
}

fn a_kernel_follows_a_pointer_into_other_svm(fixture: &Fixture) -> Result<()> {
    let mut kernel =
        fixture.kernel("kernel void poke(global ulong *p) { *(global uint *)*p = 5; }")?;
    let mut target = Svm::<u32>::zeroed(&fixture.queue, SvmFlags::READ_WRITE, 1)?;
    let pointer = Svm::from_slice(
        &fixture.queue,
        SvmFlags::READ_ONLY,
        &[target.as_raw() as u64],
    )?;
    // SAFETY: the pointer is to one `uint`, the driver is told of it, and both allocations are
    // kept until the map, which waits for the kernel on this in-order queue.
    unsafe {
        kernel.set_exec_info(sys::CL_KERNEL_EXEC_INFO_SVM_PTRS, &[target.as_raw()])?;
        fixture.queue.launch(&mut kernel, 1, (&pointer,))?;
    }
    assert_eq!(*fixture.queue.map_svm(&mut target, ..)?, [5]);
    Ok(())
}

fn fine_grained_svm_is_a_slice(Fixture { queue, .. }: &Fixture) -> Result<()> {
    let mut svm = Svm::<u8>::zeroed(
        queue,
        SvmFlags::READ_WRITE | SvmFlags::FINE_GRAIN_BUFFER,
        1 << 22,
    )?;
    let _running = queue.fill_svm_async(&mut svm, 1.., 4)?;
    assert!(matches!(svm.host_slice()?, [0, 4, .., 4]));
    Ok(())
}

fn usm_of_each_kind_is_transferred(fixture: &Fixture) -> Result<()> {
    let (queue, mut add): (_, Add) = (&fixture.queue, fixture.kernel(ADD)?);
    for kind in [UsmKind::HOST, UsmKind::DEVICE, UsmKind::SHARED] {
        let (mut usm, mut copy) = (Usm::zeroed(queue, kind, 4)?, Usm::zeroed(queue, kind, 4)?);
        assert_eq!(
            (usm.info(UsmInfo::TYPE)?, usm.info(UsmInfo::SIZE)?),
            (kind, 16)
        );
        queue.write_usm(&mut usm, 1, &[1_u32])?;
        queue.fill_usm(&mut usm, 2.., 2)?;
        // SAFETY: there is one work-item for each element, and the queue is in order.
        unsafe { queue.launch(&mut add, 4, (10_u32, &mut usm)) }?;
        queue.copy_usm(&usm, ..3, &mut copy, 1)?;
        let mut data = [0; 4];
        queue.read_usm(&copy, 0, &mut data)?;
        assert_eq!(data, [0, 10, 11, 12]);
        assert_eq!(
            copy.host_slice().ok(),
            (kind != UsmKind::DEVICE).then_some(&mut data[..])
        );
    }
    Ok(())
}

fn shared_usm_migrates(Fixture { queue, .. }: &Fixture) -> Result<()> {
    let mut usm = Usm::<u8>::zeroed(queue, UsmKind::SHARED, 2)?;
    usm.host_slice()?[1] = 6;
    queue.migrate_usm(&mut usm, .., MigrationFlags::HOST)?;
    assert_eq!(usm.host_slice()?, [0, 6]);
    Ok(())
}
