//! HIP's vector types. One of three lanes is aligned as its numbers are. The others are aligned to
//! their size, up to the 16 bytes at which NVIDIA stops.

use super::arg::KernelType;

macro_rules! vectors {
    ($($name:ident: $scalar:ty, $lanes:literal, $align:literal;)*) => {
        bindery_runtime::vectors!(unsafe $($name: $scalar, $lanes, $align;)*);

        $(impl KernelType for $name {})*
    };
}

vectors! {
    Char2: i8, 2, 2; Char3: i8, 3, 1; Char4: i8, 4, 4;
    Uchar2: u8, 2, 2; Uchar3: u8, 3, 1; Uchar4: u8, 4, 4;
    Short2: i16, 2, 4; Short3: i16, 3, 2; Short4: i16, 4, 8;
    Ushort2: u16, 2, 4; Ushort3: u16, 3, 2; Ushort4: u16, 4, 8;
    Int2: i32, 2, 8; Int3: i32, 3, 4; Int4: i32, 4, 16;
    Uint2: u32, 2, 8; Uint3: u32, 3, 4; Uint4: u32, 4, 16;
    Long2: i64, 2, 16; Long3: i64, 3, 8; Long4: i64, 4, 16;
    Ulong2: u64, 2, 16; Ulong3: u64, 3, 8; Ulong4: u64, 4, 16;
    Float2: f32, 2, 8; Float3: f32, 3, 4; Float4: f32, 4, 16;
    Double2: f64, 2, 16; Double3: f64, 3, 8; Double4: f64, 4, 16;
}
