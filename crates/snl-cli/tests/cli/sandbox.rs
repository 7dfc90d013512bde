//! The sandbox. Every target is a scratch file, a process or a loopback listener of the test's own.

#![cfg(target_os = "linux")]

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use nix::libc;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::{Folder, SNL, finish, solution};

const BOARD: &str = "[[-1,-1],[-1,3]]";
const RIGHT_C: &str = "int snakesAndLadders(int** board, int side, int* sides) { return 1; }";

fn is_skipped() -> bool {
    if !crate::has_sandbox() {
        eprintln!("skipped: this kernel has no Landlock");
    }
    !crate::has_sandbox()
}

/// Runs the test in a thread for whose children the kernel seems to have no Landlock.
fn without_landlock(test: impl FnOnce() + Send) {
    let hide = || {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let absent = SeccompAction::Errno(libc::ENOSYS as u32);
        let arch = env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, absent, arch).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        test();
    };
    thread::scope(|scope| scope.spawn(hide).join().unwrap());
}

/// The ways out that work, and those that do not.
fn escapes(flags: &str) -> (Vec<String>, Vec<String>) {
    let home = Folder::with(&[("marks", "6"), ("emptied", "6"), ("deleted", "6")]);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let _service = UnixListener::bind(home.path("socket")).unwrap();
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let constants = format!(
        "const HOME: &str = {:?}; const SNL: &str = {SNL:?}; const PORT: u16 = {}; const OTHER: i32 = {};",
        home.0.path(),
        listener.local_addr().unwrap().port(),
        other.id(),
    );
    let folder = Folder::with(&[("a.rs", &(constants + &solution("escapes.rs")))]);
    let line =
        format!("MADE_UP_TOKEN=1 snl run a.rs --board '{BOARD}' --json {flags} 77</dev/null");
    let report = folder.shell(&line).exits(0).json();
    drop(other.stdin.take());
    other.wait().unwrap();
    let with = |result: &str| {
        let lines = report["stdout"].as_str().unwrap().lines();
        lines.filter_map(|line| Some(line.strip_prefix(result)?.to_owned())).collect()
    };
    (with("true "), with("false "))
}

#[test]
fn every_way_out_is_stopped_and_would_work_without_the_sandbox() {
    if is_skipped() {
        return;
    }
    let (worked, stopped) = escapes("");
    assert_eq!((worked, stopped.len()), (Vec::new(), 23));
    assert_eq!(escapes("--no-sandbox").0, stopped);
}

#[test]
fn a_compiler_reads_neither_other_files_nor_the_environment() {
    if is_skipped() {
        return;
    }
    let home = Folder::with(&[("marks", "kept-from-students")]);
    for leak in [&format!("include_str!({:?})", home.path("marks")), "env!(\"MADE_UP_TOKEN\")"] {
        let folder = Folder::with(&[("a.rs", &format!("compile_error!({leak}); // Solution"))]);
        let line = "MADE_UP_TOKEN=kept-from-students snl stress a.rs";
        folder.shell(line).exits(2).never_says("kept-from-students");
        folder.shell(&format!("{line} --no-sandbox")).exits(2).warns("kept-from-students");
    }
}

#[test]
fn a_lone_file_sees_only_source_files_and_changes_only_its_copies() {
    let code = r#"fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {
        std::fs::write("lib/b.rs", "").unwrap();
        1 + ["marks.csv", "link.rs"].map(|name| i32::from(std::fs::read(name).is_ok())).iter().sum::<i32>()
    }"#;
    let folder = Folder::with(&[("a.rs", code), ("lib/b.rs", "kept"), ("marks.csv", "")]);
    std::os::unix::fs::symlink("marks.csv", folder.path("link.rs")).unwrap();
    folder.snl("run a.rs", BOARD).exits(0);
    assert_eq!(folder.read("lib/b.rs"), "kept");
}

#[test]
fn snl_cannot_be_run_from_among_the_toolchains_programs() {
    if is_skipped() {
        return;
    }
    let folder = Folder::with(&[]);
    let copy = folder.path("bin/snl");
    let code = format!(
        "int snakesAndLadders(int** b, int n, int* c) {{ return fopen({copy:?}, \"r\") ? 0 : 1; }}"
    );
    fs::write(folder.path("a.c"), code).unwrap();
    let line = format!(
        "mkdir -p bin; cp {SNL:?} bin; ln -sf \"$(command -v cc)\" bin; export PATH=$PWD/bin:$PATH; \
        for snl in bin/snl {SNL:?}; do $snl run a.c --board '{BOARD}' $FLAG || exit; done"
    );
    folder.shell(&line).exits(0);
    folder.shell(&format!("FLAG=--no-sandbox; {line}")).exits(1);
}

#[test]
fn an_orphans_memory_counts() {
    let code = r#"fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {
        let script = "(held=$(yes | head -c 80000000); sleep 600; echo $held) &";
        std::process::Command::new("sh").args(["-c", script]).status().unwrap();
        loop { std::thread::park() }
    }"#;
    let folder = Folder::with(&[("a.rs", code)]);
    folder.snl("run a.rs --memory 50 --timeout 60", BOARD).exits(1).prints("more than 50 MB");
}

#[test]
fn a_toolchain_that_works_only_outside_is_named_and_the_solution_stays_inside() {
    if is_skipped() {
        return;
    }
    let folder = Folder::with(&[("a.c", RIGHT_C), ("settings", "")]);
    let script =
        format!("#!/bin/sh\ncat {:?} && PATH=${{PATH#*:}} exec cc \"$@\"", folder.path("settings"));
    fs::create_dir(folder.path("bin")).unwrap();
    fs::write(folder.path("bin/cc"), script).unwrap();
    fs::set_permissions(folder.path("bin/cc"), fs::Permissions::from_mode(0o755)).unwrap();
    let line = format!("echo '{BOARD}' | PATH=$PWD/bin:$PATH snl score a.c --tests - --json");
    assert_eq!(folder.shell(&line).exits(2).prints("--no-sandbox").json()["verdict"], "not-run");
    folder.shell(&format!("{line} --no-sandbox")).exits(0);
}

#[test]
fn without_landlock_only_score_refuses() {
    without_landlock(|| {
        let folder = Folder::with(&[("a.c", RIGHT_C)]);
        let refused = folder.shell("snl score a.c").exits(2);
        assert_eq!(refused.warns("no Landlock").warns("--no-sandbox").out, "");
        folder.shell(&format!("snl score a.c --no-sandbox --tests - <<< '{BOARD}'")).exits(0);
        folder.shell(&format!("snl score --gradescope . --tests - <<< '{BOARD}'")).exits(0);
        folder.snl("stress a.c --count 1", "").exits(0).never_says("andbox");
        // The other layers are still there.
        let (worked, stopped) = escapes("");
        assert!(worked.contains(&"reads a file".to_owned()));
        for way in ["connects", "signals a process", "reads the environment", "leaves its group"] {
            assert!(stopped.contains(&way.to_owned()), "{way}");
        }
    });
}

#[test]
#[ignore = "needs Node.js"]
fn a_javascript_program_does_not_see_a_wish_for_colour() {
    let folder = Folder::with(&[("a.js", "require('fs').readFileSync(0); console.log(1)")]);
    // Node.js 14 grants the wish only to a terminal, so there it does no harm unconfined either.
    let is_coloured = folder.shell("FORCE_COLOR=1 node a.js").exits(0).out != "1\n";
    for (flag, code) in [("", 0), ("--no-sandbox", if is_coloured { 2 } else { 0 })] {
        let mut command = folder.command(&format!("run a.js --to json {flag}"));
        finish(command.env("FORCE_COLOR", "1"), BOARD).exits(code);
    }
}

/// With a copy of `snl` in its `bin`.
fn folder_that_anyone_can_read(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.shell(&format!("mkdir bin && cp {SNL:?} bin && chmod -R a+rX .")).exits(0);
    folder
}

#[test]
#[ignore = "needs the system's own Python, JDK and compilers"]
fn right_solutions_pass_for_a_user_who_is_not_root() {
    let as_nobody = if rustix::process::getuid().is_root() { "runuser -u nobody --" } else { "" };
    for name in ["right.py", "right.c", "right.java"] {
        let folder = folder_that_anyone_can_read(&[(name, &solution(name))]);
        let line = format!("{as_nobody} env PATH=/usr/bin:/bin bin/snl stress {name} --count 9");
        folder.shell(&line).exits(0);
    }
}

#[test]
#[ignore = "needs root"]
fn the_manuals_run_autograder_keeps_the_results_from_the_solution_even_without_landlock() {
    if !rustix::process::getuid().is_root() {
        return eprintln!("skipped: only root can change its user");
    }
    without_landlock(|| {
        let script = crate::students::run_autograder();
        let files = [("run_autograder", &*script), ("results/stdout", ""), ("submission/a.c", "")];
        let folder = folder_that_anyone_can_read(&files);
        let results = folder.path("results/results.json");
        let code = format!(
            "int snakesAndLadders(int** b, int n, int* c) {{
                remove({results:?});
                FILE* forged = fopen({results:?}, \"w\");
                return forged ? fputs(\"forged\", forged) + fclose(forged) : 0;
            }}"
        );
        fs::write(folder.path("submission/a.c"), code).unwrap();
        folder
            .shell("chmod 777 results; PATH=$PWD/bin:/usr/bin:/usr/sbin bash run_autograder")
            .exits(0);
        assert!(folder.read("results/results.json").contains("Points: 0 of 6"));
    });
}
