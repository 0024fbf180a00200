//! Arguments that would arrive as wrong numbers: vectors, typedefs, structs and images.

use crate::fixture::{Fixture, Needs, RW, cases};
use bindery_opencl::arg::{Global, KernelType, Local, Signature};
use bindery_opencl::bytemuck::Zeroable;
use bindery_opencl::*;

cases! {
    lanes_agree_unless_one_side_is_a_scalar,
    an_element_may_be_several_of_the_kernels,
    a_later_macro_does_not_change_a_type,
    a_struct_has_the_compilers_size,
    a_typedef_is_the_type_that_it_names,
    an_enum_a_union_and_an_array_have_their_sizes,
    a_sampler_fits_only_a_typedef_of_one if Needs::Feature(Feature::Images),
    a_type_without_a_size_stays_unchecked,
    a_linked_program_is_checked_against_the_unit_of_its_kernel,
    a_kernel_that_a_macro_names_is_checked_against_its_own_unit,
    a_binary_is_checked_where_the_driver_reports_types,
    an_image_is_of_its_parameters_kind if Needs::Feature(Feature::Images),
}

/// A Rust struct of `N` floats.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Floats<const N: usize>([f32; N]);

// SAFETY: it is nothing but floats.
unsafe impl<const N: usize> Zeroable for Floats<N> {}
// SAFETY: as above.
unsafe impl<const N: usize> Pod for Floats<N> {}
impl<const N: usize> KernelType for Floats<N> {}

/// What `Buffer::from_vec` advises.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
struct Block([f32; 32]);

// SAFETY: it is nothing but floats, which fill it.
unsafe impl Zeroable for Block {}
// SAFETY: as above.
unsafe impl Pod for Block {}
impl KernelType for Block {}

#[track_caller]
fn assert_misfit<S: Signature>(program: &Program, kernel: &str, words: &str) {
    let error = program.kernel::<S>(kernel).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

fn lanes_agree_unless_one_side_is_a_scalar(fixture: &Fixture) -> Result<()> {
    let source = "kernel void lift(global float3 *points) {}
        kernel void flat(global float *numbers) {}
        kernel void share(local short8 *scratch) {}";
    let program = Program::build(&fixture.context, source, "")?;
    assert_misfit::<(Global<[f32; 3]>,)>(&program, "lift", "`float3` is `[f32; 4]` in Rust");
    assert!((program.kernel::<(Global<[f32; 4]>,)>("lift")?).types_checked());
    program.kernel::<(Global<f32>,)>("lift")?;
    program.kernel::<(Global<[f32; 3]>,)>("flat")?;

    assert_misfit::<(Local<[i16; 4]>,)>(&program, "share", "`[i16; 8]`");
    assert_misfit::<(Global<Floats<3>>,)>(&program, "lift", "`[f32; 4]`");
    program.kernel::<(Global<Floats<4>>,)>("lift")?;
    program.kernel::<(Global<Floats<3>>,)>("flat").map(drop)
}

fn an_element_may_be_several_of_the_kernels(fixture: &Fixture) -> Result<()> {
    let source = "typedef struct { float4 place, speed; } body; struct odd { float x[3]; };
        kernel void rows(global float4 *x) {}
        kernel void move(global body *x, local body *y) {}
        kernel void odd(global struct odd *x) {}";
    let program = Program::build(&fixture.context, source, "")?;
    program.kernel::<(Global<[[f32; 4]; 4]>,)>("rows")?;
    program.kernel::<(Global<Block>,)>("rows")?;
    program.kernel::<(Global<Block>, Local<[Floats<8>; 3]>)>("move")?;

    assert_misfit::<(Global<[[f32; 3]; 4]>,)>(&program, "rows", "`[f32; 4]`");
    assert_misfit::<(Global<[f32; 8]>,)>(&program, "rows", "`[f32; 4]`");
    assert_misfit::<(Global<Block>,)>(&program, "odd", "has 12 bytes");
    Ok(())
}

fn a_later_macro_does_not_change_a_type(fixture: &Fixture) -> Result<()> {
    let source = "typedef float real; kernel void k(real x) {}\n#define real long";
    let program = Program::build(&fixture.context, source, "")?;
    assert_misfit::<(i64,)>(&program, "k", "`real` has 4 bytes, not 8");
    program.kernel::<(f32,)>("k").map(drop)
}

fn a_struct_has_the_compilers_size(fixture: &Fixture) -> Result<()> {
    let source = "typedef struct { float gain; float4 shift; } settings;
        struct point { float3 place; };
        kernel void apply(settings s, global float *out) { *out = s.shift.w; }
        kernel void move(global struct point *points) {}";
    let program = Program::build(&fixture.context, source, "-Werror")?;
    assert_misfit::<(Floats<5>, Global<f32>)>(&program, "apply", "`settings` has 32 bytes, not 20");
    let (settings, mut out) = (
        Floats([0., 0., 0., 0., 1., 2., 3., 4.]),
        fixture.buffer(&[0_f32])?,
    );
    let mut apply = program.kernel("apply")?;
    // SAFETY: the kernel writes one float, and the queue is in order.
    unsafe { fixture.queue.launch(&mut apply, 1, (settings, &mut out)) }?;
    assert_eq!(fixture.queue.read_to_vec(&out)?, [4.0]);
    // Its fields were not compared.
    assert!(!apply.types_checked());

    assert_misfit::<(Global<Floats<3>>,)>(&program, "move", "`struct point` has 16 bytes, not 12");
    program.kernel::<(Global<u8>,)>("move").map(drop)
}

fn a_typedef_is_the_type_that_it_names(fixture: &Fixture) -> Result<()> {
    let source = "typedef float real; typedef WIDE wide; typedef uint count;
        kernel void scale(real by, count n) {}
        kernel void sum(global const wide *values) {}";
    // The check has the program's options, also when only a kernel is left of it.
    let program = Program::build(&fixture.context, source, "-DWIDE=int4")?.kernels()?[0]
        .info(KernelInfo::PROGRAM)?;
    assert_misfit::<(f64, u32)>(&program, "scale", "`real` has 4 bytes, not 8");
    assert_misfit::<(i32, u32)>(&program, "scale", "`real` is another type of 4 bytes");
    program.kernel::<(f32, i32)>("scale")?;

    assert_misfit::<(Global<[f32; 4]>,)>(&program, "sum", "`wide` is another type");
    program.kernel::<(Global<i32>,)>("sum").map(drop)
}

fn an_enum_a_union_and_an_array_have_their_sizes(fixture: &Fixture) -> Result<()> {
    let source =
        "\u{feff}enum mode { A }; typedef union { int a; long b; } word; typedef float matrix[9];\r
        kernel void k(enum mode m, word w, global matrix *all) {} // The end. \\";
    let program = Program::build(&fixture.context, source, "")?;
    program.kernel::<(i32, u64, Global<[f32; 9]>)>("k")?;
    assert_misfit::<(i32, u32, Global<[f32; 9]>)>(&program, "k", "`word` has 8 bytes, not 4");
    assert_misfit::<(i32, u64, Global<[f32; 16]>)>(&program, "k", "`matrix` has 36 bytes, not 64");
    Ok(())
}

fn a_sampler_fits_only_a_typedef_of_one(fixture: &Fixture) -> Result<()> {
    let source = "typedef sampler_t filter; typedef ulong seed;
        kernel void read(filter f) {} kernel void draw(seed s) {}";
    let program = Program::build(&fixture.context, source, "")?;
    assert_misfit::<(Sampler,)>(&program, "draw", "`seed` is no `sampler_t`");
    program.kernel::<(Sampler,)>("read").map(drop)
}

fn a_type_without_a_size_stays_unchecked(fixture: &Fixture) -> Result<()> {
    let source = "struct opaque; typedef float real;
        kernel void k(global struct opaque *state, global void *bytes, real x) {}";
    let program = Program::build(&fixture.context, source, "")?;
    type Memory = Global<Floats<3>>;
    assert!(
        !program
            .kernel::<(Memory, Memory, f32)>("k")?
            .types_checked()
    );
    assert_misfit::<(Memory, Memory, f64)>(&program, "k", "as argument 2");
    Ok(())
}

fn a_linked_program_is_checked_against_the_unit_of_its_kernel(fixture: &Fixture) -> Result<()> {
    let compile = |kernel: &str, typedef| {
        let source = format!("#include \"real.h\"\nkernel void {kernel}(real x, uint n) {{}}");
        ProgramBuilder::from_sources(&fixture.context, &[&source])?
            .compile("", &[("real.h", typedef)])
    };
    let parts = [
        compile("coarse", "typedef float real;")?,
        compile("exact", "typedef long real;")?,
    ];
    let program = Program::link(&parts, "")?;
    drop(parts);
    program.kernel::<(i64, u32)>("exact")?;
    assert_misfit::<(i64, f32)>(&program, "exact", "`uint` is `u32`");
    assert_misfit::<(i64, u32)>(&program, "coarse", "`real` has 4 bytes, not 8");
    Ok(())
}

fn a_kernel_that_a_macro_names_is_checked_against_its_own_unit(fixture: &Fixture) -> Result<()> {
    let compile =
        |source| ProgramBuilder::from_sources(&fixture.context, &[source])?.compile("", &[]);
    let parts = [
        compile("typedef long real; kernel void scale_f_wide(real x) {}")?,
        compile("typedef float real;\n#define K(t) kernel void scale_##t(real x) {}\nK(f)")?,
    ];
    let program = Program::link(&parts, "")?;
    assert_misfit::<(i64,)>(&program, "scale_f", "`real` has 4 bytes, not 8");
    program.kernel::<(f32,)>("scale_f").map(drop)
}

fn a_binary_is_checked_where_the_driver_reports_types(fixture: &Fixture) -> Result<()> {
    let source = "kernel void k(global float *x) {} kernel void other(uint n, local int2 *y) {}";
    let binary = Program::build(&fixture.context, source, "")?
        .binaries()?
        .remove(0);
    for options in ["", "-cl-mad-enable"] {
        // SAFETY: this driver has just made the binary for this device.
        let builder = unsafe {
            ProgramBuilder::from_binaries(&fixture.context, &[(&fixture.device, &binary)])
        };
        let program = builder?.build(options)?;
        let is_checked = program.kernel::<(Global<f32>,)>("k")?.types_checked();
        assert!(is_checked || fixture.pocl_version()?.is_none());
        if is_checked {
            assert_misfit::<(Global<f64>,)>(&program, "k", "`float` is `f32`");
            assert_misfit::<(u32, Global<i32>)>(&program, "other", "`local int2* y`");
        }
    }
    Ok(())
}

fn an_image_is_of_its_parameters_kind(fixture: &Fixture) -> Result<()> {
    let mut kernel = fixture.kernel("kernel void k(int n, read_only image2d_array_t layers) {}")?;
    let mut launch = |shape| {
        let image = Image::zeroed(&fixture.queue, RW, ImageFormat::RGBA8, shape)?;
        // SAFETY: the kernel does nothing.
        unsafe { fixture.queue.launch_with_event(&mut kernel, 1, (0, &image)) }?.wait()
    };
    let error = launch(ImageShape::new_3d(2, 2, 2)).unwrap_err().to_string();
    assert!(
        error.contains("argument 1 is an `image2d_array_t`"),
        "{error}"
    );
    launch(ImageShape::array_2d(2, 2, 2))
}
