//! Mipmapped arrays, and the arrays that stand for their levels.
//!
//! The runtime frees a level with the whole, so a level's handle has no release of its own. It keeps
//! the whole alive and shares its record of commands, which orders the transfers on all levels.

use super::{ArrayShape, Texel, Texels};
use crate::manual::prelude::*;
use crate::sys::{hipArray_t, hipMipmappedArray_t};
use crate::{Array, MipmappedArray};
use runtime::Shared;

/// What `Array::assemble_level` must know about a level that C has returned.
pub(crate) struct Level {
    /// The function that errors name.
    call: Call,
    texels: Texels,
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

    /// Takes over a new mipmapped array, and zeroes every level. A failure frees it.
    ///
    /// # Safety
    /// `raw` is a new mipmapped array on the device of `home`, which `texels` and `T` describe.
    pub(crate) unsafe fn assemble_zeroed(
        raw: hipMipmappedArray_t,
        home: Home,
        texels: Texels,
    ) -> Result<Self> {
        // SAFETY: the caller gives up the array, and no one reads it before it is zeroed.
        let mut array = unsafe { Self::assemble(raw, home, texels) }?;
        for level in 0..array.levels() {
            array.level(level)?.write_zeros()?;
        }
        Ok(array)
    }

    pub(crate) fn check_level(&self, call: Call, level: u32) -> Result<()> {
        require(call, level < self.levels(), "level", "is beyond the last")
    }

    pub(crate) fn describe_level(&self, call: Call, level: u32) -> Level {
        let texels = self.state().level(self.shared.clone(), level);
        Level { call, texels }
    }
}

impl<T: Texel> Array<T> {
    /// Wraps a level of a mipmapped array, which dropping the result does not free.
    ///
    /// # Safety
    /// The runtime gave `raw` as the level that `level` describes, and its texels are `T`.
    pub(crate) unsafe fn assemble_level(raw: hipArray_t, home: Home, level: Level) -> Result<Self> {
        let raw = level.call.ok(runtime::non_null(raw))?;
        // SAFETY: a level lives as long as the whole, which its texels keep alive.
        Ok(Self::from_shared(unsafe {
            Shared::new(raw, home, level.texels, None)
        }))
    }
}
