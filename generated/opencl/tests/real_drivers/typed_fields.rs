//! `kernels!` compares each field of a struct with its twin in Rust.

use crate::fixture::{Fixture, cases};
use bindery_opencl::arg::KernelType;
use bindery_opencl::bytemuck::Zeroable;
use bindery_opencl::*;

cases! {
    vectors_are_fields_arguments_and_elements,
    a_misplaced_field_is_named,
    lanes_underscores_and_unions_are_compared,
    halves_are_their_bits,
    fields_of_other_names_are_compared_by_place,
    a_struct_from_elsewhere_is_stated_if_it_has_padding,
}

const PARTS: usize = 2;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Params {
    gain: f32,
    pad: u32,
    shift: Float2,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Part {
    place: Float3,
    id: i32,
    _pad: [u32; 3],
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Scene {
    kind: u8,
    _pad: [u8; 15],
    parts: [Part; PARTS],
    count: i32,
    scale: f32,
    offsets: [f32; 2],
}

/// These have the names of right ones, and their sizes.
mod wrong {
    use super::{Pod, Zeroable};

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct Params {
        gain: f32,
        shift: [f32; 2],
        pad: f32,
    }

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct Part {
        place: [f32; 3],
        id: i32,
        _pad: [u32; 4],
    }

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    pub struct Scene {
        kind: u8,
        _pad: [u8; 15],
        parts: [Part; 2],
        count: i32,
        offsets: [f32; 2],
        scale: f32,
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Unnamed(f32, u32, [f32; 2]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PaddedLast(f32, [f32; 2], f32);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Scalars {
    volume: f32,
    x: f32,
    y: f32,
    _pad: f32,
}

/// What a macro defines is not in the crate's source.
macro_rules! hidden {
    ($name:ident) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        struct $name([f32; 4]);
    };
}
hidden!(Foreign);

macro_rules! kernel_types {
    ($($ty:ty),*) => { $(impl KernelType for $ty {})* };
}
kernel_types!(
    Params,
    Scene,
    wrong::Params,
    wrong::Scene,
    Unnamed,
    PaddedLast,
    Scalars,
    Foreign
);

kernels! {
    struct Right = "tests/kernels/fields.cl";
    type params = Params;
    type scene = Scene;
    type float3 = Float3;
    type float4 = Float4;
}

/// What the compiler has against these statements, if anything.
macro_rules! complaint {
    ($fixture:expr, $($statements:tt)*) => {{
        kernels!(struct Stated = "tests/kernels/fields.cl"; $($statements)*);
        Stated::build(&$fixture.context, "-Werror").err().map(|error| error.to_string())
    }};
}

#[track_caller]
fn assert_says(complaint: Option<String>, words: &[&str]) {
    let complaint = complaint.expect("the build fails");
    assert!(
        words.iter().all(|word| complaint.contains(word)),
        "{complaint}"
    );
}

fn vectors_are_fields_arguments_and_elements(fixture: &Fixture) -> Result<()> {
    let mut kernels = Right::build(&fixture.context, "-Werror")?;
    let given = Params {
        gain: 1.0,
        pad: 0,
        shift: Float2([2.0, 3.0]),
    };
    let mut scene = Scene {
        scale: 2.0,
        ..Scene::default()
    };
    scene.parts[1].place = Float3::new([1.0, 2.0, 3.0]);
    let (mut four, mut three) = (
        fixture.buffer(&[Float4::default()])?,
        fixture.buffer(&[Float3::default()])?,
    );
    // SAFETY: each buffer has the one element that its kernel uses, and the queue is in order.
    unsafe {
        kernels.apply(&fixture.queue, 1, given, &mut four)?;
        kernels.walk(
            &fixture.queue,
            1,
            &fixture.buffer(&[scene])?,
            [10.0; 3].into(),
            &mut three,
        )?;
    }
    assert_eq!(*fixture.queue.read_to_vec(&four)?[0], [1.0, 2.0, 3.0, 0.0]);
    assert_eq!(*fixture.queue.read_to_vec(&three)?[0], [12.0, 14.0, 16.0]);
    assert_eq!((align_of::<Float2>(), size_of::<Float3>()), (8, 16));
    Ok(())
}

fn a_misplaced_field_is_named(fixture: &Fixture) -> Result<()> {
    assert_says(
        complaint!(fixture, type params = wrong::Params; type scene = wrong::Scene),
        &[
            "`shift` of `params` is not at byte 4, where wrong::Params has it",
            "`parts[0].id` of `scene` is not at byte 28",
            "`scale` of `scene` is not at byte 92",
        ],
    );
    assert_says(
        complaint!(fixture, skip walk; fn apply(given: wrong::Params, out: &mut Buffer<Float4>)),
        &["`shift` of `params`"],
    );
    let with_weight = Right::build(&fixture.context, "-DWITH_WEIGHT").unwrap_err();
    assert_says(
        Some(with_weight.to_string()),
        &["`weight`", "another kind of number"],
    );
    Ok(())
}

fn fields_of_other_names_are_compared_by_place(fixture: &Fixture) -> Result<()> {
    assert_eq!(complaint!(fixture, skip walk; type params = Unnamed), None);
    assert_says(
        complaint!(fixture, skip walk; type params = PaddedLast),
        &["`shift`"],
    );
    assert_says(
        complaint!(fixture, skip walk; type params = Scalars),
        &["`shift`"],
    );
    Ok(())
}

fn a_struct_from_elsewhere_is_stated_if_it_has_padding(fixture: &Fixture) -> Result<()> {
    assert_says(
        complaint!(fixture, skip walk; type params = Foreign),
        &["`shift` of `params` comes after padding"],
    );
    let stated = complaint!(fixture, skip walk; type params = Foreign { gain: f32, pad: f32, shift: [f32; 2] });
    assert_eq!(stated, None);
    Ok(())
}

fn lanes_underscores_and_unions_are_compared(fixture: &Fixture) -> Result<()> {
    macro_rules! twins {
        ($numbers:tt $underscored:tt $either:tt) => {{
            #[derive(Clone, Copy, Pod, Zeroable)]
            #[repr(C)]
            struct Numbers([u8; 32]);
            hidden!(Either);
            kernel_types!(Numbers, Either);
            kernels! {
                struct Stated = "tests/kernels/lanes.cl";
                type numbers = Numbers $numbers;
                type underscored = Foreign $underscored;
                type either = Either $either;
            }
            Stated::build(&fixture.context, "-Werror")
                .err()
                .map(|error| error.to_string())
        }};
    }

    let right = twins!(
        { shift: Float2, counts: [u8; 8], grid: [f32; 4] }
        { _gain: f32, pad: f32, _shift: [f32; 2] }
        { gain: f32, pad: f32, bits: [i32; 2] }
    );
    assert_eq!(right, None);
    let wrong = twins!(
        { shift: [u32; 2], counts: [f32; 2], grid: [f64; 2] }
        { _gain: f32, _shift: [f32; 2], pad: f32 }
        { gain: f32, shift: [f32; 2], pad: f32 }
    );
    assert_says(
        wrong,
        &[
            "`shift` of `numbers` holds other numbers",
            "`counts` of `numbers` holds other numbers",
            "`grid` of `numbers` holds other numbers",
            "`_shift` of `underscored` is not at byte 4",
            "`shift` of `either` is not at byte 4",
        ],
    );
    Ok(())
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Weights {
    w: [u16; 4],
    gain: f32,
}

impl KernelType for Weights {}

fn halves_are_their_bits(fixture: &Fixture) -> Result<()> {
    kernels! {
        struct Halves = "tests/kernels/halves.cl";
        type weights = Weights;
    }
    kernels! {
        struct Shorts = "tests/kernels/halves.cl";
        type weights = Weights { w: [i16; 4], gain: f32 };
    }
    Halves::build(&fixture.context, "")?;
    let refusal = Shorts::build(&fixture.context, "").err();
    assert_says(
        refusal.map(|error| error.to_string()),
        &["`w` of `weights` holds other numbers"],
    );
    Ok(())
}
