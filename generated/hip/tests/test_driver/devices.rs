//! The runtime and its devices: each question reaches C, and its answer comes back.

use crate::driver::{answer, assert_called, driver, fail_next, last, passed};
use crate::harness::cases;
use bindery_hip::*;

cases! {
    the_runtime_tells_its_version,
    the_runtime_tells_of_errors,
    no_device_is_an_empty_list,
    devices_are_listed_and_found,
    a_device_describes_itself,
    a_device_tells_of_its_memory,
    settings_reach_the_device,
    settings_come_back,
    peers_are_named_in_order,
}

fn the_runtime_tells_its_version() -> Result<()> {
    init()?;
    assert_eq!(backend()?.to_string(), "HIP 7.1");
    assert_eq!([runtime_version()?, driver_version()?], [70_125_424; 2]);
    answer("hiprtcVersion", "major", 9);
    assert_eq!(compiler_version()?, (9, 0));
    answer("hipGetProcAddress", "pfn", 0x40_usize);
    assert_eq!(function_address("hipInit", 701)?.addr(), 0x40);
    assert_eq!(last("hipGetProcAddress").text("symbol"), "hipInit");
    start_profiler().and(stop_profiler())
}

fn the_runtime_tells_of_errors() -> Result<()> {
    assert_eq!([last_error()?, take_last_error()?], [Status::SUCCESS; 2]);
    fail_next("hipGetLastError", Status::OUT_OF_MEMORY);
    assert_eq!(take_last_error()?, Status::OUT_OF_MEMORY);
    let texts = [
        Status::SUCCESS.runtime_name()?,
        Status::SUCCESS.description()?,
        CompilerStatus::SUCCESS.description()?,
    ];
    assert_eq!(
        texts.each_ref().map(Option::as_deref),
        [Some("no error"); 3]
    );
    Ok(())
}

/// Misuse: no device is present.
fn no_device_is_an_empty_list() -> Result<()> {
    driver(|driver| driver.api.devices = 0);
    assert_eq!(Device::all()?, []);
    assert_eq!(
        Device::preferred().unwrap_err().status(),
        Some(Status::NO_DEVICE)
    );
    fail_next("hipGetDeviceCount", Status::OUT_OF_MEMORY);
    assert_eq!(
        Device::all().unwrap_err().status(),
        Some(Status::OUT_OF_MEMORY)
    );
    Ok(())
}

fn devices_are_listed_and_found() -> Result<()> {
    let devices = Device::all()?;
    assert_eq!(devices, [Device::preferred()?, Device::new(1)?]);
    assert_eq!(
        Device::new(2).unwrap_err().status(),
        Some(Status::INVALID_DEVICE)
    );
    answer("hipDeviceGetByPCIBusId", "device", 1);
    assert_eq!(Device::at_pci_address("0000:03:00.0")?, devices[1]);
    assert_eq!(
        last("hipDeviceGetByPCIBusId").text("pciBusId"),
        "0000:03:00.0"
    );
    answer("hipChooseDeviceR0600", "device", 1);
    assert_eq!(Device::closest_to(9, 4)?, devices[1]);
    // SAFETY: that is the parameter's type.
    let wanted: sys::hipDeviceProp_tR0600 = unsafe { passed("hipChooseDeviceR0600", "prop") };
    assert_eq!((wanted.major, wanted.minor), (9, 4));
    Ok(())
}

fn a_device_describes_itself() -> Result<()> {
    let device = Device::new(1)?;
    let properties = device.properties()?;
    assert_eq!(
        (properties.name(), properties.warp_size()),
        ("Test device 1".into(), 64)
    );
    answer("hipDeviceGetName", "name", *b"gpu\0");
    answer("hipDeviceGetPCIBusId", "pciBusId", *b"03:0\0");
    assert_eq!([device.name()?, device.pci_address()?], ["gpu", "03:0"]);
    answer("hipDeviceGetUuid", "uuid", [7_u8; 16]);
    assert_eq!(device.uuid()?, [7; 16]);
    answer("hipDeviceComputeCapability", "major", 9);
    answer("hipDeviceComputeCapability", "minor", 4);
    assert_eq!(device.compute_capability()?, (9, 4));
    answer("hipDeviceGetAttribute", "pi", 64);
    assert_eq!(device.attribute(DeviceAttribute::WARP_SIZE)?, 64);
    let key = sys::hipDeviceAttributeWarpSize.0 as usize;
    assert_called("hipDeviceGetAttribute", &[("attr", key), ("deviceId", 1)]);
    answer("hipDevicePrimaryCtxGetState", "active", 1);
    assert!(device.context_state()?.1);
    answer("hipDeviceGetStreamPriorityRange", "greatestPriority", -1);
    assert_eq!(device.stream_priorities()?, (0, -1));
    Ok(())
}

fn a_device_tells_of_its_memory() -> Result<()> {
    let device = Device::new(1)?;
    answer("hipDeviceTotalMem", "bytes", 1_usize << 40);
    assert_eq!(device.total_memory()?, 1 << 40);
    answer("hipMemGetInfo", "free", 3_usize);
    answer("hipMemGetInfo", "total", 5_usize);
    assert_eq!(device.free_and_total_memory()?, (3, 5));
    answer("hipDeviceGetTexture1DLinearMaxWidth", "max_width", 99_usize);
    assert_eq!(device.max_linear_texture_width::<[u8; 2]>()?, 99);
    answer("hipDeviceGetGraphMemAttribute", "value", 1_u64 << 33);
    assert_eq!(
        device.graph_memory(GraphMemoryCounter::USED_MEM_HIGH)?,
        1 << 33
    );
    device.reset_graph_memory_counter(GraphMemoryCounter::USED_MEM_HIGH)?;
    device.trim_graph_memory()?;
    assert_called("hipDeviceGraphMemTrim", &[("device", 1)]);
    Ok(())
}

fn settings_reach_the_device() -> Result<()> {
    let device = Device::new(1)?;
    device.set_limit(Limit::MALLOC_HEAP_SIZE, 4096)?;
    assert_called("hipDeviceSetLimit", &[("limit", 2), ("value", 4096)]);
    device.set_flags(DeviceFlags::from_raw(4))?;
    assert_called("hipSetDeviceFlags", &[("flags", 4)]);
    device.set_cache_config(CacheConfig::PREFER_L1)?;
    assert_called("hipDeviceSetCacheConfig", &[("cacheConfig", 2)]);
    device.set_bank_size(BankSize::EIGHT_BYTE)?;
    assert_called("hipDeviceSetSharedMemConfig", &[("config", 2)]);
    // SAFETY: nothing exists on the device.
    unsafe { device.reset() }
}

fn settings_come_back() -> Result<()> {
    let device = Device::new(1)?;
    answer("hipDeviceGetLimit", "pValue", 1024_usize);
    assert_eq!(device.limit(Limit::STACK_SIZE)?, 1024);
    answer("hipGetDeviceFlags", "flags", 4);
    assert_eq!(device.flags()?.as_raw(), 4);
    answer("hipDeviceGetCacheConfig", "cacheConfig", 2);
    assert_eq!(device.cache_config()?, CacheConfig::PREFER_L1);
    answer("hipDeviceGetSharedMemConfig", "pConfig", 2);
    assert_eq!(device.bank_size()?, BankSize::EIGHT_BYTE);
    Ok(())
}

fn peers_are_named_in_order() -> Result<()> {
    let (device, peer) = (Device::new(1)?, Device::new(0)?);
    answer("hipDeviceCanAccessPeer", "canAccessPeer", 1);
    assert!(device.can_access_peer(&peer)?);
    assert_called(
        "hipDeviceCanAccessPeer",
        &[("deviceId", 1), ("peerDeviceId", 0)],
    );
    device.peer_attribute(&peer, PeerAttribute::from_raw(1))?;
    assert_called(
        "hipDeviceGetP2PAttribute",
        &[("attr", 1), ("srcDevice", 1), ("dstDevice", 0)],
    );
    answer("hipExtGetLinkTypeAndHopCount", "hopcount", 2);
    assert_eq!(device.link_to(&peer)?, (0, 2));
    peer.enable_peer_access(&device)?;
    assert_called("hipDeviceEnablePeerAccess", &[("peerDeviceId", 1)]);
    peer.disable_peer_access(&device)?;
    assert_called("hipDeviceDisablePeerAccess", &[("peerDeviceId", 1)]);
    Ok(())
}
