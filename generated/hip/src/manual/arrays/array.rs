//! Arrays and their mipmapped kind.

use super::format;
use crate::manual::vocabulary::*;
use crate::sys::hipArray_t;
use runtime::Shared;

/// The most bytes of zeros that are kept on the host at once, unless one row has more.
const ZEROS: usize = 1 << 22;

pub(crate) struct Texels {
    shape: ArrayShape,
    flags: ArrayFlags,
    levels: u32,
    /// Its own usage, or the mipmapped array that it is a level of.
    whole: Kept,
    /// The other API's memory that it lies in.
    _import: Option<Kept>,
}

impl Texels {
    #[inline]
    pub(crate) fn new(shape: ArrayShape, flags: ArrayFlags, levels: u32) -> Self {
        Self {
            shape,
            flags,
            levels,
            whole: Arc::new(Usage::default()),
            _import: None,
        }
    }

    #[inline]
    pub(crate) fn within(import: Kept, shape: ArrayShape, flags: ArrayFlags, levels: u32) -> Self {
        Self {
            _import: Some(import),
            ..Self::new(shape, flags, levels)
        }
    }
}

impl Resource for Texels {
    #[inline]
    fn usage(&self) -> Option<&Usage> {
        self.whole.usage()
    }
}

impl<T: Texel> Tracked for Array<T> {
    fn add_to(&self, uses: &mut Uses, access: Access) {
        uses.add(self.shared.clone(), access);
    }
}

#[allow(clippy::len_without_is_empty, reason = "HIP has no empty arrays")]
impl<T: Texel> Array<T> {
    /// Allocates a copy of `data`, which holds its rows one after the other.
    pub fn from_slice(
        device: &Device,
        shape: impl Into<ArrayShape>,
        flags: ArrayFlags,
        data: &[T],
    ) -> Result<Self> {
        // SAFETY: it is written whole before anything else can reach it.
        let mut array = unsafe { Self::uninit(device, shape.into(), flags) }?;
        let fits = data.len() == array.len();
        require(
            Call::new("hipMalloc3DArray"),
            fits,
            "data",
            "does not have the shape's length",
        )?;
        let size = array.size();
        Stream::for_one_call(device.home())?.write_array(
            &mut array,
            [0; 3],
            data,
            Layout::PACKED,
            size,
        )?;
        Ok(array)
    }

    /// Takes over an array. If this fails, the array stays the caller's.
    ///
    /// # Safety
    /// `raw` is a live, initialised array of that device, and no level of another. No other code
    /// frees it, or uses it in a way that this type's own methods would not allow.
    #[doc(alias = "hipArrayGetInfo")]
    pub unsafe fn from_raw(device: &Device, raw: hipArray_t) -> Result<Self> {
        let _entered = device.home().make_current()?;
        let (mut found, mut extent, mut flags) = Default::default();
        // SAFETY: the array is live, and each pointer is to one value.
        unsafe { checked!(hipArrayGetInfo(&mut found, &mut extent, &mut flags, raw)) }?;
        let channels = |it: sys::hipChannelFormatDesc| (it.x, it.y, it.z, it.w, it.f);
        let fits = channels(found) == channels(format::<T>());
        require(
            Call::new("hipArrayGetInfo"),
            fits,
            "T",
            "is not the array's texel",
        )?;
        let texels = Texels::new(ArrayShape::of(extent, flags), flags.into(), 1);
        // SAFETY: by the contract.
        unsafe { Self::assemble(raw, device.home(), texels) }
    }

    /// Nothing in HIP fills an array, so this copies zeros into it.
    pub(crate) fn cleared(mut self) -> Result<Self> {
        let stream = Stream::for_one_call(self.home())?;
        let [width, height, depth] = self.size();
        let rows = (ZEROS / size_of::<T>() / width).clamp(1, height);
        let zeros = Call::new("hipMalloc3DArray").ok(runtime::zeroed_vec("shape", width * rows))?;
        for z in 0..depth {
            for y in (0..height).step_by(rows) {
                let region = [width, rows.min(height - y), 1];
                stream.write_array(&mut self, [0, y, z], &zeros, Layout::PACKED, region)?;
            }
        }
        Ok(self)
    }

    /// Its dimensions and size.
    pub fn shape(&self) -> ArrayShape {
        self.state().shape
    }

    /// The region that covers it.
    pub fn size(&self) -> [usize; 3] {
        self.shape().size()
    }

    /// The number of texels.
    pub fn len(&self) -> usize {
        self.size().iter().product()
    }

    /// The flags that it was made with.
    pub fn flags(&self) -> ArrayFlags {
        self.state().flags
    }

    /// Its device.
    pub fn device(&self) -> Device {
        self.home().device()
    }

    pub(crate) fn check_box(
        &self,
        name: &str,
        origin: [usize; 3],
        region: [usize; 3],
    ) -> Result<(), Fault> {
        let size = self.size();
        let fits = |axis: usize| {
            region[axis] > 0
                && origin[axis]
                    .checked_add(region[axis])
                    .is_some_and(|end| end <= size[axis])
        };
        if (0..3).all(fits) {
            return Ok(());
        }
        Err(Fault::argument(
            name,
            format_args!("has the size {size:?}, and no box of {region:?} at {origin:?}"),
        ))
    }

    /// Two values may be the same level of a mipmapped array, and a copy must not overlap itself.
    pub(crate) fn apart_from(&self, call: Call, other: &Self) -> Result<()> {
        let [own, other] =
            [self.state(), other.state()].map(|it| (Arc::as_ptr(&it.whole).addr(), it.shape));
        require(call, own != other, "dst", "is the same level as `src`")
    }

    /// For the calls that know of one image alone.
    pub(crate) fn one_slice(&self, call: Call) -> Result<()> {
        require(
            call,
            self.shape().is_one_slice(),
            "array",
            "has layers or a depth",
        )
    }

    /// For the calls that know of one row alone.
    pub(crate) fn one_row(&self, call: Call) -> Result<()> {
        require(
            call,
            self.shape().is_one_row(),
            "array",
            "has more than one dimension",
        )
    }
}

impl<T: Texel> MipmappedArray<T> {
    /// The shape of its largest level.
    pub fn shape(&self) -> ArrayShape {
        self.state().shape
    }

    /// The number of levels.
    pub fn levels(&self) -> u32 {
        self.state().levels
    }

    pub(crate) fn cleared(mut self) -> Result<Self> {
        for level in 0..self.levels() {
            self.level(level)?.cleared()?;
        }
        Ok(self)
    }

    /// # Safety
    /// The runtime gave `raw` as that level of this array.
    pub(crate) unsafe fn lend(&self, call: Call, raw: hipArray_t, level: u32) -> Result<Array<T>> {
        let texels = Texels {
            shape: self.shape().level(level),
            flags: self.state().flags,
            levels: 1,
            whole: self.shared.clone(),
            _import: None,
        };
        let raw = call.ok(runtime::non_null(raw))?;
        // SAFETY: a level lives as long as the whole, which it keeps, and is never freed by itself.
        Ok(Array::from_shared(unsafe {
            Shared::new(raw, self.home(), texels, None)
        }))
    }
}

impl Stream {
    /// Copies a whole array into a new vector, one row after the other.
    pub fn read_array_to_vec<T: Texel>(&self, array: &Array<T>) -> Result<Vec<T>> {
        let mut data =
            Call::new("read_array_to_vec").ok(runtime::zeroed_vec("array", array.len()))?;
        self.read_array(array, [0; 3], &mut data, Layout::PACKED, array.size())?;
        Ok(data)
    }
}
