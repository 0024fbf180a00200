//! Builds a linked list in shared virtual memory, and has a kernel follow its pointers.

use bindery_opencl::arg::KernelType;
use bindery_opencl::{Context, Device, Feature, Program, Queue, Result, Svm, SvmFlags};
use bytemuck::{Pod, Zeroable};

const SOURCE: &str = "
typedef struct { ulong next; ulong value; } node;

kernel void walk(global const node *head, global ulong *digits) {
    for (; head; head = (global const node *)head->next) *digits = *digits * 10 + head->value;
}";

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    next: u64,
    value: u64,
}

impl KernelType for Node {}

fn main() -> Result<()> {
    let Some(device) = Device::all()?
        .into_iter()
        .find(|device| device.supports(Feature::Svm))
    else {
        println!("Skipped: no device has shared virtual memory");
        return Ok(());
    };
    let context = Context::new([&device])?;
    let queue = Queue::new(&context, &device)?;
    let mut walk = Program::build(&context, SOURCE, "")?.kernel("walk")?;

    let mut list = Svm::<Node>::zeroed(&queue, SvmFlags::READ_ONLY, 4)?;
    let mut nodes = queue.map_svm_mut(&mut list, ..)?;
    for (from, to) in [(0, 2), (2, 3), (3, 1)] {
        nodes[from].next = std::ptr::from_ref(&nodes[to]).addr() as u64;
    }
    for (node, value) in nodes.iter_mut().zip(1..) {
        node.value = value;
    }
    nodes.unmap()?;

    let mut digits = Svm::<u64>::zeroed(&queue, SvmFlags::READ_WRITE, 1)?;
    // SAFETY: the list's pointers stay within it and end in null. Both allocations are kept until
    // the map below, which waits for the kernel on this in-order queue.
    unsafe { queue.launch(&mut walk, 1, (&list, &mut digits)) }?;

    let digits = queue.map_svm(&mut digits, ..)?[0];
    assert_eq!(digits, 1342);
    println!("The kernel met the nodes in the order {digits}");
    Ok(())
}
