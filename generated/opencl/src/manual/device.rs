//! Listing platforms and devices, and choosing one.
//!
//! A machine often has a stale driver beside a working one. So a listing leaves out what fails, and
//! is only an error if nothing else is left.

use super::prelude::*;
use crate::sys::CL_DEVICE_NOT_FOUND;
use std::sync::Mutex;

/// Everything in the lists that worked. If that is nothing, the first failure is the error.
fn without_failures<T, L: IntoIterator<Item = T>>(
    lists: impl Iterator<Item = Result<L>>,
) -> Result<Vec<T>> {
    let (mut found, mut failure) = (Vec::new(), None);
    for list in lists {
        match list {
            Ok(list) => found.extend(list),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    match failure {
        Some(error) if found.is_empty() => Err(error),
        _ => Ok(found),
    }
}

impl Platform {
    /// Lists the installed platforms. One that fails to report its version and extensions is left
    /// out. With none installed, the list is empty.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::NoLibrary`] if there is no OpenCL library, and the message names
    /// what was tried. Fails with a status if the loader cannot list the platforms. If every
    /// platform fails, the error is that of the first.
    #[doc(alias = "clGetPlatformIDs")]
    pub fn all() -> Result<Vec<Self>> {
        without_failures(
            Self::try_each()?
                .into_iter()
                .map(|platform| platform.map(Some)),
        )
    }

    fn try_each() -> Result<Vec<Result<Self>>> {
        // PoCL sets its devices up when they are first listed, which making a `Platform` does.
        // Meanwhile it shows other threads no device, or one that is half made.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _guard = runtime::lock(&ONE_AT_A_TIME);
        let handles = Self::handles()?.into_iter();
        // SAFETY: the loader has just listed the platform, and platforms are never freed.
        Ok(handles.map(|raw| unsafe { Self::from_raw(raw) }).collect())
    }

    /// Lists a platform's devices of some types. One that fails to report its version and features
    /// is left out.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::Unsupported`] on a platform before OpenCL 1.2, and with the driver's
    /// status if it cannot list its devices. If every device fails, the error is that of the first.
    #[doc(alias = "clGetDeviceIDs")]
    pub fn devices(&self, device_type: DeviceType) -> Result<Vec<Device>> {
        let handles = self.device_handles(device_type)?.into_iter();
        // SAFETY: the driver has just listed the device, and root devices are never freed.
        without_failures(handles.map(|raw| unsafe { Device::from_raw(raw) }.map(Some)))
    }
}

impl Device {
    /// Lists every device of every platform that works. Platforms before OpenCL 1.2 are left out.
    ///
    /// # Errors
    /// Fails with [`ErrorKind::NoLibrary`] if there is no OpenCL library, and with a status if the
    /// loader cannot list the platforms. A platform's own failure is only the error if no device is
    /// found at all.
    #[inline]
    pub fn all() -> Result<Vec<Self>> {
        let platforms = Platform::try_each()?.into_iter();
        without_failures(platforms.map(|platform| match platform? {
            platform if platform.home().has("1.2") => platform.devices(DeviceType::ALL),
            _ => Ok(Vec::new()),
        }))
    }

    /// Chooses the first GPU among [`Self::all`], or else the first device of any type.
    ///
    /// # Errors
    /// Fails as [`Self::all`] does, and with [`Status::DEVICE_NOT_FOUND`] if there is no device.
    #[inline]
    pub fn preferred() -> Result<Self> {
        let with_type = |device: Self| Ok(Some((device.info(DeviceInfo::TYPE)?, device)));
        let devices = without_failures(Self::all()?.into_iter().map(with_type))?.into_iter();
        let best = devices.min_by_key(|(kind, _)| !kind.contains(DeviceType::GPU));
        best.map(|(_, device)| device)
            .ok_or_else(|| Error::from_status("clGetDeviceIDs", CL_DEVICE_NOT_FOUND))
    }

    /// Whether the device has an optional part of OpenCL.
    #[inline]
    pub fn supports(&self, feature: Feature) -> bool {
        self.home().has(feature.name())
    }

    /// Whether the device has an extension, such as `"cl_khr_fp64"`, in a revision that this
    /// crate can call.
    #[inline]
    pub fn has_extension(&self, name: &str) -> bool {
        name.contains('_') && self.home().has(name)
    }
}
