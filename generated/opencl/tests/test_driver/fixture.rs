//! The objects that most tests start from.

use bindery_opencl::*;

pub const RW: MemFlags = MemFlags::READ_WRITE;
/// One `u32` for each pixel.
pub const WORDS: ImageFormat = ImageFormat::new(ChannelOrder::R, ChannelType::UNSIGNED_INT32);

/// A handle as the driver's log has it.
macro_rules! raw {
    ($($handle:expr),+) => {
        [$($handle.as_raw().addr()),+]
    };
}
pub(crate) use raw;

pub struct Fixture {
    pub platform: Platform,
    pub device: Device,
    pub context: Context,
    pub queue: Queue,
}

impl Fixture {
    /// The first device of the platform that has everything.
    pub fn full() -> Result<Self> {
        Self::on(0)
    }

    /// The device that has OpenCL 1.2 and nothing optional.
    pub fn bare() -> Result<Self> {
        Self::on(1)
    }

    fn on(platform: usize) -> Result<Self> {
        let platform = Platform::all()?.remove(platform);
        let device = platform.devices(DeviceType::DEFAULT)?.remove(0);
        let context = Context::new([&device])?;
        let queue = Queue::new(&context, &device)?;
        Ok(Self {
            platform,
            device,
            context,
            queue,
        })
    }

    pub fn other_queue(&self) -> Result<Queue> {
        Queue::new(&self.context, &self.device)
    }

    pub fn buffer(&self, data: &[u32]) -> Result<Buffer<u32>> {
        Buffer::from_slice(&self.context, RW, data)
    }

    pub fn svm(&self, data: &[u32]) -> Result<Svm<u32>> {
        Svm::from_slice(&self.queue, SvmFlags::READ_WRITE, data)
    }

    /// Two rows of three pixels.
    pub fn image(&self, pixels: [u32; 6]) -> Result<Image> {
        Image::from_slice(&self.context, RW, WORDS, ImageShape::new_2d(3, 2), &pixels)
    }

    /// A kernel that has this parameter list.
    pub fn kernel<S: arg::Signature>(&self, parameters: &str) -> Result<Kernel<S>> {
        let source = format!("kernel void work({parameters}) {{}}");
        Program::build(&self.context, &source, "")?.kernel("work")
    }

    /// All of an image that has four bytes for each pixel.
    pub fn pixels(&self, image: &Image) -> Result<Vec<u32>> {
        let size = image.size();
        let mut pixels = vec![u32::MAX; size.iter().product()];
        (self.queue).read_image(image, [0; 3], &mut pixels, Layout::PACKED, size)?;
        Ok(pixels)
    }

    pub fn svm_elements(&self, svm: &Svm<u32>) -> Result<Vec<u32>> {
        let mut elements = vec![u32::MAX; svm.len()];
        self.queue.read_svm(svm, 0, &mut elements)?;
        Ok(elements)
    }
}
