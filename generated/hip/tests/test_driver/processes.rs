//! The start and the end of a process.

use crate::driver::{driver, run_commands};
use crate::fixture::Fixture;
use bindery_hip::*;
use bindery_testkit::{Trial, in_own_process};
use std::process::Command;
use std::sync::Barrier;
use std::thread;
use std::time::Duration;

pub fn trials() -> [Trial; 2] {
    let together = in_own_process("processes::threads_may_start_together", vec![], || {
        let barrier = Barrier::new(8);
        let work = |number: u32| {
            barrier.wait();
            let fixture = Fixture::on(number as usize % Device::all()?.len())?;
            fixture.kernel()?;
            fixture.read(&fixture.buffer(&[number])?)
        };
        thread::scope(|scope| {
            let threads = [0, 1, 2, 3, 4, 5, 6, 7].map(|number| scope.spawn(move || work(number)));
            for (number, thread) in (0..).zip(threads) {
                assert_eq!(thread.join().unwrap(), Ok(vec![number]));
            }
        });
        Ok(())
    });
    [together, exit_trial()]
}

fn exit_trial() -> Trial {
    const NAME: &str = "processes::due_callbacks_end_before_the_process";
    const INSIDE: &str = "BINDERY_TEST_EXIT";
    Trial::test(NAME, || {
        if std::env::var_os(INSIDE).is_some() {
            let fixture = Fixture::new()?;
            let (device, buffer) = (fixture.device, fixture.buffer(&[7])?);
            fixture.stream.on_complete(move |_| {
                thread::sleep(Duration::from_millis(100));
                println!("read {:?}", device.read_to_vec(&buffer));
            })?;
            driver(run_commands);
            drop(UserObject::new(&device, || println!("released"))?);
            crate::driver::SHARED.await_callbacks();
            return Ok(());
        }
        let mut command = Command::new(std::env::current_exe()?);
        let output = command.args(["--exact", NAME]).env(INSIDE, "1").output()?;
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "{output:?}");
        assert!(
            printed.contains("read Ok([7])\n") && printed.contains("released\n"),
            "{printed}"
        );
        Ok(())
    })
}
