//! Toolchains that are broken, old or crowded out, most of them stand-ins on the PATH.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::{Folder, Ran, solution};

/// Runs a line of shell among the files, with those in `bin` as scripts at the front of the PATH.
fn with_stand_ins(files: &[(&str, &str)], line: &str) -> Ran {
    let folder = Folder::with(files);
    for (name, script) in files.iter().filter(|(name, _)| name.starts_with("bin/")) {
        // A script reaches the real program by dropping the front of the PATH.
        fs::write(folder.path(name), format!("#!/bin/sh\nPATH=${{PATH#*:}}\n{script}")).unwrap();
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder.shell(&format!("PATH=$PWD/bin:$PATH; {line}"))
}

#[test]
fn a_broken_toolchain_is_quoted_and_gives_no_verdict() {
    for (extension, tool, words) in [
        ("java", "javac", "Unable to locate a Java Runtime."),
        ("c", "cc", "fatal error: stdio.h: No such file"),
        ("cpp", "c++", "xcrun: error: invalid active developer path"),
        ("js", "node", "error while loading shared libraries"),
        ("ts", "node", "error while loading shared libraries"),
        ("go", "go", "go: cannot find GOROOT directory"),
        ("rs", "rustc", "error: no default toolchain"),
    ] {
        let name = format!("right.{extension}");
        let script = format!("case \"$*\" in --version) exit;; esac; echo '{words}' >&2; exit 1");
        let files = [(&*name, &*solution(&name)), (&*format!("bin/{tool}"), &*script)];
        let stressed = with_stand_ins(&files, &format!("snl stress {name} --json"));
        assert_eq!(stressed.exits(2).warns("even a right").warns(words).out, "");
        let scored = with_stand_ins(&files, &format!("snl score {name} --json --no-sandbox"))
            .exits(2)
            .json();
        assert_eq!(scored["verdict"], "not-run");
    }
}

#[test]
fn a_whole_program_that_cannot_start_is_not_blamed() {
    let node = "case $1 in --check) exit;; esac; echo 'Fatal process OOM' >&2; exit 133";
    with_stand_ins(
        &[("a.js", "console.log(2)"), ("bin/node", node)],
        "snl stress a.js --judge baekjoon",
    )
    .exits(2)
    .warns("Fatal process OOM");
}

#[test]
fn the_control_runs_once_and_only_after_a_failure() {
    let rustc =
        "case \"$*\" in *sysroot) exit 1;; *2024*) echo >> \"$LOG\";; esac; exec rustc \"$@\"";
    let broken = "fn snakes_and_ladders( {";
    let files = [
        ("a.rs", &*solution("right.rs")),
        ("b.rs", broken),
        ("c.rs", broken),
        ("bin/rustc", rustc),
    ];
    let builds = |names: &str| {
        let line = format!("LOG=$PWD/log snl score --no-sandbox {names} > /dev/null; wc -l < log");
        with_stand_ins(&files, &line).out.trim().to_owned()
    };
    assert_eq!([builds("a.rs"), builds("b.rs c.rs")], ["1", "3"]);
}

#[test]
fn an_old_version_is_stated_and_one_that_is_too_old_is_refused() {
    let stress = |version: &str, command: &str| {
        let rustc =
            format!("case $1 in --version) echo rustc {version}; exit;; esac; exec rustc \"$@\"");
        let files = [("a.rs", "fn snakes_and_ladders( {"), ("bin/rustc", &*rustc)];
        with_stand_ins(&files, &format!("snl {command} a.rs"))
    };
    let doubt = "This machine has Rust 1.9.0, and the judge has 1.88.";
    stress("1.9.0", "stress").exits(2).warns(doubt).never_says("cause");
    stress("1.9.0", "score --no-sandbox").exits(2).prints(doubt);
    stress("1.9.0", "stress --judge baekjoon").exits(2).never_says("the judge has");
    stress("1.100.0", "stress").exits(2).never_says("the judge has");

    for (name, version, refusal) in [
        ("a.ts", "echo v20.1.0", "Node.js 22.13 or later for TypeScript, but node is 20.1.0"),
        ("a.js", "echo v12.22.9", "Node.js 14 or later for JavaScript, but node is 12.22.9"),
    ] {
        let files = [(name, "function snakesAndLadders() {}"), ("bin/node", version)];
        with_stand_ins(&files, &format!("snl stress {name}")).exits(2).warns(refusal);
    }
}

#[test]
#[ignore = "needs Python, a JDK and a C++ compiler"]
fn the_judges_language_either_runs_or_names_the_version() {
    for (name, code) in [
        ("a.py", "def snakesAndLadders(b) -> int | None: return 1"),
        ("a.py", "def snakesAndLadders(b): return len(b).bit_count()"),
        (
            "a.py",
            "from itertools import pairwise\ndef snakesAndLadders(b): return len(list(pairwise(b)))",
        ),
        (
            "a.java",
            "class Solution { int snakesAndLadders(int[][] b) { return Arrays.asList(1).getLast(); } }",
        ),
        (
            "a.cpp",
            "int snakesAndLadders(vector<vector<int>>&) { return [](this auto&&) { return 1; }(); }",
        ),
    ] {
        let ran = Folder::with(&[(name, code)]).snl(&format!("run {name}"), "[[-1,-1],[-1,-1]]");
        assert!(ran.code == 0 || ran.err.contains("and the judge has"), "{}{}", ran.out, ran.err);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn sanitizers_that_are_missing_or_hang_are_mentioned_once() {
    let code = "int snakesAndLadders(int** b, int n, int* c) {\n  if (n == 3) return 1;\n}";
    let hang = "__attribute__((constructor)) static void stuck(void) { for (;;); }";
    for sanitized in ["exit 1", "exec cc -include \"$(dirname \"$0\")/../hang.h\" \"$@\""] {
        let cc = format!("case \"$*\" in *sanitize*) {sanitized};; esac; exec cc \"$@\"");
        let files = [("a.c", code), ("b.c", code), ("hang.h", hang), ("bin/cc", &*cc)];
        let ran = with_stand_ins(
            &files,
            "snl score a.c b.c --no-sandbox --feedback out; cat out/a.c.txt",
        );
        assert_eq!(ran.err.matches("no working sanitizers").count(), 1, "{}", ran.err);
        ran.prints("can end without a return");
    }
}

#[test]
#[ignore = "needs GCC"]
fn gcc_is_used_where_there_is_no_cc() {
    let line = "for tool in gcc as ld snl; do ln -s \"$(command -v $tool)\" .; done
        PATH=$PWD snl stress a.c --count 9";
    Folder::with(&[("a.c", &solution("right.c"))]).shell(line).exits(0);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "keeps a processor busy"]
fn waiting_for_a_processor_is_not_on_the_clock_and_sleeping_is() {
    // It needs 0.2 s of a processor, and shares one with nine loops that end by themselves.
    let code = r#"fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {
        let worked = || std::fs::read_to_string("/proc/self/stat").unwrap().split(' ').skip(13).take(2)
            .map(|ticks| ticks.parse::<u32>().unwrap()).sum::<u32>();
        while worked() < 20 {}
        1
    }"#;
    let sleeper = "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { loop { std::thread::sleep(std::time::Duration::from_millis(5)) } }";
    let line = r#"one="taskset -c $(taskset -pc $$ | grep -o '[0-9]*$')"
        for i in {1..9}; do timeout 120 $one sh -c 'while :; do :; done' & loops+=($!); done
        for file in a.rs b.rs; do echo '[[-1,-1],[-1,-1]]' | $one snl run $file --timeout 0.6 | head -n 1; done
        kill "${loops[@]}""#;
    let ran = Folder::with(&[("a.rs", code), ("b.rs", sleeper)]).shell(line);
    assert_eq!(ran.out, "Board 1: pass\nBoard 1: timeout\n", "{}", ran.err);
}
