//! The sandbox. Every target is a scratch file, a process or a loopback listener of the test's own.

#![cfg(target_os = "linux")]

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use nix::libc;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::{Folder, Ran, SNL, finish, solution};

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

fn write_script(folder: &Folder, name: &str, script: &str) {
    fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
    fs::write(folder.path(name), format!("#!/bin/sh\n{script}")).unwrap();
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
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
    write_script(&folder, "bin/cc", "PATH=${PATH#*:} exec cc \"$@\"");
    let line = format!(
        "cp {SNL:?} bin; export PATH=$PWD/bin:$PATH; \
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
    let script = format!("cat {:?} && PATH=${{PATH#*:}} exec cc \"$@\"", folder.path("settings"));
    write_script(&folder, "bin/cc", &script);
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
        let warned = folder.snl("stress a.c --count 1 --seed 1", "").exits(0).warns("no Landlock");
        assert_eq!(warned.err.lines().count(), 1);
        folder.snl("run a.c --no-sandbox", BOARD).exits(0).never_says("Landlock");
        on_terminal(0, "").prints("opens it").never_says("types").never_says("resizes");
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
    for arguments in ["a.js", "a.js --no-sandbox", "-- node a.js"] {
        let mut command = folder.command(&format!("run --to json {arguments}"));
        finish(command.env("FORCE_COLOR", "1"), BOARD).exits(0);
    }
}

/// Runs a solution that tries its terminal, as on that version of Landlock, or 0 for this kernel's.
fn on_terminal(abi: u8, flags: &str) -> Ran {
    let files = ["on_terminal.c", "terminal.c"].map(|name| (name, solution(name)));
    let folder = Folder::with(&files.each_ref().map(|(name, code)| (*name, &**code)));
    let line = format!(
        "cc -pthread on_terminal.c -o on && ./on {abi} snl run terminal.c --board '{BOARD}' {flags}"
    );
    folder.shell(&line).exits(0)
}

#[test]
fn the_terminal_is_out_of_reach_on_every_version_of_landlock() {
    if is_skipped() {
        return;
    }
    on_terminal(0, "--no-sandbox").prints("in mode 3").prints("types").prints("resizes");
    on_terminal(0, "").never_says("opens it");
    for abi in [1, 4] {
        on_terminal(abi, "").never_says("opens it").never_says("signals its child");
    }
}

#[test]
fn a_solution_may_signal_its_own_child_where_landlock_keeps_signals_inside() {
    use landlock::{CompatLevel, Compatible, Ruleset, RulesetAttr, Scope};
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let is_scoped = required.scope(Scope::Signal).and_then(Ruleset::create).is_ok();
    assert_eq!(on_terminal(0, "").out.contains("signals its child"), is_scoped);
}

#[test]
fn only_the_public_part_of_etc_can_be_opened() {
    if is_skipped() {
        return;
    }
    let code = r#"int snakesAndLadders(int** b, int n, int* c) {
        return fopen("/etc/passwd", "r") && !fopen("/etc/shadow", "r");
    }"#;
    Folder::with(&[("a.c", code)]).snl("run a.c", BOARD).exits(0);
}

#[test]
fn a_link_to_a_toolchain_opens_no_folder_beside_it() {
    if is_skipped() {
        return;
    }
    let folder = Folder::with(&[("bin/token", ""), ("lib/token", "")]);
    let code = format!(
        r#"int snakesAndLadders(int** b, int n, int* c) {{ return !fopen({:?}, "r") && !fopen({:?}, "r"); }}"#,
        folder.path("bin/token"),
        folder.path("lib/token"),
    );
    fs::write(folder.path("a.c"), code).unwrap();
    folder.shell("ln -s \"$(command -v cc)\" bin").exits(0);
    let line = format!("PATH=$PWD/bin:$PATH snl run a.c --board '{BOARD}'");
    folder.shell(&line).exits(0);
    folder.shell(&format!("{line} --no-sandbox")).exits(1);
}

#[test]
#[ignore = "needs Python"]
fn python_keeps_the_packages_of_its_virtual_environment_and_of_its_user() {
    let folder =
        Folder::with(&[("a.py", "from die import ONE\ndef snakesAndLadders(b): return ONE")]);
    let real = "$(python3 -c 'import sys; print(sys.executable)')";
    for (set_up, packages) in [
        (
            format!("{real} -m venv --without-pip env; PATH=$PWD/env/bin:$PATH"),
            "getsitepackages()[0]",
        ),
        (format!("PATH=$(dirname {real}):$PATH; HOME=$PWD/home"), "getusersitepackages()"),
    ] {
        let line = format!(
            "{set_up}; into=$(python3 -c 'import site; print(site.{packages})'); mkdir -p $into
            echo 'ONE = 1' > $into/die.py; snl run a.py --board '{BOARD}'"
        );
        folder.shell(&line).exits(0);
    }
}

#[test]
fn files_count_towards_memory_even_if_they_are_deleted_or_written_a_little_at_a_time() {
    let writer = |each_mb: u32, then: &str| {
        format!(
            r#"fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {{
                loop {{
                    let name = format!("{{:?}}", std::time::Instant::now());
                    std::fs::write(&name, vec![1u8; {each_mb} << 20]).unwrap();
                    std::thread::sleep(std::time::Duration::from_millis(10));
                    {then}
                }}
            }}"#
        )
    };
    let deletes =
        "std::mem::forget(std::fs::File::open(&name)); std::fs::remove_file(name).unwrap();";
    let folder = Folder::with(&[
        ("kept.rs", &writer(2, "")),
        ("deleted.rs", &writer(2, deletes)),
        ("slow.rs", &writer(2, "return 1;")),
    ]);
    for name in ["kept.rs", "deleted.rs"] {
        let ran = folder.snl(&format!("run {name} --memory 30 --timeout 3"), BOARD);
        ran.exits(1).prints("Board 1: crash").prints("count towards --memory");
    }
    let ran = folder.snl("score slow.rs --memory 30 --tests - --json", &BOARD.repeat(100));
    assert_eq!(ran.prints("count towards --memory").json()["verdict"], "not-run");
}

#[test]
fn a_solution_has_a_home_of_its_own_and_a_refusal_is_no_crash() {
    if is_skipped() {
        return;
    }
    let elsewhere = Folder::with(&[]);
    let writes = |path: &str| {
        format!(
            "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {{ std::fs::write({path}, \"\").unwrap(); 1 }}"
        )
    };
    let folder = Folder::with(&[
        ("home.rs", &writes("std::env::var(\"HOME\").unwrap() + \"/debug.log\"")),
        ("log.rs", &writes(&format!("{:?}", elsewhere.path("debug.log")))),
        (
            "own.rs",
            "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { eprintln!(\"permission denied\"); panic!() }",
        ),
    ]);
    let rows = folder.snl("score . --tests - --json", BOARD).exits(2).json_lines();
    assert_eq!(
        rows.iter().map(|row| &row["verdict"]).collect::<Vec<_>>(),
        ["pass", "not-run", "crash"]
    );
    assert!(rows[1]["note"].as_str().unwrap().contains("--no-sandbox"), "{}", rows[1]);
}

#[test]
#[ignore = "needs Python, Node.js, a JDK and Go"]
fn a_refusal_is_not_run_in_every_language() {
    if is_skipped() {
        return;
    }
    let elsewhere = Folder::with(&[]);
    let log = format!("{:?}", elsewhere.path("log"));
    let files = [
        (
            "a.c",
            "int snakesAndLadders(int** b, int n, int* c) { if (!fopen(LOG, \"w\")) { perror(0); exit(1); } return 1; }",
        ),
        (
            "a.go",
            "func snakesAndLadders(b [][]int) int { if _, e := os.Create(LOG); e != nil { panic(e) }; return 1 }",
        ),
        (
            "a.java",
            "class S { int snakesAndLadders(int[][] b) throws Exception { new java.io.FileWriter(LOG); return 1; } }",
        ),
        ("a.js", "function snakesAndLadders(b) { require('fs').writeFileSync(LOG, ''); return 1 }"),
        ("after.py", "def snakesAndLadders(b): return 1\nopen(LOG, 'w')"),
        ("before.py", "open(LOG, 'w')\ndef snakesAndLadders(b): return 1"),
        (
            "pool.py",
            "import multiprocessing\ndef snakesAndLadders(b):\n    with multiprocessing.Lock(): return 1",
        ),
    ];
    for (name, code) in files {
        let folder = Folder::with(&[(name, &code.replace("LOG", &log))]);
        let command = format!("score {name} --tests - --json");
        let row = folder.snl(&command, BOARD).prints("--no-sandbox").json();
        assert_eq!((&row["verdict"], &row["points"]), (&"not-run".into(), &().into()), "{row}");
        folder.snl(&format!("{command} --no-sandbox"), BOARD).exits(0);
    }
}

#[test]
#[ignore = "needs Go and Node.js"]
fn a_project_above_the_temporary_folder_has_no_say() {
    let folder = Folder::with(&[
        ("go.mod", "module other\ngo 1.999"),
        ("go.work", "go 1.999\nuse ./absent"),
        ("package.json", r#"{"type": "module"}"#),
        ("temp/empty", ""),
        ("a.go", "func snakesAndLadders(b [][]int) int { return len(b) - 1 }"),
        ("a.js", "require('fs').readFileSync(0); console.log(1)"),
    ]);
    for arguments in ["a.go", "a.go --no-sandbox", "a.js --to json", "a.js --to json --no-sandbox"]
    {
        let mut command = folder.command(&format!("run {arguments}"));
        finish(command.env("TMPDIR", folder.path("temp")), BOARD).exits(0);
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
