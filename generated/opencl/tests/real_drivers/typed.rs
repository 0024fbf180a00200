//! The launchers of `kernels!`, and the compiler's word on them.

use crate::rig::{Rig, cases};
use bindery_opencl::arg::{KernelType, Local};
use bindery_opencl::bytemuck::Zeroable;
use bindery_opencl::*;

cases! {
    a_file_as_people_write_and_save_it,
    stated_types_and_signatures,
    the_compiler_refuses_a_wrong_reading,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Body([f32; 2], f32, u32);

impl KernelType for Body {}

kernels!("tests/kernels/awkward.cl");
kernels!("tests/kernels/hidden.cl");

kernels! {
    struct Physics = "tests/kernels/stated.cl";
    type real = f32;
    type body = Body;
    fn scale(x: &mut Buffer<f32>, by: f32);
    skip only_with_doubles;
}

kernels! {
    struct Wrong = "tests/kernels/stated.cl";
    type real = f32;
    type body = Body;
    fn scale(x: &mut Buffer<i32>, by: f32);
}

fn a_file_as_people_write_and_save_it(rig: &Rig) -> Result<()> {
    let mut kernels = Awkward::build(&rig.context, "-Werror")?;
    let (input, mut output, one) = (
        rig.buffer(&[10, 20])?,
        rig.buffer(&[0, 0])?,
        rig.buffer(&[1])?,
    );
    let range = NdRange::new([2]).local([2]);
    // SAFETY: each array has an element for both work-items, and the queue is in order.
    unsafe {
        kernels.build_(&rig.queue, 1)?;
        kernels.reverse(&rig.queue, range, &input, Local::new(2), &mut output, &one)?;
    }
    assert_eq!(rig.queue.read_to_vec(&output)?, [21, 11]);
    Ok(())
}

fn stated_types_and_signatures(rig: &Rig) -> Result<()> {
    let mut kernels = Physics::build(&rig.context, "")?;
    let (mut x, mut bodies) = (
        rig.buffer(&[1.0, 2.0])?,
        rig.buffer(&[Body([1.0, 1.0], 5.0, 7); 2])?,
    );
    // SAFETY: there is one work-item for each element, and the queue is in order.
    unsafe {
        kernels.scale(&rig.queue, 2, &mut x, 3.0)?;
        kernels.drift(&rig.queue, 2, &mut bodies, 2.0, [9.0, 1.0, 2.0, 0.0])?;
    }
    assert_eq!(rig.queue.read_to_vec(&x)?, [3.0, 6.0]);
    assert_eq!(
        rig.queue.read_to_vec(&bodies)?,
        [Body([3.0, 5.0], 5.0, 7); 2]
    );
    Ok(())
}

fn the_compiler_refuses_a_wrong_reading(rig: &Rig) -> Result<()> {
    let complaint = |options| {
        Physics::build(&rig.context, options)
            .unwrap_err()
            .to_string()
    };
    assert!(complaint("-DREAL=long").contains("in_rust_real_has_4_bytes"));
    assert!(complaint("-DREAL=int").contains("in_rust_real_is_a_float"));
    Hidden::build(&rig.context, "")?;
    let hidden = Hidden::build(&rig.context, "-Dhidden=a,float/**/b")
        .unwrap_err()
        .to_string();
    assert!(hidden.contains("conflicting types for 'clear'"), "{hidden}");
    let stated = Wrong::build(&rig.context, "").unwrap_err().to_string();
    assert!(
        stated.contains("(scale)") && stated.contains("`Global<i32>` does not fit"),
        "{stated}"
    );
    Ok(())
}
