//! The order that a `Tracker` puts on the commands for one piece of memory.

use crate::command::Command;
use bindery_runtime::Access::{self, Read, Write};
use bindery_runtime::{Completion, Progress, Tracker};
use proptest::prelude::*;
use proptest::sample::Index;

/// Queues a command as a wrapper would. Returns it, and what it waits for.
fn queue(tracker: &Tracker<Command>, access: Access) -> (Command, Vec<Command>) {
    let (command, mut waits) = (Command::ending_with(0), Vec::new());
    tracker.conflicts(access, &mut waits).unwrap();
    tracker.record(command.clone(), access);
    (command, waits)
}

#[derive(Clone, Debug)]
enum Step {
    Queue(Access),
    /// Runs a command, if all that it waits for has succeeded.
    Run(Index),
    /// Fails a command at once, whatever it waits for.
    Fail(Index),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        2 => Just(Step::Queue(Read)),
        2 => Just(Step::Queue(Write)),
        4 => any::<Index>().prop_map(Step::Run),
        1 => any::<Index>().prop_map(Step::Fail),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn no_command_overtakes_one_that_it_conflicts_with(steps in proptest::collection::vec(step(), 0..40)) {
        let tracker = Tracker::default();
        let mut running: Vec<(Command, Access, Vec<Command>)> = Vec::new();
        for step in steps {
            match step {
                Step::Queue(access) => {
                    let (command, waits) = queue(&tracker, access);
                    for awaited in &waits {
                        let needed = running.iter().any(|(command, other, _)| command == awaited && [access, *other] != [Read; 2]);
                        prop_assert!(needed, "a needless wait");
                    }
                    running.push((command, access, waits));
                }
                _ if running.is_empty() => {}
                Step::Fail(index) => running.remove(index.index(running.len())).0.end(-1),
                Step::Run(index) => {
                    let index = index.index(running.len());
                    if running[index].2.iter().all(|command| command.progress() == Progress::Ended(0)) {
                        let (command, access, _) = running.remove(index);
                        prop_assert!(running[..index].iter().all(|(_, other, _)| [access, *other] == [Read; 2]));
                        command.end(0);
                    }
                }
            }
        }
    }
}

#[test]
fn a_write_stands_for_all_before_it_until_it_fails() {
    let tracker = Tracker::default();
    let (read, _) = queue(&tracker, Read);
    let (first, _) = queue(&tracker, Write);
    let (second, waits) = queue(&tracker, Write);
    assert_eq!(waits, std::slice::from_ref(&first));
    first.end(-5);
    second.end(-5);
    assert_eq!(queue(&tracker, Write).1, [read]);
}

#[test]
fn ended_commands_are_let_go() {
    let tracker = Tracker::default();
    let (write, _) = queue(&tracker, Write);
    write.end(0);
    assert_eq!(queue(&tracker, Read).1, []);
    assert_eq!(write.copies(), 1);
}

#[test]
fn mapped_memory_takes_no_command() {
    let tracker = Tracker::<Command>::default();
    tracker.set_mapped(true);
    for access in [Read, Write] {
        let fault = tracker.conflicts(access, &mut Vec::new()).unwrap_err();
        assert_eq!(fault.to_string(), "the memory is still mapped");
    }
    tracker.set_mapped(false);
    assert_eq!(tracker.conflicts(Write, &mut Vec::new()), Ok(()));
}

#[test]
fn settling_waits_for_all_and_admits_a_lost_command() {
    let (tracker, lost) = (Tracker::default(), Command::lost());
    tracker.record(lost.clone(), Read);
    let (read, _) = queue(&tracker, Read);
    assert!(!tracker.wait_until_done());
    assert!(!read.is_running());
    lost.end(0);
    assert!(tracker.wait_until_done());
}
