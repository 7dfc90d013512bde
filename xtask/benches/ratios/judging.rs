//! `snl stress` and `snl score` on other people's solutions.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::commands::{Commands, printed, seconds};
use crate::meter::in_rounds;
use crate::report::Report;

const PYTHON: &str = include_str!("solutions/right.py");
const CPP: &str = include_str!("solutions/right.cpp");
const JAVA: &str = include_str!("solutions/right.java");
const TIMEOUT_SECONDS: f64 = 2.0;
const SANDBOX_COST: f64 = 1.3;
/// For the measures that take many seconds each.
const MOST_SLOW_ROUNDS: usize = 3;

fn is_installed(tool: &str) -> bool {
    Command::new(tool).arg("--version").output().is_ok()
}

fn edited(code: &str, old: &str, new: &str) -> String {
    assert!(code.contains(old), "no {old} to edit");
    code.replace(old, new)
}

fn five_sided(code: &str) -> String {
    edited(code, "square + 6", "square + 5")
}

/// The seconds that a command takes, which must end with this exit code.
fn seconds_to_exit(mut command: Command, code: i32) -> f64 {
    let began = Instant::now();
    let status = command.stdout(Stdio::null()).status().expect("the command runs");
    assert_eq!(status.code(), Some(code), "{command:?}");
    began.elapsed().as_secs_f64()
}

/// The seconds that a failing `stress` takes.
struct ReportTimes {
    until_findings: f64,
    /// The time of the search for one change, which comes after the findings.
    search: f64,
    has_change: bool,
}

fn time_report(mut stress: Command) -> ReportTimes {
    let began = Instant::now();
    let mut child = stress.stdout(Stdio::piped()).spawn().expect("the command runs");
    let mut output = child.stdout.take().expect("it is piped");
    // All of the findings are written at once.
    output.read_exact(&mut [0]).expect("there is a report");
    let until_findings = began.elapsed().as_secs_f64();
    let rest = io::read_to_string(output).expect("the report is text");
    assert_eq!(child.wait().expect("it ends").code(), Some(1), "{stress:?}");
    let search = began.elapsed().as_secs_f64() - until_findings;
    ReportTimes { until_findings, search, has_change: rest.contains("With this one change") }
}

pub fn measure(commands: &Commands, report: &mut Report) -> io::Result<()> {
    if let Some(missing) = ["python3", "c++", "javac"].into_iter().find(|tool| !is_installed(tool))
    {
        report.note("`stress` and `score`", &format!("skipped: no {missing}"), "");
        return Ok(());
    }
    python(commands, report)?;
    timeouts(commands, report)?;
    cpp(commands, report)?;
    sandbox(commands, report)?;
    class(commands, report)
}

fn sandbox(commands: &Commands, report: &mut Report) -> io::Result<()> {
    for (language, file, code) in
        [("Python", "right.py", PYTHON), ("C++", "right.cpp", CPP), ("Java", "right.java", JAVA)]
    {
        commands.file(file, code)?;
        let stress = |flag: &str| {
            seconds_to_exit(commands.snl(&format!("stress {file} --seed 909{flag}")), 0)
        };
        let [ratio] = in_rounds(commands.rounds, |_| [stress("") / stress(" --no-sandbox")]);
        report.at_most(
            &format!("`stress` of {language}, over `--no-sandbox`"),
            &ratio,
            SANDBOX_COST,
            "×",
        );
    }
    Ok(())
}

fn python(commands: &Commands, report: &mut Report) -> io::Result<()> {
    let suite = printed(&mut commands.snl("suite"), None)?;
    let rest = format!("gen --seed 909 --count {}", 1000 - suite.lines().count());
    let boards =
        commands.file("stress.jsonl", &(suite + &printed(&mut commands.snl(&rest), None)?))?;
    let mut plain = Command::new("python3");
    plain.arg(commands.file("right.py", PYTHON)?);
    commands.file("listed.py", &five_sided(PYTHON))?;
    commands.file("unlisted.py", &edited(PYTHON, "cell == -1", "cell <= 1"))?;
    commands.file("two-slips.py", &edited(&five_sided(PYTHON), "cell == -1", "cell <= 1"))?;
    let stress = |file: &str| commands.snl(&format!("stress {file} --seed 909"));
    let [passing, wrong, with_change, without_change] = in_rounds(commands.rounds, |_| {
        let plain = seconds(&mut plain, Some(&boards));
        let passing = seconds_to_exit(stress("right.py"), 0);
        let [listed, unlisted, two_slips] =
            ["listed.py", "unlisted.py", "two-slips.py"].map(|file| time_report(stress(file)));
        assert!(listed.has_change && !two_slips.has_change);
        let wrong = listed.until_findings.max(unlisted.until_findings);
        [passing / plain, wrong / passing, listed.search / passing, two_slips.search / passing]
    });
    report.at_most("`stress` of Python on 1,000 boards, over a plain process", &passing, 3.0, "×");
    report.at_most("A wrong answer's report, over a passing run", &wrong, 2.0, "×");
    report.ratio("The search that finds one change, over a passing run", &with_change);
    report.ratio("The search that finds none, over a passing run", &without_change);
    Ok(())
}

fn timeouts(commands: &Commands, report: &mut Report) -> io::Result<()> {
    let hanging = edited(PYTHON, "        return -1", "        while True:\n            pass");
    // It marks a square when it leaves the queue, and so queues it again and again.
    let exponential = edited(
        &edited(PYTHON, "visited.add(end)", "pass"),
        "queue.popleft()",
        "queue.popleft(); visited.add(square)",
    );
    for (kind, code) in [("A hanging", hanging), ("An exponential", exponential)] {
        commands.file("slow.py", &code)?;
        let line = format!("stress slow.py --seed 909 --timeout {TIMEOUT_SECONDS}");
        let [timeouts] = in_rounds(commands.rounds.min(MOST_SLOW_ROUNDS), |_| {
            [time_report(commands.snl(&line)).until_findings / TIMEOUT_SECONDS]
        });
        report.at_most(&format!("{kind} solution's report, over `--timeout`"), &timeouts, 5.0, "×");
    }
    Ok(())
}

fn cpp(commands: &Commands, report: &mut Report) -> io::Result<()> {
    let source = commands.file("right.cpp", CPP)?;
    let mut plain = Command::new("c++");
    plain.arg("-std=gnu++20").arg(&source).arg("-o").arg(source.with_extension("exe"));
    commands.file("wrong.cpp", &five_sided(CPP))?;
    let [passing, wrong] = in_rounds(commands.rounds, |_| {
        let passing = seconds(&mut commands.snl("stress right.cpp --seed 909"), None);
        let wrong = seconds_to_exit(commands.snl("stress wrong.cpp --seed 909"), 1);
        let plain = seconds(&mut plain, None);
        [passing / plain, wrong / plain]
    });
    report.at_most("`stress` of C++ with sanitizers, over one plain build", &passing, 1.2, "×");
    report.at_most("The same for a wrong answer's report", &wrong, 1.0, "×");
    Ok(())
}

/// Three languages in equal shares, and about a third of each wrong.
fn class(commands: &Commands, report: &mut Report) -> io::Result<()> {
    let per_language = if commands.rounds == 1 { 2 } else { 10 };
    let mut loop_runs = Vec::new();
    for student in 0..per_language {
        for (extension, code) in [("py", PYTHON), ("cpp", CPP), ("java", JAVA)] {
            let is_wrong = student % 3 == 1;
            let name = format!("student{student}.{extension}");
            commands.file(&name, &if is_wrong { five_sided(code) } else { code.to_owned() })?;
            loop_runs.push((name, i32::from(is_wrong)));
        }
    }
    commands.file("tests.jsonl", &printed(&mut commands.snl("suite"), None)?)?;
    let names: Vec<&str> = loop_runs.iter().map(|(name, _)| name.as_str()).collect();
    let run = |(name, code): &(String, i32)| {
        seconds_to_exit(commands.snl(&format!("run {name} tests.jsonl")), *code)
    };
    let score = |options: &str| {
        seconds_to_exit(commands.snl(&format!("score {}{options}", names.join(" "))), 1)
    };
    let [over_loop, over_suite, over_unconfined] =
        in_rounds(commands.rounds.min(MOST_SLOW_ROUNDS), |_| {
            let on_suite = score(" --tests tests.jsonl");
            let usual = score("");
            [
                on_suite / loop_runs.iter().map(run).sum::<f64>(),
                usual / on_suite,
                usual / score(" --no-sandbox"),
            ]
        });
    let class = format!("`score` of a class of {}", names.len());
    report.at_most(&format!("{class}, over `--no-sandbox`"), &over_unconfined, SANDBOX_COST, "×");
    report.ratio(&format!("{class} on the suite, over a loop of `run`"), &over_loop);
    report.at_most(
        &format!("{class} on 1,000 boards, over the suite alone"),
        &over_suite,
        2.0,
        "×",
    );
    Ok(())
}
