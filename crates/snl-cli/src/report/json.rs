//! The JSON of `stress` and `run`. `docs/stress.md` lists the fields.

use serde_json::{Value, json};
use snl_core::Board;

use super::outcome;
use crate::error::Unbuilt;
use crate::runner::{Outcome, Reply};
use crate::verdict::{Naming, Verdict, is_right, right_answer};

pub fn stress(verdict: &Verdict, file: &str, seed: u64) -> Value {
    let diagnosis = match verdict {
        Verdict::Pass { boards, .. } => {
            return json!({ "verdict": "pass", "boards": boards, "seed": seed });
        }
        Verdict::Unbuilt(unbuilt) => {
            return json!({
                "verdict": "build-error", "boards": 0, "seed": seed,
                "board": null, "expected": null, "got": null, "mistake": null,
                "message": outcome::unbuilt(file, unbuilt), "line": unbuilt.line, "nearest": null, "clues": [],
            });
        }
        Verdict::Fail(diagnosis) => diagnosis,
    };
    let board = &diagnosis.failure.board;
    let reply = &diagnosis.failure.outcome.reply;
    let (mistake, nearest) = match diagnosis.naming {
        Naming::Exact { mistake, .. } => (Some(mistake.name()), None),
        Naming::Nearest { mistake, .. } => (None, Some(mistake.name())),
        Naming::None => (None, None),
    };
    let clues = diagnosis.clues.iter().map(
        |clue| json!({ "name": clue.name, "text": format!("{} {}", clue.evidence, clue.advice) }),
    );
    json!({
        "verdict": outcome::verdict(reply), "boards": diagnosis.number, "seed": seed,
        "board": board.to_rows(), "expected": right_answer(board), "got": got(reply), "mistake": mistake,
        "message": message(reply), "line": line(reply), "nearest": nearest, "clues": clues.collect::<Value>(),
    })
}

pub fn run(board: &Board, outcome: &Outcome) -> Value {
    let reply = &outcome.reply;
    json!({
        "verdict": if is_right(board, reply) { "pass" } else { outcome::verdict(reply) },
        "expected": right_answer(board), "got": got(reply), "line": line(reply),
        "stdout": outcome.stdout, "stderr": outcome.stderr, "message": message(reply),
    })
}

pub fn run_unbuilt(file: &str, unbuilt: &Unbuilt) -> Value {
    json!({
        "verdict": "build-error", "expected": null, "got": null, "line": unbuilt.line,
        "stdout": "", "stderr": "", "message": outcome::unbuilt(file, unbuilt),
    })
}

fn got(reply: &Reply) -> Value {
    match reply {
        Reply::Answer(answer) => json!(answer),
        Reply::BadOutput(text) => json!(text),
        Reply::Timeout | Reply::Crash(_) | Reply::Miscount { .. } => Value::Null,
    }
}

fn message(reply: &Reply) -> Option<String> {
    match reply {
        Reply::Crash(crash) => Some(crash.cause.clone()),
        Reply::Miscount { .. } => Some(outcome::got(reply, Default::default())),
        _ => None,
    }
}

fn line(reply: &Reply) -> Option<u32> {
    let Reply::Crash(crash) = reply else { return None };
    crash.line.as_ref().map(|&(number, _)| number)
}
