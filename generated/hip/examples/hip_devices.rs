//! Lists the devices of whichever runtime is installed.

use bindery_hip::{Device, DeviceAttribute, Result, backend};

fn main() -> Result<()> {
    let devices = Device::all()?;
    println!("{} has {} devices", backend()?, devices.len());
    for device in devices {
        let properties = device.properties()?;
        assert_eq!(properties.name(), device.name()?);
        println!("{}: {}", device.as_raw(), properties.name());
        println!(
            "  {} at {}",
            properties.architecture(),
            device.pci_address()?
        );
        println!(
            "  {} multiprocessors, warps of {}, {} MiB",
            properties.multiprocessors(),
            device.attribute(DeviceAttribute::WARP_SIZE)?,
            device.total_memory()? >> 20
        );
    }
    Ok(())
}
