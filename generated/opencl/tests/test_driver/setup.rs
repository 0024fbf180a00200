//! Platforms, devices, contexts and queues.

use crate::driver::{arguments, assert_invalid, driver, last};
use crate::fixture::{Fixture, raw};
use crate::harness::cases;
use bindery_opencl::sys::*;
use bindery_opencl::*;
use std::num::NonZeroU32;

cases! {
    no_platform_is_an_empty_list_at_once,
    no_device_is_an_empty_list,
    devices_are_listed_by_platform_and_type,
    a_device_is_partitioned_in_three_ways,
    the_timers_are_not_mixed_up,
    a_context_names_its_platform_and_has_its_devices,
    a_context_is_terminated,
    a_queue_gets_only_the_hints_that_are_given,
    a_device_queue_has_its_size_and_can_be_the_default,
    a_host_queue_cannot_be_on_the_device,
}

fn no_platform_is_an_empty_list_at_once() -> Result<()> {
    driver(|driver| driver.api.platforms.clear());
    assert_eq!(Platform::all()?, []);
    assert_eq!(driver(|driver| driver.log.len()), 1);
    assert_eq!(Device::all()?, []);
    Ok(())
}

fn no_device_is_an_empty_list() -> Result<()> {
    driver(|driver| driver.api.devices.clear());
    assert_eq!(Platform::all()?[0].devices(DeviceType::ALL)?, []);
    let error = Device::preferred().unwrap_err();
    assert_eq!(error.status(), Some(Status::DEVICE_NOT_FOUND));
    Ok(())
}

fn devices_are_listed_by_platform_and_type() -> Result<()> {
    let (platforms, all) = (Platform::all()?, Device::all()?);
    assert_eq!(platforms[1].info(PlatformInfo::NAME)?, "Bare");
    assert_eq!(platforms[0].devices(DeviceType::CPU)?, all[1..2]);
    assert_eq!(all[2].info(DeviceInfo::PLATFORM)?, platforms[1]);
    driver(|driver| driver.api.devices.swap(0, 1));
    assert_eq!(
        Device::preferred()?.info(DeviceInfo::TYPE)?,
        DeviceType::GPU
    );
    Ok(())
}

fn a_device_is_partitioned_in_three_ways() -> Result<()> {
    let device = Device::preferred()?;
    let units = |parts: Vec<Device>| -> Result<Vec<u32>> {
        assert_eq!(
            parts[0].info(DeviceInfo::PARENT_DEVICE)?,
            Some(device.clone())
        );
        let units = parts
            .iter()
            .map(|device| device.info(DeviceInfo::MAX_COMPUTE_UNITS));
        units.collect()
    };
    assert_eq!(units(device.partition_equally(NonZeroU32::MIN)?)?, [1; 4]);
    assert_eq!(units(device.partition_by_counts(&[1, 3])?)?, [1, 3]);
    assert_eq!(
        units(device.partition_by_affinity(AffinityDomain::NUMA)?)?,
        [2, 2]
    );
    let by_domain = CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN as usize;
    let properties = last("clCreateSubDevices").list("properties");
    assert_eq!(
        properties,
        [by_domain, CL_DEVICE_AFFINITY_DOMAIN_NUMA as usize]
    );
    assert_eq!(device.info(DeviceInfo::PARENT_DEVICE)?, None);
    Ok(())
}

fn the_timers_are_not_mixed_up() -> Result<()> {
    let device = Device::preferred()?;
    assert_eq!(device.device_and_host_time()?, (1000, 2000));
    assert_eq!(device.host_time()?, 2000);
    Ok(())
}

fn a_context_names_its_platform_and_has_its_devices() -> Result<()> {
    let platform = Platform::all()?.remove(0);
    let devices = platform.devices(DeviceType::ALL)?;
    let named = [CL_CONTEXT_PLATFORM as usize, platform.as_raw().addr()];
    assert_eq!(Context::new(&devices)?.info(ContextInfo::DEVICES)?, devices);
    assert_eq!(last("clCreateContext").list("properties"), named);

    let of_type = Context::from_type(&platform, DeviceType::CPU)?;
    assert_eq!(of_type.info(ContextInfo::DEVICES)?, devices[1..]);

    // SAFETY: the property is a plain boolean.
    unsafe { Context::with_properties(&[CL_CONTEXT_INTEROP_USER_SYNC, 1], &devices) }?;
    let added = [CL_CONTEXT_INTEROP_USER_SYNC as usize, 1];
    assert_eq!(
        last("clCreateContext").list("properties"),
        [named, added].concat()
    );
    Ok(())
}

fn a_context_is_terminated() -> Result<()> {
    let fixture = Fixture::full()?;
    // SAFETY: the context has no memory, and its objects are only dropped.
    unsafe { fixture.context.terminate() }?;
    assert_eq!(
        arguments("clTerminateContextKHR", ["context"]),
        raw![fixture.context]
    );
    Ok(())
}

fn a_queue_gets_only_the_hints_that_are_given() -> Result<()> {
    let Fixture {
        context, device, ..
    } = Fixture::full()?;
    let profiling = QueueProperties::PROFILING_ENABLE;
    let basic = [
        CL_QUEUE_PROPERTIES as usize,
        CL_QUEUE_PROFILING_ENABLE as usize,
    ];

    let queue = Queue::with_hints(&context, &device, profiling, Some(QueuePriority::LOW), None)?;
    let priority = [
        CL_QUEUE_PRIORITY_KHR as usize,
        CL_QUEUE_PRIORITY_LOW_KHR as usize,
    ];
    let properties = last("clCreateCommandQueueWithProperties").list("properties");
    assert_eq!(properties, [basic, priority].concat());
    assert_eq!(
        (queue.context()?, queue.device()?),
        (context.clone(), device.clone())
    );

    Queue::with_hints_khr(&context, &device, profiling, None, Some(QueueThrottle::MED))?;
    let throttle = [
        CL_QUEUE_THROTTLE_KHR as usize,
        CL_QUEUE_THROTTLE_MED_KHR as usize,
    ];
    let properties = last("clCreateCommandQueueWithPropertiesKHR").list("properties");
    assert_eq!(properties, [basic, throttle].concat());

    let queue = Queue::with_properties(&context, &device, profiling)?;
    assert_eq!(queue.info(QueueInfo::PROPERTIES)?, profiling);
    Ok(())
}

fn a_device_queue_has_its_size_and_can_be_the_default() -> Result<()> {
    let Fixture {
        context, device, ..
    } = Fixture::full()?;
    let queue = DeviceQueue::new(&context, &device, NonZeroU32::new(4096))?;
    let properties = last("clCreateCommandQueueWithProperties").list("properties");
    assert_eq!(properties[2..], [CL_QUEUE_SIZE as usize, 4096]);
    let on_device = QueueProperties::ON_DEVICE | QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE;
    assert_eq!(queue.info(QueueInfo::PROPERTIES)?, on_device);

    let default = DeviceQueue::new_default(&context, &device, None)?;
    let properties = default.info(QueueInfo::PROPERTIES)?;
    assert_eq!(properties, on_device | QueueProperties::ON_DEVICE_DEFAULT);

    // SAFETY: no kernel runs, and the context ends with the queue.
    unsafe { queue.make_default(&context, &device) }?;
    let names = ["context", "device", "command_queue"];
    assert_eq!(
        arguments("clSetDefaultDeviceCommandQueue", names),
        raw![context, device, queue]
    );
    Ok(())
}

fn a_host_queue_cannot_be_on_the_device() -> Result<()> {
    let Fixture {
        context, device, ..
    } = Fixture::full()?;
    let on_device = QueueProperties::ON_DEVICE;
    assert_invalid("`properties`", || {
        Queue::with_properties(&context, &device, on_device)
    });
    let error = Queue::with_hints(&context, &device, on_device, None, None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    Ok(())
}
