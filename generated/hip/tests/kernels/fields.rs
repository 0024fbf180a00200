//! `kernels!` compares each field of a struct with its twin in Rust.

use bindery_hip::bytemuck::Zeroable;
use bindery_hip::{Float2, Float3, Float4, Pod, arg::KernelType, kernels};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Params {
    pub gain: f32,
    pub pad: u32,
    pub shift: Float2,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PaddedLast {
    gain: f32,
    shift: [f32; 2],
    pad: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Unnamed(f32, [f32; 2], f32);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Part {
    place: [f32; 3],
    id: i16,
    _pad: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct IdFirst {
    id: i16,
    _pad: u16,
    place: [f32; 3],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Scene(u8, [u8; 15], [Part; 2], i32, Float3);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Misordered {
    kind: u8,
    _pad: [u8; 15],
    parts: [IdFirst; 2],
    count: i32,
    scale: Float3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tally {
    counts: [u32; 4],
}

impl KernelType for Params {}
impl KernelType for PaddedLast {}
impl KernelType for Unnamed {}

kernels! {
    pub struct Right = "tests/kernels/fields.hip";
    type params = Params;
    type Scene = Scene;
    type float4 = Float4;
    type tally = Tally;
}

pub fn are_compared(architecture: &str) {
    macro_rules! assert_refused {
        ($words:literal, $($statements:tt)*) => {{
            kernels!(struct Stated = "tests/kernels/fields.hip"; $($statements)*);
            let error = Stated::compile(architecture, &[]).unwrap_err();
            assert!(error.build_log().is_some_and(|log| log.contains($words)), "{error}");
        }};
    }

    Right::compile(architecture, &[]).unwrap_or_else(|error| panic!("{error}"));
    assert_refused!(
        "`shift` of `params` is not at byte 4, where PaddedLast has it",
        skip count; skip world::walk; type params = PaddedLast
    );
    assert_refused!("`shift` of `params` does not lie", skip count; skip world::walk; type params = Unnamed);
    assert_refused!(
        "`parts[0].id` of `world::Scene` is not at byte 16",
        skip count; skip apply; type Scene = Misordered
    );
    assert_refused!(
        "`shift` of `params` holds other numbers",
        skip count; skip world::walk; type params = Params { gain: f32, pad: u32, shift: [i32; 2] }
    );
    assert_refused!(
        "`counts` of `tally` holds other numbers",
        skip apply; skip world::walk; type tally = Params { counts: [f32; 4] }
    );
    assert_eq!((align_of::<Float2>(), size_of::<Float3>()), (8, 12));
}
