//! Records an upload, a kernel and a download once, and replays them with new input each time.

use bindery_hip::{Buffer, Device, Graph, Grid, Result, Stream};

bindery_hip::kernels!("examples/graph_replay.hip");

const LEN: usize = 1000;

fn main() -> Result<()> {
    let device = Device::preferred()?;
    let stream = Stream::new(&device)?;
    let mut input = Buffer::<i32>::zeroed_on_host(&device, LEN)?;
    let mut output = Buffer::<i32>::zeroed_on_host(&device, LEN)?;

    // The graph keeps the kernel and the two device buffers alive.
    let graph = Graph::capture(&device, |capture| {
        // SAFETY: the source has no constructor.
        let kernels = unsafe { GraphReplay::build(&device, &[]) }?;
        let mut step = Buffer::<i32>::zeroed(&device, LEN)?;
        let mut total = Buffer::<i32>::zeroed(&device, LEN)?;
        capture.copy(&input, .., &mut step, 0)?;
        // SAFETY: both buffers have that many elements.
        unsafe { kernels.accumulate(capture, Grid::covering(LEN, 256), &step, &mut total, LEN) }?;
        capture.copy(&total, .., &mut output, 0)
    })?;
    let mut exec = graph.instantiate()?;

    for round in 1..=100 {
        input.map_mut()?.fill(round);
        stream.launch_graph_async(&mut exec)?;
        // Mapping waits for the launch.
        assert!(
            output
                .map()?
                .iter()
                .all(|total| *total == round * (round + 1) / 2)
        );
    }
    println!(
        "100 replays of {} nodes are right on {}",
        graph.nodes()?.len(),
        device.name()?
    );
    Ok(())
}
