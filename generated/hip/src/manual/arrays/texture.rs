//! What a texture or a surface looks at, and how.

use super::format;
use crate::manual::vocabulary::*;
use crate::sys::{
    hipReadModeElementType, hipReadModeNormalizedFloat, hipResourceDesc, hipResourceType,
    hipResourceTypeArray, hipResourceTypeLinear, hipResourceTypeMipmappedArray,
    hipResourceTypePitch2D, hipTextureDesc,
};

/// The memory that a texture or a surface keeps alive.
pub(crate) type View = Option<Kept>;

/// How a [`Texture`] turns coordinates into values. By default they count texels, the nearest
/// texel is returned as it is, and the edge continues outwards.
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
    /// The default.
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

    /// Says what lies beyond every edge. Wrapping and mirroring need
    /// [normalised coordinates](Self::normalized_coordinates).
    #[inline]
    pub const fn address_mode(self, mode: AddressMode) -> Self {
        self.address_modes([mode; 3])
    }

    /// Says so for each axis. HIP 6 has one mode for all of a texture's axes, so there modes that
    /// differ are [`Unsupported`](ErrorKind::Unsupported).
    #[inline]
    pub const fn address_modes(mut self, modes: [AddressMode; 3]) -> Self {
        self.address_modes = modes;
        self
    }

    /// Says whether neighbouring texels are blended. That needs floats, or
    /// [normalised values](Self::normalized_values).
    #[inline]
    pub const fn filter(mut self, filter: FilterMode) -> Self {
        self.filter = filter;
        self
    }

    /// Says whether neighbouring levels are blended.
    #[inline]
    pub const fn mipmap_filter(mut self, filter: FilterMode) -> Self {
        self.mipmap_filter = filter;
        self
    }

    /// Has coordinates run from 0 to 1.
    #[inline]
    pub const fn normalized_coordinates(mut self) -> Self {
        self.normalized_coordinates = true;
        self
    }

    /// Has integers of 8 or 16 bits read as floats from 0, or from -1, to 1.
    #[inline]
    pub const fn normalized_values(mut self) -> Self {
        self.normalized_values = true;
        self
    }

    /// Has values converted from sRGB.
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

    /// Refuses what AMD would ignore, if it would change a sample along one of so many axes.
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

    /// As C takes it, for memory with so many axes that have edges, and so many levels. AMD checks
    /// none of the modes.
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

    #[inline]
    pub(crate) fn of(raw: hipTextureDesc) -> Self {
        let address_modes = raw.addressMode.map(Into::into);
        // Otherwise NVIDIA leaves garbage there.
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

#[inline]
fn resource(kind: hipResourceType) -> hipResourceDesc {
    hipResourceDesc {
        resType: kind,
        ..Default::default()
    }
}

pub(crate) fn of_array<T: Texel>(array: &Array<T>) -> hipResourceDesc {
    let mut resource = resource(hipResourceTypeArray);
    resource.res.array.array = array.as_raw();
    resource
}

pub(crate) fn of_mipmaps<T: Texel>(array: &MipmappedArray<T>) -> hipResourceDesc {
    let mut resource = resource(hipResourceTypeMipmappedArray);
    resource.res.mipmap.mipmap = array.as_raw();
    resource
}

pub(crate) fn of_buffer<T: Texel>(call: Call, buffer: &Buffer<T>) -> Result<hipResourceDesc> {
    require(call, !buffer.is_empty(), "buffer", "is empty")?;
    let mut resource = resource(hipResourceTypeLinear);
    resource.res.linear.devPtr = buffer.as_raw();
    resource.res.linear.desc = format::<T>();
    resource.res.linear.sizeInBytes = buffer.bytes();
    Ok(resource)
}

/// AMD takes rows beyond the allocation, and then samples other memory.
pub(crate) fn of_pitched<T: Texel>(call: Call, rows: &Pitched<T>) -> Result<hipResourceDesc> {
    let ([width, height, depth], pitch) = (rows.size(), rows.pitch() * size_of::<T>());
    require(call, depth == 1, "rows", "has more than one slice")?;
    call.ok(runtime::covers("rows", rows.bytes(), pitch * height))?;
    let mut resource = resource(hipResourceTypePitch2D);
    resource.res.pitch2D.devPtr = rows.as_raw();
    resource.res.pitch2D.desc = format::<T>();
    resource.res.pitch2D.width = width;
    resource.res.pitch2D.height = height;
    resource.res.pitch2D.pitchInBytes = pitch;
    Ok(resource)
}
