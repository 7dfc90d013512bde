//! `snl stress -- COMMAND`, and programs that misbehave.

#![cfg(unix)]

use std::cell::RefCell;
use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::{Folder, Ran, SNL, run};

fn stress_script(options: &str, script: &str) -> Ran {
    let options: Vec<&str> = options.split(' ').collect();
    run(&[&["stress"], &options[..], &["--", "sh", "-c", script, SNL]].concat(), "")
}

#[test]
fn the_last_line_is_the_answer() {
    run(&["stress", "--count", "80", "--", SNL, "solve"], "")
        .exits(0)
        .prints("Passed all 80 boards.");
    let chatty = r#"read side; printf 'side %s\r\noutput: %s\r\n\r\n' "$side" "$("$0" solve)""#;
    stress_script("--count 20 --to grid", chatty).exits(0);
}

#[test]
fn each_kind_of_failure_has_its_verdict() {
    for (script, verdict, got) in [
        ("echo 0", "wrong-answer", json!(0)),
        ("echo 1; exit 3", "crash", json!(null)),
        ("echo one", "bad-output", json!("one")),
        ("true", "bad-output", json!("")),
        ("cat; yes", "timeout", json!(null)),
        ("cat; yes | tr -d '\\n' >&2", "timeout", json!(null)),
    ] {
        let timeout = if verdict == "timeout" { 0.2 } else { 30.0 };
        let mut report =
            stress_script(&format!("--json --seed 9 --timeout {timeout}"), script).exits(1).json();
        assert_eq!(report["message"].is_string(), verdict == "crash");
        // The clues have tests of their own.
        report
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["clues", "message", "parts", "rules"].contains(&key.as_str()));
        assert_eq!(
            report,
            json!({
                "verdict": verdict, "boards": 1, "seed": 9,
                "board": [[-1, -1], [-1, -1]], "expected": 1, "got": got, "mistake": null,
                "line": null, "nearest": null, "part": "empty", "edit": null,
            })
        );
    }
}

#[test]
fn a_command_is_named_and_the_printed_line_repeats_the_run() {
    let first = stress_script("--count 60", r#""$0" solve | sed 's/^-1$/0/'"#).exits(1);
    let first = first.prints("Known mistake: zero-when-impossible");
    let (_, line) = first.out.split_once("Repeat with: snl").unwrap();
    let line = line.lines().next().unwrap();
    let again = Command::new("sh").args(["-c", &format!("\"$0\"{line}"), SNL]).output().unwrap();
    assert_eq!(String::from_utf8(again.stdout).unwrap(), first.out);
}

#[test]
fn start_up_is_not_on_the_clock() {
    stress_script("--count 1 --timeout 0.5", r#"sleep 1; exec "$0" solve"#).exits(0);
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        sleep(Duration::from_millis(10));
        holds()
    })
}

fn assert_all_ended(ids: &Path) {
    let ids = fs::read_to_string(ids).unwrap();
    assert!(ids.split_whitespace().count() >= 2);
    for id in ids.split_whitespace() {
        let exists =
            || Command::new("sh").args(["-c", "kill -0 $0", id]).output().unwrap().status.success();
        // An orphan that nobody reaps has ended all the same.
        let unreaped = || {
            fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| stat.contains(") Z"))
        };
        assert!(eventually(|| !exists() || unreaped()), "{id}");
    }
}

#[test]
fn no_child_or_grandchild_outlives_a_timeout_or_the_run() {
    // The first never reads its input. The second leaves its grandchild holding the pipes.
    for (ending, timeout, code) in [("wait", 0.2, 1), ("echo 1", 30.0, 0)] {
        let ids = tempfile::NamedTempFile::new().unwrap();
        let script = format!("sleep 600 & echo $$ $! >> {:?}; {ending}", ids.path());
        let timeout = timeout.to_string();
        let options = ["run", "--board", "[[-1,-1],[-1,-1]]", "--timeout", &timeout];
        run(&[&options[..], &["--", "sh", "-c", &script]].concat(), "").exits(code);
        assert_all_ended(ids.path());
    }
}

/// Sends each of `signals` to a stress run of a stuck solution, which `launcher` starts.
fn assert_cleans_up(launcher: &str, signals: &[&str]) {
    let folder = Folder::with(&[]);
    let temporary = tempfile::tempdir().unwrap();
    let code = r#"fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {
            let mut child = std::process::Command::new("sleep").arg("600").spawn().unwrap();
            std::fs::write("ids", format!("{} {}", std::process::id(), child.id())).unwrap();
            child.wait().unwrap().code().unwrap()
        }"#;
    fs::write(folder.path("stuck.rs"), code).unwrap();
    let mut command = Command::new(launcher);
    command.args([SNL, "stress", "--timeout", "600", "stuck.rs"]).current_dir(&folder.0);
    let mut snl = command
        .env("TMPDIR", temporary.path())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_ids = |folder: &fs::DirEntry| {
        fs::read(folder.path().join("work/ids")).is_ok_and(|ids| !ids.is_empty())
    };
    let build_folder = || fs::read_dir(&temporary).unwrap().flatten().find(has_ids);
    assert!(eventually(|| build_folder().is_some()));
    let build_folder = build_folder().unwrap();
    assert_eq!(build_folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    let ids = folder.path("ids");
    fs::copy(build_folder.path().join("work/ids"), &ids).unwrap();
    for signal in signals {
        sleep(Duration::from_millis(200));
        assert!(snl.try_wait().unwrap().is_none(), "it ended before {signal}");
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", snl.id())]).status().unwrap();
    }
    let is_empty = || fs::read_dir(&temporary).unwrap().count() == 0;
    let status = snl.wait().unwrap();
    if signals == ["KILL"] {
        assert!(eventually(is_empty));
    } else {
        assert!(status.code() == Some(130) && is_empty(), "{status}");
    }
    assert_all_ended(&ids);
}

#[test]
fn a_second_ctrl_c_ends_it_while_its_output_is_blocked() {
    let folder = Folder::with(&[("boards", &"[[-1,-1],[-1,3]]".repeat(50))]);
    let script = "yes $(seq 100) | head -n 500";
    let mut command = Command::new(SNL);
    command.args(["run", "boards", "--", "sh", "-c", script]).current_dir(&folder.0);
    let mut snl = command.stdout(Stdio::piped()).spawn().unwrap();
    // Nothing after the first byte is read, so the pipe soon fills.
    snl.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    for _ in 0..2 {
        sleep(Duration::from_millis(500));
        Command::new("sh").args(["-c", &format!("kill -INT {}", snl.id())]).status().unwrap();
    }
    let snl = RefCell::new(snl);
    assert!(eventually(|| snl.borrow_mut().try_wait().unwrap().is_some()));
    assert_eq!(snl.into_inner().wait().unwrap().code(), Some(130));
}

#[test]
fn a_signal_to_stop_leaves_no_process_and_no_file() {
    for signal in ["INT", "QUIT", "TERM", "KILL"] {
        assert_cleans_up("env", &[signal]);
    }
}

#[test]
fn a_hang_up_stops_it_unless_that_is_ignored() {
    assert_cleans_up("nohup", &["HUP", "TERM"]);
    // The tests may themselves be run under nohup.
    if !Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success() {
        assert_cleans_up("env", &["HUP"]);
    }
}

#[test]
fn the_memory_of_a_commands_children_counts() {
    // The child holds on to its memory until it is ended, so no reading can miss it.
    let script = "(held=$(yes | head -c 80000000); sleep 600; echo $held); echo 1";
    let ran = run(
        &["run", "--memory", "50", "--timeout", "60", "--", "sh", "-c", script],
        "[[-1,-1],[-1,-1]]",
    );
    ran.exits(1).prints("more than 50 MB");
}
