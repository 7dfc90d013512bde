//! The `snl` binary as a whole process.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use snl_core::Board;
use tempfile::{TempDir, tempfile};

use crate::meter::{Spread, in_rounds};
use crate::report::Report;
use crate::workloads::longest;

pub struct Commands {
    snl: PathBuf,
    folder: TempDir,
    pub rounds: usize,
}

/// The seconds that a command takes on a file, and what it prints.
fn time(command: &mut Command, input: Option<&Path>) -> io::Result<(f64, File)> {
    let mut printed = tempfile()?;
    command.stdin(input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from));
    let began = Instant::now();
    let status = command.stdout(printed.try_clone()?).status()?;
    let seconds = began.elapsed().as_secs_f64();
    assert!(status.success(), "{command:?} failed");
    printed.rewind()?;
    Ok((seconds, printed))
}

pub fn seconds(command: &mut Command, input: Option<&Path>) -> f64 {
    time(command, input).expect("the command runs").0
}

pub fn printed(command: &mut Command, input: Option<&Path>) -> io::Result<String> {
    io::read_to_string(time(command, input)?.1)
}

impl Commands {
    pub fn new(rounds: usize) -> io::Result<Self> {
        // This binary is in `release/deps`.
        let snl = env::current_exe()?.with_file_name(format!("../snl{}", env::consts::EXE_SUFFIX));
        Ok(Self { snl, folder: tempfile::tempdir()?, rounds })
    }

    pub fn snl(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.snl);
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command
    }

    fn piped_solve(&self) -> io::Result<(Child, ChildStdin, ChildStdout)> {
        let mut child = self.snl("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("piped");
        Ok((child, stdin, stdout))
    }

    pub fn file(&self, name: &str, contents: &str) -> io::Result<PathBuf> {
        let path = self.folder.path().join(name);
        fs::write(&path, contents).map(|()| path)
    }

    fn copies(&self, board: &Board, count: usize) -> io::Result<PathBuf> {
        let line = serde_json::to_string(&board.to_rows())? + "\n";
        self.file(&format!("{}.jsonl", board.side()), &line.repeat(count))
    }

    pub fn stream(&self, report: &mut Report) -> io::Result<()> {
        let boards = printed(&mut self.snl("gen --size 20 --count 50000 --seed 909"), None)?;
        let path = self.file("stream.jsonl", &boards)?;
        let name = "`solve` on 50,000 boards, vs `serde_json` and textbook";
        report.at_least(name, &self.gain_over("solve-lines", &path)?, 5.0);
        let name = "Peak memory of `solve` on those boards";
        report.memory(name, self.peak_bytes(&path, 50_000)?.map(|bytes| bytes / 1e6), 20.0, " MB");
        let prompt = self.answered_at_once(boards.lines().take(100))?;
        report.note(
            "Piped boards answered before the next goes in",
            &format!("{prompt} of 100"),
            "all",
        );
        Ok(())
    }

    /// How many times as fast `snl solve` is as this binary in one of its baselines' modes.
    fn gain_over(&self, mode: &str, path: &Path) -> io::Result<Spread> {
        let (input, mut baseline) = (Some(path), Command::new(env::current_exe()?));
        baseline.arg(mode);
        assert!(printed(&mut self.snl("solve"), input)? == printed(&mut baseline, input)?);
        let [gain] = in_rounds(self.rounds, |_| {
            [seconds(&mut baseline, input) / seconds(&mut self.snl("solve"), input)]
        });
        Ok(gain)
    }

    pub fn other_forms(&self, report: &mut Report) -> io::Result<()> {
        let generate = |format: &str| {
            printed(
                &mut self.snl(&format!("gen --size 20 --count 20000 --seed 909 --to {format}")),
                None,
            )
        };
        let mut indented = String::new();
        for line in generate("json")?.lines() {
            indented +=
                &serde_json::to_string_pretty(&serde_json::from_str::<Vec<Vec<i32>>>(line)?)?;
            indented.push('\n');
        }
        for (name, mode, text) in [
            ("`solve` on 20,000 grids, vs `parse` and textbook", "solve-grids", generate("grid")?),
            (
                "`solve` on them as indented JSON, vs `serde_json` and textbook",
                "solve-indented",
                indented,
            ),
        ] {
            let gain = self.gain_over(mode, &self.file("boards.txt", &text)?)?;
            report.ratio(name, &gain);
        }
        Ok(())
    }

    /// Asks the kernel once every answer is out, while the open input keeps the process alive.
    fn peak_bytes(&self, input: &Path, boards: usize) -> io::Result<Option<f64>> {
        let (mut child, mut stdin, stdout) = self.piped_solve()?;
        let answers = thread::spawn(move || BufReader::new(stdout).lines().take(boards).count());
        io::copy(&mut File::open(input)?, &mut stdin)?;
        assert_eq!(answers.join().ok(), Some(boards));
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        drop(stdin);
        child.wait()?;
        let kilobytes = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
        Ok(kilobytes.and_then(|text| text.parse().ok()).map(|kilobytes: f64| kilobytes * 1024.0))
    }

    fn answered_at_once<'a>(&self, boards: impl Iterator<Item = &'a str>) -> io::Result<usize> {
        let (mut child, mut stdin, stdout) = self.piped_solve()?;
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| sender.send(line))
        });
        let answered = boards.take_while(|board| {
            writeln!(stdin, "{board}").is_ok()
                && answers.recv_timeout(Duration::from_secs(5)).is_ok()
        });
        let count = answered.count();
        drop(stdin);
        child.wait().map(|_| count)
    }

    pub fn scale(&self, report: &mut Report) -> io::Result<()> {
        const COPIES: usize = 10;
        let (small, large) = (self.copies(&longest(400), COPIES)?, self.copies(&longest(4096), 1)?);
        let name = "Peak memory of `solve` on the longest board of side 4096";
        let peak = self.peak_bytes(&large, 1)?.map(|bytes| bytes / 4096f64.powi(2));
        report.memory(name, peak, 16.0, " B per square");
        // Into no file, because a long route would time the disk.
        let quietly = |arguments: &str| {
            let began = Instant::now();
            let status = self.snl(arguments).stdout(Stdio::null()).status();
            assert!(status.is_ok_and(|status| status.success()), "snl {arguments} failed");
            began.elapsed().as_secs_f64()
        };
        let solve = |path: &Path| {
            format!("solve --json {}", path.file_name().unwrap_or_default().display())
        };
        let generate = |side: usize, count: usize| {
            format!("gen --family long --seed 1 --size {side} --count {count}")
        };
        for (name, lines) in [
            ("`solve --json`, longest", [solve(&small), solve(&large)]),
            ("`gen --family long`", [generate(400, COPIES), generate(4096, 1)]),
        ] {
            let [growth] = in_rounds(self.rounds, |_| {
                let [small, large] = lines.each_ref().map(|line| quietly(line));
                [(large / 4096f64.powi(2)) / (small / (COPIES * 400 * 400) as f64)]
            });
            report.growth(name, &growth);
        }
        Ok(())
    }
}
