//! How a texture turns coordinates into values.
//!
//! `Sampling` is plain data until a texture is made. Then `describe` checks its modes, refuses what
//! AMD would silently ignore, and fills in C's `hipTextureDesc`.

use super::Texel;
use crate::manual::prelude::*;
use crate::sys::{hipReadModeElementType, hipReadModeNormalizedFloat, hipTextureDesc};
use crate::{AddressMode, Array, FilterMode, MipmappedArray};

/// How a [`Texture`] turns coordinates into values.
///
/// ```no_run
/// use bindery_hip::{AddressMode, Array, ArrayFlags, Device, FilterMode, Sampling, Texture};
///
/// // Coordinates run from 0 to 1, the image repeats beyond that, and neighbours are blended.
/// let tiled = Sampling::new()
///     .normalized_coordinates()
///     .address_mode(AddressMode::WRAP)
///     .filter(FilterMode::LINEAR);
///
/// let device = Device::preferred()?;
/// let tile = Array::from_slice(&device, [2, 2], ArrayFlags::DEFAULT, &[0.0_f32, 1.0, 1.0, 0.0])?;
/// let texture = Texture::new(&tile, tiled)?;
/// assert_eq!(texture.sampling()?, tiled);
/// # Ok::<(), bindery_hip::Error>(())
/// ```
///
/// By default, coordinates count texels, the nearest texel is returned as it is, and the edge
/// continues outwards.
#[doc(alias = "hipTextureDesc")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sampling {
    address_modes: [AddressMode; 3],
    filter: FilterMode,
    mipmap_filter: FilterMode,
    normalized_coordinates: bool,
    normalized_values: bool,
    srgb: bool,
    border: [f32; 4],
}

impl Default for Sampling {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl Sampling {
    /// The default: coordinates count texels, nothing is blended, and the edge continues outwards.
    #[inline]
    pub const fn new() -> Self {
        Self {
            address_modes: [AddressMode::CLAMP; 3],
            filter: FilterMode::POINT,
            mipmap_filter: FilterMode::POINT,
            normalized_coordinates: false,
            normalized_values: false,
            srgb: false,
            border: [0.0; 4],
        }
    }

    /// Sets what lies beyond every edge. Wrapping and mirroring need
    /// [normalised coordinates](Self::normalized_coordinates).
    #[inline]
    pub const fn address_mode(self, mode: AddressMode) -> Self {
        self.address_modes([mode; 3])
    }

    /// Sets what lies beyond the edges of each axis. AMD's HIP 6 has one mode for all of a texture's
    /// axes, so there modes that differ are [`Unsupported`](ErrorKind::Unsupported).
    #[inline]
    pub const fn address_modes(mut self, modes: [AddressMode; 3]) -> Self {
        self.address_modes = modes;
        self
    }

    /// Sets whether neighbouring texels are blended. Blending needs floats, or
    /// [normalised values](Self::normalized_values).
    #[inline]
    pub const fn filter(mut self, filter: FilterMode) -> Self {
        self.filter = filter;
        self
    }

    /// Sets whether neighbouring levels of a mipmapped array are blended.
    #[inline]
    pub const fn mipmap_filter(mut self, filter: FilterMode) -> Self {
        self.mipmap_filter = filter;
        self
    }

    /// Makes coordinates run from 0 to 1, whatever the size in texels.
    #[inline]
    pub const fn normalized_coordinates(mut self) -> Self {
        self.normalized_coordinates = true;
        self
    }

    /// Makes integers of 8 or 16 bits read as floats: from 0 to 1 if they are unsigned, and from -1
    /// to 1 if they are signed.
    #[inline]
    pub const fn normalized_values(mut self) -> Self {
        self.normalized_values = true;
        self
    }

    /// Makes the texture convert its values from sRGB to linear colour.
    #[inline]
    pub const fn srgb(mut self) -> Self {
        self.srgb = true;
        self
    }

    /// Sets the colour of [`AddressMode::BORDER`]. AMD has only zero, so there another colour is
    /// [`Unsupported`](ErrorKind::Unsupported).
    #[inline]
    pub const fn border(mut self, colour: [f32; 4]) -> Self {
        self.border = colour;
        self
    }

    /// Refuses the settings that AMD would ignore, if that would change a sample along one of the
    /// first `axes` axes.
    #[inline]
    fn check_edges(self, call: Call, axes: usize) -> Result<()> {
        let in_effect = self.address_modes.map(|mode| match mode {
            AddressMode::WRAP | AddressMode::MIRROR if !self.normalized_coordinates => {
                AddressMode::CLAMP
            }
            mode => mode,
        });
        let modes = &in_effect[..axes];
        let has_colour = modes.contains(&AddressMode::BORDER) && self.border != [0.0; 4];
        not_on_amd(call, has_colour, "a border colour other than zero")?;
        let differ = modes.iter().any(|mode| *mode != modes[0]) && on_amd_before(7, 0);
        not_on_amd(
            call,
            differ,
            "address modes that differ between axes before HIP 7",
        )
    }

    /// The settings as C takes them, for memory that has edges along `axes` axes. Unknown modes are
    /// refused, because AMD checks none of them.
    #[inline]
    pub(crate) fn describe(self, call: Call, axes: usize, levels: u32) -> Result<hipTextureDesc> {
        let filters = [self.filter, self.mipmap_filter].map(FilterMode::name);
        for name in self
            .address_modes
            .map(AddressMode::name)
            .into_iter()
            .chain(filters)
        {
            call.ok(runtime::known("sampling", name))?;
        }
        self.check_edges(call, axes)?;
        Ok(hipTextureDesc {
            addressMode: self.address_modes.map(Into::into),
            filterMode: self.filter.into(),
            readMode: match self.normalized_values {
                true => hipReadModeNormalizedFloat,
                false => hipReadModeElementType,
            },
            sRGB: self.srgb.into(),
            borderColor: self.border,
            normalizedCoords: self.normalized_coordinates.into(),
            mipmapFilterMode: self.mipmap_filter.into(),
            maxMipmapLevelClamp: (levels - 1) as f32,
            ..Default::default()
        })
    }

    /// The settings as C takes them, for a texture of an array.
    pub(crate) fn describe_for_array<T: Texel>(
        self,
        call: Call,
        array: &Array<T>,
    ) -> Result<hipTextureDesc> {
        self.describe(call, array.shape().dimensions(), 1)
    }

    /// The settings as C takes them, for a texture of all the levels of a mipmapped array.
    pub(crate) fn describe_for_mipmaps<T: Texel>(
        self,
        call: Call,
        array: &MipmappedArray<T>,
    ) -> Result<hipTextureDesc> {
        self.describe(call, array.shape().dimensions(), array.levels())
    }

    /// The settings that the runtime reports for a texture.
    #[inline]
    pub(crate) fn of(raw: hipTextureDesc) -> Self {
        let address_modes = raw.addressMode.map(Into::into);
        // NVIDIA returns garbage for a border colour that is not in use.
        let has_border = address_modes.contains(&AddressMode::BORDER);
        Self {
            address_modes,
            filter: raw.filterMode.into(),
            mipmap_filter: raw.mipmapFilterMode.into(),
            normalized_coordinates: raw.normalizedCoords != 0,
            normalized_values: raw.readMode == hipReadModeNormalizedFloat,
            srgb: raw.sRGB != 0,
            border: if has_border {
                raw.borderColor
            } else {
                [0.0; 4]
            },
        }
    }
}
