//! The format, the shape and the colours of images.
//!
//! These are plain values that convert into C's structs. Every bounds check on an image rests on
//! [`ImageFormat::pixel_bytes`], so that only knows formats whose size is certain.

use crate::manual::prelude::*;
use crate::sys::{
    CL_A, CL_ABGR, CL_ARGB, CL_BGRA, CL_DEPTH, CL_FLOAT, CL_HALF_FLOAT, CL_INTENSITY, CL_LUMINANCE,
    CL_R, CL_RA, CL_RG, CL_RGB, CL_RGBA, CL_RGBx, CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32,
    CL_SNORM_INT8, CL_SNORM_INT16, CL_UNORM_INT_101010, CL_UNORM_INT_101010_2, CL_UNORM_INT8,
    CL_UNORM_INT16, CL_UNORM_SHORT_555, CL_UNORM_SHORT_565, CL_UNSIGNED_INT8, CL_UNSIGNED_INT16,
    CL_UNSIGNED_INT32, CL_sBGRA, CL_sRGBA, cl_image_desc, cl_image_format,
};

/// The channels of a pixel, and how each is stored. [`Context::image_formats`] lists those that a
/// context has.
///
/// ```
/// use bindery_opencl::{ChannelOrder, ChannelType, ImageFormat};
///
/// let two_floats = ImageFormat::new(ChannelOrder::RG, ChannelType::FLOAT);
/// assert_eq!(two_floats.pixel_bytes(), Some(8));
/// assert_eq!(ImageFormat::RGBA8.pixel_bytes(), Some(4));
/// ```
#[doc(alias = "cl_image_format")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct ImageFormat {
    /// Which channels there are.
    pub order: ChannelOrder,
    /// How each is stored.
    pub channel_type: ChannelType,
}

// Both fields take any number.
runtime::bits!(unsafe ImageFormat);

impl ImageFormat {
    /// Four bytes that kernels read as floats from 0 to 1. Every device with images has it.
    pub const RGBA8: Self = Self::new(ChannelOrder::RGBA, ChannelType::UNORM_INT8);

    /// The format with these channels, each stored as `channel_type`.
    #[inline]
    pub const fn new(order: ChannelOrder, channel_type: ChannelType) -> Self {
        Self {
            order,
            channel_type,
        }
    }

    /// The size of a pixel. `None` for a format that this crate does not know or whose size
    /// drivers disagree on; safe code cannot transfer such pixels.
    #[allow(non_upper_case_globals)]
    #[inline]
    pub fn pixel_bytes(self) -> Option<usize> {
        let order = self.order.as_raw();
        let channel = match self.channel_type.as_raw() {
            CL_UNORM_SHORT_565 | CL_UNORM_SHORT_555 => {
                return matches!(order, CL_RGB | CL_RGBx).then_some(2);
            }
            CL_UNORM_INT_101010 => return matches!(order, CL_RGB | CL_RGBx).then_some(4),
            CL_UNORM_INT_101010_2 => return (order == CL_RGBA).then_some(4),
            CL_SNORM_INT8 | CL_UNORM_INT8 | CL_SIGNED_INT8 | CL_UNSIGNED_INT8 => 1,
            CL_SNORM_INT16 | CL_UNORM_INT16 | CL_SIGNED_INT16 | CL_UNSIGNED_INT16
            | CL_HALF_FLOAT => 2,
            CL_SIGNED_INT32 | CL_UNSIGNED_INT32 | CL_FLOAT => 4,
            _ => return None,
        };
        match order {
            CL_R | CL_A | CL_INTENSITY | CL_LUMINANCE | CL_DEPTH => Some(channel),
            CL_RG | CL_RA => Some(2 * channel),
            CL_RGBA | CL_BGRA | CL_ARGB | CL_ABGR | CL_sRGBA | CL_sBGRA => Some(4 * channel),
            _ => None,
        }
    }

    /// Whether kernels read the channels as integers, and not as floats.
    #[inline]
    pub(crate) fn has_integers(self) -> bool {
        matches!(
            self.channel_type.as_raw(),
            CL_SIGNED_INT8
                | CL_SIGNED_INT16
                | CL_SIGNED_INT32
                | CL_UNSIGNED_INT8
                | CL_UNSIGNED_INT16
                | CL_UNSIGNED_INT32
        )
    }
}

impl From<cl_image_format> for ImageFormat {
    #[inline]
    fn from(raw: cl_image_format) -> Self {
        Self::new(
            raw.image_channel_order.into(),
            raw.image_channel_data_type.into(),
        )
    }
}

impl From<ImageFormat> for cl_image_format {
    #[inline]
    fn from(format: ImageFormat) -> Self {
        Self {
            image_channel_order: format.order.into(),
            image_channel_data_type: format.channel_type.into(),
        }
    }
}

/// The kind of an image, and its size in pixels.
///
/// ```
/// use bindery_opencl::{ImageShape, MemObjectType};
///
/// assert_eq!(ImageShape::new_2d(640, 480).size(), [640, 480, 1]);
///
/// let frames = ImageShape::array_2d(640, 480, 25);
/// assert_eq!((frames.kind(), frames.size()), (MemObjectType::IMAGE2D_ARRAY, [640, 480, 25]));
/// ```
#[doc(alias = "cl_image_desc")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageShape {
    pub(super) kind: MemObjectType,
    pub(super) size: [usize; 3],
}

impl ImageShape {
    /// A row of pixels.
    #[inline]
    pub const fn new_1d(width: usize) -> Self {
        Self {
            kind: MemObjectType::IMAGE1D,
            size: [width, 1, 1],
        }
    }

    /// A plane of pixels.
    #[inline]
    pub const fn new_2d(width: usize, height: usize) -> Self {
        Self {
            kind: MemObjectType::IMAGE2D,
            size: [width, height, 1],
        }
    }

    /// A volume of pixels.
    #[inline]
    pub const fn new_3d(width: usize, height: usize, depth: usize) -> Self {
        Self {
            kind: MemObjectType::IMAGE3D,
            size: [width, height, depth],
        }
    }

    /// An array of rows.
    #[inline]
    pub const fn array_1d(width: usize, layers: usize) -> Self {
        Self {
            kind: MemObjectType::IMAGE1D_ARRAY,
            size: [width, layers, 1],
        }
    }

    /// An array of planes.
    #[inline]
    pub const fn array_2d(width: usize, height: usize, layers: usize) -> Self {
        Self {
            kind: MemObjectType::IMAGE2D_ARRAY,
            size: [width, height, layers],
        }
    }

    /// The kind of image.
    #[inline]
    pub const fn kind(self) -> MemObjectType {
        self.kind
    }

    /// The region that is the whole image.
    #[inline]
    pub const fn size(self) -> [usize; 3] {
        self.size
    }

    /// The size of all pixels with no gaps.
    #[inline]
    pub(crate) fn bytes(self, format: ImageFormat) -> Result<usize, Fault> {
        let pixel = format
            .pixel_bytes()
            .ok_or_else(|| unknown_format("format"))?;
        runtime::pitched("shape", Layout::PACKED, self.size, pixel, usize::MAX)
            .map(|checked| checked.end)
    }
}

#[inline]
pub(super) fn unknown_format(name: &str) -> Fault {
    Fault::argument(
        name,
        "has pixels of an unknown size, several mip levels or several samples",
    )
}

impl From<ImageShape> for cl_image_desc {
    #[inline]
    fn from(
        ImageShape {
            kind,
            size: [width, second, third],
        }: ImageShape,
    ) -> Self {
        // SAFETY: the struct holds numbers and a pointer, and zero means that each is unused.
        let mut raw: Self = unsafe { std::mem::zeroed() };
        (raw.image_type, raw.image_width) = (kind.into(), width);
        match kind {
            MemObjectType::IMAGE2D => raw.image_height = second,
            MemObjectType::IMAGE3D => (raw.image_height, raw.image_depth) = (second, third),
            MemObjectType::IMAGE1D_ARRAY => raw.image_array_size = second,
            MemObjectType::IMAGE2D_ARRAY => {
                (raw.image_height, raw.image_array_size) = (second, third)
            }
            _ => {}
        }
        raw
    }
}

/// Red, green, blue and alpha to fill an image with, of the type that kernels read it as. A fill
/// refuses floats for integer channels, and the reverse. The default is all zeros, and suits both.
///
/// ```
/// # bindery_testkit::opencl_example!(device, context, queue);
/// use bindery_opencl::{Color, Image, ImageFormat, ImageShape, MemFlags};
///
/// let (format, shape) = (ImageFormat::RGBA8, ImageShape::new_2d(2, 2));
/// let mut image = Image::zeroed(&queue, MemFlags::READ_WRITE, format, shape)?;
///
/// queue.fill_image(&mut image, [0; 3], Color::float([1.0, 0.0, 0.0, 1.0]), shape.size())?;
/// let pixels = queue.map_image::<[u8; 4]>(&mut image, [0; 3], shape.size())?;
/// assert_eq!(pixels.row(0, 0)[0], [255, 0, 0, 255]);
/// # Ok::<(), bindery_opencl::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(16))]
pub struct Color {
    /// The driver gets the value's address, and reads only these.
    channels: [u32; 4],
    has_floats: bool,
}

impl Color {
    /// For normalised and floating-point channels.
    #[inline]
    pub fn float(channels: [f32; 4]) -> Self {
        let channels = channels.map(f32::to_bits);
        Self {
            channels,
            has_floats: channels != [0; 4],
        }
    }

    /// For signed integer channels.
    #[inline]
    pub fn signed(channels: [i32; 4]) -> Self {
        Self::unsigned(channels.map(i32::cast_unsigned))
    }

    /// For unsigned integer channels.
    #[inline]
    pub fn unsigned(channels: [u32; 4]) -> Self {
        Self {
            channels,
            has_floats: false,
        }
    }

    #[inline]
    pub(crate) fn suits(self, integer_channels: bool) -> bool {
        self.has_floats != integer_channels || self == Self::default()
    }
}
