//! The JSON of `stress`, `run` and `solve`. The manual lists the fields.

use std::io::{self, Write};

use serde_json::{Value, json};
use snl_core::Track;
use snl_oracle::{Mistake, WrongRule};

use super::outcome::Ran;
use super::{finding, outcome, problem};
use crate::attempt::NotRun;
use crate::formats::side_of;
use crate::solution::{Edit, Outcome, Reply};
use crate::verdict::{Fit, Part, Tally, Verdict, right_answer};

pub fn stress(verdict: &Verdict, file: &str, seed: u64, edit: Option<&Edit>) -> Value {
    let diagnosis = match verdict {
        Verdict::Pass(boards) => {
            return json!({ "verdict": "pass", "boards": boards, "seed": seed });
        }
        Verdict::NotRun(not_run) => {
            return json!({
                "verdict": "build-error", "boards": 0, "seed": seed,
                "board": null, "expected": null, "got": null, "mistake": null,
                "message": problem::describe(file, not_run), "line": not_run.line, "nearest": null, "clues": [],
                "rules": [], "part": null, "parts": [], "edit": null,
            });
        }
        Verdict::Fail(diagnosis) => diagnosis,
    };
    let board = &diagnosis.failure.board;
    let reply = &diagnosis.failure.outcome.reply;
    let fit = diagnosis.fit.as_ref();
    let mistake = fit.and_then(Fit::mistake).map(Mistake::name);
    let nearest = fit.and_then(Fit::nearest).map(Mistake::name);
    let clues = finding::clue_words(diagnosis).map(|clue| {
        json!({ "name": clue.name, "text": format!("{} {}", clue.evidence, clue.more).trim_end() })
    });
    let rules = fit.into_iter().flat_map(|fit| {
        let rule = move |rule: &WrongRule| json!({ "name": rule.name(), "text": finding::sentence(fit, &[rule]) });
        fit.accused().into_iter().map(rule)
    });
    json!({
        "verdict": outcome::verdict(reply), "boards": diagnosis.number, "seed": seed,
        "board": board.to_rows(), "expected": right_answer(board), "got": got(reply), "mistake": mistake,
        "message": message(reply), "line": line(&diagnosis.failure.outcome), "nearest": nearest, "clues": clues.collect::<Value>(),
        "rules": rules.collect::<Value>(), "part": Part::of(board).name(), "parts": parts(&diagnosis.parts),
        "edit": edit.map(|edit| json!({ "line": edit.line, "diff": edit.diff.join("\n") })),
    })
}

pub fn run(ran: &Ran) -> Value {
    let Ran { board, outcome, rejection, file } = *ran;
    let (line, message) = match rejection {
        Some(rejection) => (rejection.line, Some(problem::describe(file, rejection))),
        None => (line(outcome), message(&outcome.reply)),
    };
    json!({
        "verdict": ran.verdict(), "expected": right_answer(board), "got": got(&outcome.reply), "line": line,
        "stdout": outcome.stdout, "stderr": outcome.stderr, "message": message,
    })
}

pub fn not_run(file: &str, not_run: &NotRun) -> Value {
    json!({
        "verdict": "build-error", "expected": null, "got": null, "line": not_run.line,
        "stdout": "", "stderr": "", "message": problem::describe(file, not_run),
    })
}

fn got(reply: &Reply) -> Value {
    match reply {
        Reply::Answer(answer) => json!(answer),
        Reply::BadOutput(text) | Reply::ExtraLine(text) => json!(text),
        Reply::Timeout | Reply::Crash(_) | Reply::Miscount { .. } => Value::Null,
    }
}

fn message(reply: &Reply) -> Option<String> {
    match reply {
        Reply::Crash(crash) => Some(outcome::cause(&crash.cause)),
        Reply::Miscount { .. } | Reply::ExtraLine(_) => {
            Some(outcome::got(reply, Default::default()))
        }
        _ => None,
    }
}

fn line(outcome: &Outcome) -> Option<u32> {
    outcome.line().map(|&(number, _)| number)
}

pub fn parts(tallies: &[Tally]) -> Value {
    let part = |tally: &Tally| json!({ "name": tally.part.name(), "passed": tally.passed, "total": tally.total });
    tallies.iter().map(part).collect()
}

/// Written as it goes, because a route can have 16 million moves.
pub fn write_route(track: &Track, with_squares: bool, mut out: impl Write) -> io::Result<()> {
    write!(out, r#"{{"side":{},"#, json!(side_of(track)))?;
    if with_squares {
        write!(out, r#""squares":{},"#, track.goal())?;
    }
    let Some(route) = track.shortest_route() else {
        return writeln!(out, r#""moves":-1,"route":null}}"#);
    };
    write!(out, r#""moves":{},"route":"#, route.len())?;
    for (index, step) in route.into_iter().enumerate() {
        let (roll, landed, ended) = (step.roll(), step.landed(), step.ended());
        let before = if index == 0 { '[' } else { ',' };
        write!(out, r#"{before}{{"roll":{roll},"landed":{landed},"ended":{ended}}}"#)?;
    }
    writeln!(out, "]}}")
}
