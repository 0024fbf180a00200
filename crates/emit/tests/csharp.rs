//! Builds `generated/csharp` with the .NET SDK, and runs the program in its `tests` folder.

use bindery_testkit::abi::{self, Fact};
use bindery_testkit::{Failed, needing};
use std::collections::BTreeSet;
use std::ffi::CString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use std::{env, fs};

const DOTNET: &str = "BINDERY_TEST_DOTNET";
const GENERATED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../generated");
const WORK: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/csharp");

fn main() -> ExitCode {
    let self_checking = [
        ("results", "the_gl_constructors_return_memory"),
        ("kept", "memory_that_a_call_keeps_is_never_marshalled"),
        ("missing", "a_missing_library_is_named"),
        ("buffers", "a_buffer_and_a_sub_buffer_on_pocl"),
        ("images", "images_and_their_formats_on_pocl"),
        ("kernel", "a_kernel_with_utf8_and_a_callback_on_pocl"),
        ("extension", "a_command_buffer_through_delegates_on_pocl"),
    ];
    let mut trials = vec![
        needing(DOTNET, "every_function_is_declared", functions),
        needing(DOTNET, "layouts_and_constants_match_the_c_compiler", facts),
    ];
    trials.extend(self_checking.map(|(test, name)| needing(DOTNET, name, || run(test).map(drop))));
    bindery_testkit::run(trials)
}

fn functions() -> Result<(), Failed> {
    let coverage = fs::read_to_string(format!("{GENERATED}/opencl/coverage.tsv"))?;
    let rows = coverage.lines().skip(1);
    let in_c: BTreeSet<_> = rows.filter_map(|row| row.split('\t').next()).collect();
    assert!(in_c.len() >= 211);
    assert_eq!(run("functions")?.lines().collect::<BTreeSet<_>>(), in_c);
    Ok(())
}

fn facts() -> Result<(), Failed> {
    let (printed, mut facts) = (run("facts")?, Vec::new());
    for line in printed.lines() {
        facts.push(match line.splitn(3, '\t').collect::<Vec<_>>()[..] {
            [c, "integer", value] => (c, Fact::Integer(value.parse()?)),
            [c, "float", bits] => (c, Fact::Float(f64::from_bits(bits.parse()?))),
            [c, "text", text] => (c, Fact::Text(Box::leak(CString::new(text)?.into()))),
            _ => return Err(format!("`{line}` is no fact").into()),
        });
    }
    let count = |start| {
        facts
            .iter()
            .filter(|fact| fact.0.starts_with(start))
            .count()
    };
    let counts = [count("sizeof("), count("offsetof("), count("CL_")];
    println!("sizes, offsets and constants: {counts:?}");
    assert!(counts[0] >= 150 && counts[1] >= 500 && counts[2] >= 1400);
    assert!(count("__alignof__(") >= 70);
    abi::compare("BINDERY_TEST_CFLAGS_OPENCL", &facts)
}

/// What one test of the C# program prints.
fn run(test: &str) -> Result<String, Failed> {
    static BUILT: LazyLock<Result<(), Failed>> = LazyLock::new(build);
    BUILT.clone()?;
    let program = format!("{WORK}/bin/Tests/debug/Tests.dll");
    output(dotnet()?.args([&program, test]))
}

fn build() -> Result<(), Failed> {
    // The only source of packages is empty, so a restore cannot reach the network.
    let no_packages = format!("{WORK}/no-packages");
    fs::create_dir_all(&no_packages)?;
    let mut command = dotnet()?;
    // The SDK loads OpenSSL by its name, from the `lib` that holds the SDK's own folder.
    let libraries = Path::new(command.get_program()).ancestors().nth(2);
    let libraries = libraries.map(PathBuf::from);
    command
        .args(["build", &format!("{GENERATED}/csharp/tests/Tests.csproj")])
        .args(["--artifacts-path", WORK, "--source", &no_packages])
        .args(["--disable-build-servers", "-warnaserror", "-maxcpucount:1"])
        .arg("-property:NuGetAudit=false")
        .envs(libraries.map(|folder| ("LD_LIBRARY_PATH", folder)));
    output(&mut command).map(drop)
}

fn dotnet() -> Result<Command, Failed> {
    let mut command = Command::new(env::var(DOTNET)?);
    command.env("DOTNET_CLI_HOME", WORK).envs([
        ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
        ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true"),
        ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
        ("DOTNET_NOLOGO", "1"),
        // Then it needs no ICU.
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ]);
    Ok(command)
}

fn output(command: &mut Command) -> Result<String, Failed> {
    let output = command.output()?;
    let printed = String::from_utf8(output.stdout)?;
    if output.status.success() {
        return Ok(printed);
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    Err(format!("dotnet ended with {}\n{printed}{errors}", output.status).into())
}
