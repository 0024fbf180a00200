//! Compiling, linking, loading and launching kernels, whose results are compared with known values.

use crate::fixture::*;
use bindery_hip::bytemuck::Zeroable;
use bindery_hip::*;

cases![
    arguments_of_every_kind,
    shared_memory_and_cooperative_launches,
    a_kernel_outlives_its_module,
    variables,
    attributes_and_occupancy,
    templates_headers_and_logs,
    linking_bitcode,
    linking needs Nvidia,
    ordinary_source_computes_the_same,
    the_active_lanes_vote,
    a_shuffle_waits_for_lanes_that_lag,
    a_launch_that_cannot_run_is_an_error,
];

#[derive(Clone, Copy)]
#[repr(C)]
struct Pair(f64, [u8; 8]);

// SAFETY: it is two plain fields, with no padding.
unsafe impl Zeroable for Pair {}
// SAFETY: as above.
unsafe impl Pod for Pair {}
impl arg::KernelType for Pair {}

fn arguments_of_every_kind(
    Fixture {
        device,
        stream,
        module,
    }: &Fixture,
) -> Result<()> {
    let mut out = Buffer::<f64>::zeroed(device, 6)?;
    let args = (
        3_i8,
        true,
        -300_i16,
        [1.0_f32, 2.0, 4.0],
        Pair(0.5, [9; 8]),
        None::<&Buffer<i32>>,
        &mut out,
    );
    // SAFETY: the types are the kernel's, and the stream is in order.
    unsafe { stream.launch(&module.kernel("echo")?, Grid::new(1, 1), args) }?;
    assert_eq!(stream.read_to_vec(&out)?, [3.0, 1.0, -300.0, 7.0, 9.5, 1.0]);
    Ok(())
}

fn shared_memory_and_cooperative_launches(fixture: &Fixture) -> Result<()> {
    let (reverse, mut numbers) = (fixture.module.kernel("reverse")?, fixture.counting(4)?);
    reverse.set_max_shared_bytes(60 << 10)?;
    // SAFETY: there is one thread and at least one shared element for each number, and the stream
    // is in order.
    unsafe {
        fixture.stream.launch(
            &reverse,
            Grid::new(1, 4).shared::<u8>(60 << 10),
            (&mut numbers,),
        )?;
        fixture.stream.launch_cooperative(
            &reverse,
            Grid::new(1, 3).shared::<u32>(3),
            (&mut numbers,),
        )?;
    }
    assert_eq!(fixture.stream.read_to_vec(&numbers)?, [1, 2, 3, 0]);
    Ok(())
}

fn code(device: &Device, source: &str, options: &[&str]) -> Result<Vec<u8>> {
    let mut program = Program::new(source)?;
    program.compile(&device.properties()?.architecture(), options)?;
    program.code()
}

fn adds(fixture: &Fixture, kernel: &Kernel) -> Result<()> {
    let mut numbers = fixture.counting(2)?;
    // SAFETY: the kernel has the parameters of `add`, and the stream is in order.
    unsafe {
        fixture
            .stream
            .launch(kernel, Grid::new(1, 2), (&mut numbers, 5_u32, 2_usize))
    }?;
    assert_eq!(fixture.stream.read_to_vec(&numbers)?, [5, 6]);
    Ok(())
}

fn a_kernel_outlives_its_module(fixture: &Fixture) -> Result<()> {
    let (code, file) = (
        code(&fixture.device, KERNELS, &["-O2"])?,
        tempfile::NamedTempFile::new().unwrap(),
    );
    std::fs::write(&file, &code).unwrap();
    // SAFETY: the code is the compiler's, and has no constructor.
    let modules = unsafe {
        [
            Module::load(&fixture.device, &code)?,
            Module::load_file(&fixture.device, &file)?,
        ]
    };
    for module in modules {
        let kernel = module.kernel("add")?;
        assert_eq!(
            module.kernel("absent").unwrap_err().status(),
            Some(Status::NOT_FOUND)
        );
        drop(module);
        adds(fixture, &kernel)?;
    }
    Ok(())
}

fn variables(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    // SAFETY: the source has no constructor. This is the one buffer for the variable, the kernel
    // has one thread for each of its elements, and the stream is in order.
    let table = unsafe {
        let module = Module::build(device, KERNELS, &[])?;
        let mut table = module.global::<i32>("table")?;
        stream.write(&mut table, 0, &[10])?;
        stream.launch(&module.kernel("double_table")?, Grid::new(1, 4), ())?;
        table
    };
    assert_eq!(stream.read_to_vec(&table)?, [20, 4, 6, 8]);
    Ok(())
}

fn attributes_and_occupancy(Fixture { device, module, .. }: &Fixture) -> Result<()> {
    let kernel = module.kernel("add")?;
    kernel.set_cache_config(CacheConfig::PREFER_L1)?;
    kernel.set_bank_size(BankSize::FOUR_BYTE)?;
    kernel.set_shared_memory_carveout(50)?;
    assert_eq!(
        kernel.attribute(KernelAttribute::PREFERRED_SHARED_MEMORY_CARVEOUT)?,
        50
    );
    assert!(kernel.attribute(KernelAttribute::NUM_REGS)? > 0);
    let grid = kernel.suggest_grid(0, 256)?;
    assert_eq!(
        grid,
        kernel.suggest_grid_with_flags(0, 256, OccupancyFlags::DEFAULT)?
    );
    let (threads, multiprocessors) = (grid.threads()[0], device.properties()?.multiprocessors());
    assert_eq!(
        grid.blocks()[0],
        kernel.max_active_blocks(threads, 0)? * multiprocessors
    );
    assert!(
        kernel.max_active_blocks_with_flags(threads, 40 << 10, OccupancyFlags::DEFAULT)?
            < kernel.max_active_blocks(threads, 0)?
    );
    Ok(())
}

fn templates_headers_and_logs(fixture: &Fixture) -> Result<()> {
    let architecture = fixture.device.properties()?.architecture();
    let header = "template <class T> __global__ void add(T *x, T by, size_t) { x[threadIdx.x] += by * ONE; }";
    let mut program = Program::with_headers(
        "main.hip",
        "#include \"lib/add.h\"",
        &[("lib/add.h", header)],
    )?;
    program.add_name_expression("add<unsigned>")?;
    program.compile(&architecture, &["-DONE=1", "-std=c++17", "-ffast-math"])?;
    // SAFETY: the code is the compiler's, and has no constructor.
    let module = unsafe { Module::load(&fixture.device, &program.code()?) }?;
    adds(
        fixture,
        &module.kernel(&program.lowered_name("add<unsigned>")?)?,
    )?;

    let error = code(
        &fixture.device,
        "\n\n__global__ void k() { undeclared; }",
        &[],
    )
    .unwrap_err();
    assert_eq!(error.compiler_status(), Some(CompilerStatus::COMPILATION));
    let log = error.build_log().unwrap();
    assert!(
        log.contains("undeclared") && (log.contains("hip(3)") || log.contains("hip:3:")),
        "{log}"
    );
    Ok(())
}

const USER: &str = "__device__ unsigned sum(unsigned, unsigned);
    extern \"C\" __global__ void add(unsigned *x, unsigned by, size_t) { x[threadIdx.x] = sum(x[threadIdx.x], by); }";
const HELPER: &str = "__device__ unsigned sum(unsigned a, unsigned b) { return a + b; }";

fn linking_bitcode(fixture: &Fixture) -> Result<()> {
    let bitcode = |source| {
        let mut program = Program::new(source)?;
        program.compile(&fixture.device.properties()?.architecture(), &["-fgpu-rdc"])?;
        program.bitcode()
    };
    let (mut linker, file) = (
        BitcodeLinker::new(&fixture.device)?,
        tempfile::NamedTempFile::new().unwrap(),
    );
    std::fs::write(&file, bitcode(HELPER)?).unwrap();
    // SAFETY: all code is the compiler's or the linker's, and has no constructor.
    let module = unsafe {
        linker.add(CodeKind::LLVM_BITCODE, &bitcode(USER)?)?;
        linker.add_file(CodeKind::LLVM_BITCODE, &file)?;
        Module::load(&fixture.device, &linker.finish()?)?
    };
    adds(fixture, &module.kernel("add")?)
}

fn linking(fixture: &Fixture) -> Result<()> {
    let device = &fixture.device;
    let (user, file) = (
        code(device, USER, &["-fgpu-rdc"])?,
        tempfile::NamedTempFile::new().unwrap(),
    );
    std::fs::write(&file, code(device, HELPER, &["-fgpu-rdc"])?).unwrap();
    let mut linker = Linker::new(device)?;
    // SAFETY: all code is the compiler's or the linker's, and has no constructor.
    let module = unsafe {
        linker.add(CodeKind::CUBIN, &user)?;
        linker.add_file(CodeKind::CUBIN, &file)?;
        Module::load(device, &linker.finish()?)?
    };
    assert_eq!(module.kernel_count()?, 1);
    adds(fixture, &module.kernel("add")?)
}

fn ordinary_source_computes_the_same(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    let mut out = Buffer::<f32>::zeroed(device, 6)?;
    let warp = device.properties()?.warp_size();
    // SAFETY: the source has no constructor. The kernel takes six floats and one warp, and the
    // stream is in order.
    unsafe {
        let module = Module::build(device, include_str!("ordinary.hip"), &["-O3"])?;
        stream.launch(&module.kernel("ordinary")?, Grid::new(1, warp), (&mut out,))?;
    }
    let (warp, sum) = (warp as f32, (warp * (warp - 1) / 2) as f32);
    assert_eq!(
        stream.read_to_vec(&out)?,
        [sum, warp / 2.0, warp, 3.75, 10.0, 7.0]
    );
    Ok(())
}

fn the_active_lanes_vote(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    let mut out = Buffer::<u64>::zeroed(device, 6)?;
    let warp = device.properties()?.warp_size();
    // SAFETY: the source has no constructor. The kernel takes six numbers and one warp, and the
    // stream is in order.
    unsafe {
        let module = Module::build(device, include_str!("warps.hip"), &["-Wall", "-Werror"])?;
        stream.launch(&module.kernel("vote")?, Grid::new(1, warp), (&mut out,))?;
    }
    let warp = warp as u64;
    assert_eq!(
        stream.read_to_vec(&out)?,
        [0b1010, 1, 0, 30, warp * (warp - 1) / 2, warp]
    );
    Ok(())
}

fn a_shuffle_waits_for_lanes_that_lag(Fixture { device, stream, .. }: &Fixture) -> Result<()> {
    let (mut counter, mut wrong) = (
        Buffer::<u32>::zeroed(device, 1)?,
        Buffer::<u32>::zeroed(device, 1)?,
    );
    // SAFETY: the source has no constructor. The kernel takes two numbers and whole warps, and the
    // stream is in order.
    unsafe {
        let kernel =
            Module::build(device, include_str!("warps.hip"), &[])?.kernel("sum_after_a_race")?;
        stream.launch(&kernel, Grid::new(4, 128), (&mut counter, &mut wrong))?;
    }
    assert_eq!(
        [stream.read_to_vec(&counter)?, stream.read_to_vec(&wrong)?],
        [[512], [0]]
    );
    Ok(())
}

fn a_launch_that_cannot_run_is_an_error(Fixture { stream, module, .. }: &Fixture) -> Result<()> {
    let spin = module.kernel("spin")?;
    // SAFETY: the kernel takes this one number, and touches no memory.
    let launch = |grid| unsafe { stream.launch(&spin, grid, (0_i64,)) };
    assert_eq!(
        launch(Grid::new(1, 1 << 20)).unwrap_err().kind(),
        ErrorKind::Status
    );
    assert_refused(launch(Grid::new(1 << 32, 1)), "too large");
    launch(Grid::covering(0, 64))?;
    stream.synchronize()
}
