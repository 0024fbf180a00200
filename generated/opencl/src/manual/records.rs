//! The structs that info queries answer with.
//!
//! Each has the layout of its C type, so the driver writes straight into it, and its methods
//! convert the fields.

use super::prelude::*;
use crate::sys::{
    CL_FALSE, cl_device_integer_dot_product_acceleration_properties_khr, cl_name_version,
    cl_queue_family_properties_intel, cl_version,
};
use std::borrow::Cow;
use std::ffi::c_char;
use std::fmt;

// Each is a C struct of integers, or one integer.
runtime::bits!(unsafe Version, NameVersion, PciBusInfo, DotProductAcceleration, QueueFamily);

#[inline]
fn text_in(name: &[c_char]) -> Cow<'_, str> {
    runtime::text_of(bytemuck::cast_slice(name))
}

/// A major, a minor and a patch number, as [`DeviceInfo::NUMERIC_VERSION`] reports them. Later
/// versions compare as greater.
///
/// ```
/// use bindery_opencl::Version;
///
/// let version = Version::new(3, 0, 14);
/// assert!(version >= Version::new(2, 1, 0));
/// assert_eq!((version.major(), version.to_string()), (3, "3.0.14".into()));
/// ```
#[doc(alias = "cl_version")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Version(cl_version);

impl Version {
    /// Packs the numbers, of which 10, 10 and 12 bits count.
    #[inline]
    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self((major & 0x3ff) << 22 | (minor & 0x3ff) << 12 | patch & 0xfff)
    }

    /// The first number.
    #[inline]
    pub const fn major(self) -> u32 {
        self.0 >> 22
    }

    /// The second number.
    #[inline]
    pub const fn minor(self) -> u32 {
        self.0 >> 12 & 0x3ff
    }

    /// The third number.
    #[inline]
    pub const fn patch(self) -> u32 {
        self.0 & 0xfff
    }
}

impl fmt::Display for Version {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major(), self.minor(), self.patch())
    }
}

impl fmt::Debug for Version {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An extension, a language or a built-in kernel, with its version.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{DeviceInfo, NameVersion};
///
/// let extensions: Vec<NameVersion> = device.info(DeviceInfo::EXTENSIONS_WITH_VERSION)?;
/// for extension in extensions {
///     println!("{} has the revision {}", extension.name(), extension.version());
/// }
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[doc(alias = "cl_name_version")]
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct NameVersion(cl_name_version);

impl NameVersion {
    /// The name.
    #[inline]
    pub fn name(&self) -> Cow<'_, str> {
        text_in(&self.0.name)
    }

    /// The version.
    #[inline]
    pub fn version(&self) -> Version {
        Version(self.0.version)
    }
}

impl fmt::Debug for NameVersion {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name(), self.version())
    }
}

/// A device's address on the PCI bus.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{DeviceInfo, PciBusInfo};
///
/// if device.has_extension("cl_khr_pci_bus_info") {
///     let address: PciBusInfo = device.info(DeviceInfo::PCI_BUS_INFO_KHR)?;
///     println!("{:02x}:{:02x}.{}", address.bus, address.device, address.function);
/// }
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[doc(alias = "cl_device_pci_bus_info_khr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
#[non_exhaustive]
pub struct PciBusInfo {
    /// The domain.
    pub domain: u32,
    /// The bus.
    pub bus: u32,
    /// The device.
    pub device: u32,
    /// The function.
    pub function: u32,
}

/// Which integer dot products a device has hardware for.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::DeviceInfo;
///
/// let key = DeviceInfo::INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR;
/// // A device without version 2 of `cl_khr_integer_dot_product` refuses the key.
/// if let Ok(acceleration) = device.info(key) {
///     let [signed, unsigned, _mixed] = acceleration.plain();
///     println!("signed: {signed}, unsigned: {unsigned}");
/// }
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[doc(alias = "cl_device_integer_dot_product_acceleration_properties_khr")]
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct DotProductAcceleration(cl_device_integer_dot_product_acceleration_properties_khr);

impl DotProductAcceleration {
    /// Whether the plain product is accelerated for signed, unsigned and mixed operands.
    #[inline]
    pub fn plain(&self) -> [bool; 3] {
        [
            self.0.signed_accelerated,
            self.0.unsigned_accelerated,
            self.0.mixed_signedness_accelerated,
        ]
        .map(|flag| flag != CL_FALSE)
    }

    /// Whether the product that accumulates with saturation is accelerated for signed, unsigned and
    /// mixed operands.
    #[inline]
    pub fn saturating(&self) -> [bool; 3] {
        [
            self.0.accumulating_saturating_signed_accelerated,
            self.0.accumulating_saturating_unsigned_accelerated,
            self.0.accumulating_saturating_mixed_signedness_accelerated,
        ]
        .map(|flag| flag != CL_FALSE)
    }
}

/// One kind of hardware queue on an Intel device.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::DeviceInfo;
///
/// if device.has_extension("cl_intel_command_queue_families") {
///     for family in device.info(DeviceInfo::QUEUE_FAMILY_PROPERTIES_INTEL)? {
///         println!("{} queues of the family {}", family.count(), family.name());
///     }
/// }
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[doc(alias = "cl_queue_family_properties_intel")]
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct QueueFamily(cl_queue_family_properties_intel);

impl QueueFamily {
    /// The name.
    #[inline]
    pub fn name(&self) -> Cow<'_, str> {
        text_in(&self.0.name)
    }

    /// How many such queues there are.
    #[inline]
    pub fn count(&self) -> u32 {
        self.0.count
    }

    /// The properties that they can have.
    #[inline]
    pub fn properties(&self) -> QueueProperties {
        self.0.properties.into()
    }

    /// The `CL_QUEUE_CAPABILITY_…_INTEL` bits of the commands that they take; 0 means all.
    #[inline]
    pub fn capabilities(&self) -> u64 {
        self.0.capabilities
    }
}
