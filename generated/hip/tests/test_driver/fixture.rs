//! The objects that most tests start from.

use bindery_hip::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

/// The driver's kernels all do what this one says.
pub const SOURCE: &str = r#"
__device__ unsigned table[4];
extern "C" __global__ void increment(unsigned *x) { x[threadIdx.x] += 1; }
"#;
pub const PACKED: Layout = Layout::PACKED;

pub struct Fixture {
    pub device: Device,
    pub stream: Stream,
}

impl Fixture {
    /// The device that is not current, so that every call has to switch to it.
    pub fn new() -> Result<Self> {
        Self::on(1)
    }

    pub fn on(ordinal: usize) -> Result<Self> {
        let device = Device::new(ordinal)?;
        let stream = Stream::new(&device)?;
        Ok(Self { device, stream })
    }

    pub fn other_stream(&self) -> Result<Stream> {
        Stream::with_flags(&self.device, StreamFlags::NON_BLOCKING)
    }

    pub fn buffer(&self, data: &[u32]) -> Result<Buffer<u32>> {
        Buffer::from_slice(&self.device, data)
    }

    pub fn zeros(&self, len: usize) -> Result<Buffer<u32>> {
        Buffer::zeroed(&self.device, len)
    }

    pub fn read(&self, buffer: &Buffer<u32>) -> Result<Vec<u32>> {
        self.stream.read_to_vec(buffer)
    }

    /// Two rows of three texels.
    pub fn array(&self, texels: [u32; 6]) -> Result<Array<u32>> {
        Array::from_slice(
            &self.device,
            [3, 2],
            ArrayFlags::SURFACE_LOAD_STORE,
            &texels,
        )
    }

    pub fn module(&self) -> Result<Module> {
        // SAFETY: the source has no constructor.
        unsafe { Module::build(&self.device, SOURCE, &[]) }
    }

    pub fn kernel(&self) -> Result<Kernel> {
        self.module()?.kernel("increment")
    }

    /// Launches a graph once, and waits.
    pub fn run(&self, graph: &Graph) -> Result<()> {
        self.stream.launch_graph(&mut graph.instantiate()?)
    }
}

/// Queues the kernel for every element. The test keeps the buffer from other use until it has run.
pub fn increment(stream: &Stream, kernel: &Kernel, buffer: &mut Buffer<u32>) -> Result<()> {
    // SAFETY: the type is the kernel's, and each thread has an element. The driver reports the rest.
    unsafe { stream.launch(kernel, Grid::new(1, buffer.len()), (buffer,)) }
}

pub fn add_increment(
    graph: &mut Graph,
    after: &[Node],
    kernel: &Kernel,
    buffer: &mut Buffer<u32>,
) -> Result<Node> {
    // SAFETY: the type is the kernel's, and each thread has an element.
    unsafe { graph.add_launch(after, kernel, Grid::new(1, buffer.len()), (buffer,)) }
}

/// Counts the calls of closures, and how many of them still exist.
#[derive(Default)]
pub struct Probe(Arc<AtomicUsize>);

impl Probe {
    pub fn closure(&self) -> impl Fn() + Send + Sync + 'static + use<> {
        let calls = self.0.clone();
        move || _ = calls.fetch_add(1, SeqCst)
    }

    /// The calls so far and the closures alive, once all that is due has run.
    pub fn calls_and_closures(&self) -> (usize, usize) {
        crate::driver::run_until_idle();
        (self.0.load(SeqCst), Arc::strong_count(&self.0) - 1)
    }
}
