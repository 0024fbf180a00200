//! Answers that no header promises.

use crate::driver::{answer, driver, fail_next};
use crate::fixture::{Fixture, SOURCE};
use crate::harness::cases;
use bindery_hip::*;
use std::time::Duration;

cases! {
    a_log_ends_at_its_first_nul,
    an_unknown_status_is_kept_and_printed,
    an_unknown_enum_value_is_kept_and_printed,
    a_name_may_fill_its_room,
    a_null_handle_is_an_error,
    numbers_that_make_no_sense_are_not_passed_on,
}

/// Misuse: the driver returns `"log\0\0"`.
fn a_log_ends_at_its_first_nul() -> Result<()> {
    let program = Program::new(SOURCE)?;
    for (bytes, log) in [
        (&b"log\0\0"[..], "log"),
        (b"log", "log"),
        (b"", ""),
        (b"\xFF", "\u{FFFD}"),
    ] {
        driver(|driver| driver.api.compiler_log = bytes.into());
        assert_eq!(program.log()?, log);
    }
    Ok(())
}

/// Misuse: the driver returns a status that we do not know.
fn an_unknown_status_is_kept_and_printed() -> Result<()> {
    let unknown = Status::from_raw(12345);
    fail_next("hipInit", unknown);
    let error = init().unwrap_err();
    assert_eq!(
        (error.status(), unknown.description()?),
        (Some(unknown), None)
    );
    assert_eq!(
        error.to_string(),
        "hipInit failed with the unknown status 12345"
    );
    fail_next("hiprtcCreateProgram", unknown);
    let status = Program::new(SOURCE).unwrap_err().compiler_status().unwrap();
    assert_eq!((status.as_raw(), status.description()?), (12345, None));
    Ok(())
}

/// Misuse: the driver returns an enum value that we do not know.
fn an_unknown_enum_value_is_kept_and_printed() -> Result<()> {
    let mut graph = Graph::new(&Device::new(1)?)?;
    let node = graph.add_empty(&[])?;
    answer("hipGraphNodeGetType", "pType", 77);
    let kind = graph.node_type(node)?;
    assert_eq!((kind.as_raw(), kind.name()), (77, None));
    assert!(format!("{kind:?}").contains("77"), "{kind:?}");
    Ok(())
}

fn a_name_may_fill_its_room() -> Result<()> {
    answer("hipDeviceGetName", "name", [b'x'; 256]);
    assert_eq!(Device::new(1)?.name()?, "x".repeat(256));
    Ok(())
}

fn a_null_handle_is_an_error() -> Result<()> {
    let fixture = Fixture::new()?;
    let (device, module, mut graph) = (
        &fixture.device,
        fixture.module()?,
        Graph::new(&fixture.device)?,
    );
    let check = |function, param, wrapper: &mut dyn FnMut() -> Result<()>| {
        answer(function, param, 0_usize);
        assert_eq!(
            wrapper().map_err(|error| error.kind()),
            Err(ErrorKind::BadAnswer),
            "{function}"
        );
    };
    check("hipStreamCreate", "stream", &mut || {
        Stream::new(device).map(drop)
    });
    check("hipEventCreateWithFlags", "event", &mut || {
        fixture.stream.marker().map(drop)
    });
    check("hipMalloc", "ptr", &mut || fixture.zeros(1).map(drop));
    check("hipHostMalloc", "ptr", &mut || {
        Pinned::<u8>::zeroed(device, 1).map(drop)
    });
    check("hipMalloc3DArray", "array", &mut || {
        fixture.array([0; 6]).map(drop)
    });
    check("hipModuleGetFunction", "function", &mut || {
        module.kernel("increment").map(drop)
    });
    check("hipGraphAddEmptyNode", "pGraphNode", &mut || {
        graph.add_empty(&[]).map(drop)
    });
    check("hipGraphInstantiate", "pGraphExec", &mut || {
        graph.instantiate().map(drop)
    });
    check("hipLinkComplete", "hipBinOut", &mut || {
        Linker::new(device)?.finish().map(drop)
    });
    check("hiprtcCreateProgram", "prog", &mut || {
        Program::new(SOURCE).map(drop)
    });
    Ok(())
}

fn numbers_that_make_no_sense_are_not_passed_on() -> Result<()> {
    let fixture = Fixture::new()?;
    answer("hipGetDeviceCount", "count", -1);
    assert_eq!(Device::all().unwrap_err().kind(), ErrorKind::BadAnswer);
    answer("hipMemGetHandleForAddressRange", "handle", -1);
    assert_eq!(
        fixture.zeros(1)?.export_dma_buf().unwrap_err().kind(),
        ErrorKind::BadAnswer
    );
    let event = fixture.stream.timestamp()?;
    for milliseconds in [-1.0, f32::NAN] {
        answer("hipEventElapsedTime", "ms", milliseconds);
        assert_eq!(event.elapsed_since(&event)?, Duration::ZERO);
    }
    Ok(())
}
