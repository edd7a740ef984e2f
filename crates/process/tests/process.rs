//! Shell scripts under a watchdog.
#![cfg(unix)]

use nonet_process::Watchdog;
use std::io::Read;
use std::ops::ControlFlow::{Break, Continue};
use std::process::{Command, Stdio};

fn shell(script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).stdout(Stdio::piped());
    shell
}

#[test]
fn one_watchdog_runs_programs_in_turn() {
    let watchdog = Watchdog::new(None);
    let mut slow = watchdog.spawn(&mut shell("exec sleep 600")).unwrap();
    assert_eq!(slow.wait_while(|_| Break("enough")).unwrap(), Break("enough"));
    assert_eq!(slow.kill().unwrap().code(), None);

    let mut quick = watchdog.spawn(&mut shell("exit 3")).unwrap();
    let ended = quick.wait_while(|_| Continue::<()>(())).unwrap();
    assert_eq!(ended.continue_value().unwrap().code(), Some(3));
}

#[test]
fn dropping_kills_the_programs_children_and_keeps_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let script = "(sleep 30; echo survived) & echo; wait";
    let mut process = Watchdog::new(Some(file.path())).spawn(&mut shell(script)).unwrap();
    let mut output = process.take_pipes().1.unwrap();
    output.read_exact(&mut [0]).unwrap();
    drop(process);
    assert_eq!(std::io::read_to_string(output).unwrap(), "");
    assert!(file.path().exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_peak_is_not_whole_if_the_program_ended_long_after_the_last_look() {
    let watchdog = Watchdog::new(None);
    let mut process = watchdog.spawn(shell("read line").stdin(Stdio::piped())).unwrap();
    let (mut input, output, _) = process.take_pipes();
    let mut output = output.unwrap();
    // The program ends while the watcher is held up, as on a busy machine.
    let peak = process.peak_bytes_while(|waited| {
        drop(input.take());
        output.read_to_end(&mut Vec::new()).unwrap();
        std::thread::sleep(waited + std::time::Duration::from_millis(20));
        Continue(())
    });
    assert!(!peak.is_whole, "{peak:?}");

    let mut stopped = watchdog.spawn(&mut shell("exec sleep 600")).unwrap();
    let peak = stopped.peak_bytes_while(|_| Break(()));
    assert!(peak.bytes.is_some() && peak.is_whole, "{peak:?}");
}
