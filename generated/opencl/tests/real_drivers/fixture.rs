//! What every test starts from.

use bindery_opencl::arg::Signature;
use bindery_opencl::*;
use std::time::Duration;

pub const RW: MemFlags = MemFlags::READ_WRITE;

/// How long a test waits for a callback before it calls it lost.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Fixture {
    pub device: Device,
    pub context: Context,
    pub queue: Queue,
}

impl Fixture {
    pub fn new(device: Device) -> Result<Self> {
        let context = Context::new([&device])?;
        let queue = Queue::new(&context, &device)?;
        Ok(Self {
            device,
            context,
            queue,
        })
    }

    pub fn buffer<T: Pod>(&self, data: &[T]) -> Result<Buffer<T>> {
        Buffer::from_slice(&self.context, RW, data)
    }

    pub fn kernel<S: Signature>(&self, source: &str) -> Result<Kernel<S>> {
        Program::build(&self.context, source, "")?
            .kernels()?
            .remove(0)
            .typed()
    }

    /// PoCL's major version, or `None` on another driver.
    pub fn pocl_version(&self) -> Result<Option<u32>> {
        let version = self
            .device
            .info(DeviceInfo::PLATFORM)?
            .info(PlatformInfo::VERSION)?;
        let release = version.split_once("PoCL ").map(|(_, release)| release);
        Ok(release.and_then(|release| release.split('.').next()?.parse().ok()))
    }

    pub fn second_queue(&self) -> Result<Queue> {
        Queue::new(&self.context, &self.device)
    }

    pub fn pixels<T: Pod>(&self, image: &Image) -> Result<Vec<T>> {
        let mut pixels = vec![T::zeroed(); image.size().iter().product()];
        self.queue
            .read_image(image, [0; 3], &mut pixels, Layout::PACKED, image.size())?;
        Ok(pixels)
    }
}

pub enum Needs {
    Nothing,
    Feature(Feature),
    Extension(&'static str),
    /// A description, and its test.
    Device(&'static str, fn(&Device) -> Result<bool>),
}

impl Needs {
    pub fn is_met_by(&self, device: &Device) -> bool {
        match self {
            Self::Nothing => true,
            Self::Feature(feature) => device.supports(*feature),
            Self::Extension(name) => device.has_extension(name),
            Self::Device(_, test) => test(device).expect("the device answers"),
        }
    }
}

impl std::fmt::Display for Needs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Nothing => f.write_str("nothing"),
            Self::Feature(feature) => write!(f, "{feature:?}"),
            Self::Extension(name) | Self::Device(name, _) => f.write_str(name),
        }
    }
}

pub struct Case {
    pub name: &'static str,
    pub needs: Needs,
    pub run: fn(&Fixture) -> Result<()>,
}

/// Defines `CASES` from the names of functions, each with an optional `if needs`.
macro_rules! cases {
    (@needs) => { $crate::fixture::Needs::Nothing };
    (@needs $needs:expr) => { $needs };
    ($($run:ident $(if $needs:expr)?,)*) => {
        pub const CASES: &[$crate::fixture::Case] = &[$($crate::fixture::Case {
            name: stringify!($run),
            needs: cases!(@needs $($needs)?),
            run: $run,
        }),*];
    };
}
pub(crate) use cases;
