//! The report on a failed solution, in about a screen, with the finding last.

use std::ffi::OsString;
use std::slice;
use std::time::Duration;

use snl_core::Board;

use super::picture::{Picture, list_moves, runs};
use super::{outcome, retry};
use crate::formats::Format;
use crate::runner::Reply;
use crate::text::{clipped, counted, escaped};
use crate::verdict::{Diagnosis, Failure, Naming, Steadiness, right_answer};

const LARGEST_GRID: usize = 4;
/// A larger matrix stands only once, in the command at the end.
const LARGEST_MATRIX: usize = 6;
const MOST_PORTALS: usize = 12;
const MOST_MOVES: usize = 4;
const MOST_LEVELS: usize = 6;
const PRINTED_LINES: usize = 6;

/// How the solution was run.
pub struct Context {
    pub file: String,
    pub format: Format,
    pub timeout: Duration,
    /// Those with which `snl run` runs it the same way.
    pub run_arguments: Vec<OsString>,
    /// The command that repeats the whole search, if there is one.
    pub repeat: Option<String>,
}

pub fn describe(diagnosis: &Diagnosis, context: &Context) -> String {
    let Failure { earlier, board, outcome } = &diagnosis.failure;
    let boards = [&earlier[..], slice::from_ref(board)].concat();
    let heading = match earlier.len() {
        0 if diagnosis.is_shrunk => ", shrunk to".to_owned(),
        0 => String::new(),
        count => format!(", after {} in the same process", counted(count, "other board")),
    };
    let mut commands: Vec<String> =
        context.repeat.iter().map(|command| format!("Repeat with: {command}")).collect();
    if let Some(command) = retry::run_command(&boards, context.format, &context.run_arguments) {
        commands.push(format!(
            "After an edit, retry {} with:\n{command}",
            if earlier.is_empty() { "this board" } else { "these boards" }
        ));
    }
    let paragraphs = [
        format!("{} on board {}{heading}:", outcome::title(&outcome.reply), diagnosis.number),
        show_board(board, &boards, context.format),
        right_play(diagnosis),
        outcome::describe(board, outcome, &context.file, context.timeout, PRINTED_LINES),
        diagnosis.notes.iter().map(|note| format!("Note: {}\n", escaped(note))).collect(),
        finding(diagnosis),
        commands.join("\n"),
    ];
    let paragraphs: Vec<&str> =
        paragraphs.iter().map(|text| text.trim_end()).filter(|text| !text.is_empty()).collect();
    paragraphs.join("\n\n") + "\n"
}

/// `input` is the board with those that must come before it.
fn show_board(board: &Board, input: &[Board], format: Format) -> String {
    if format.is_list() {
        return format.input(input);
    }
    let side = board.side();
    let matrix = if side <= LARGEST_MATRIX { format!("{board}\n") } else { String::new() };
    let portals: Vec<String> = board.portals().map(|(from, to)| format!("{from}→{to}")).collect();
    match portals.len() {
        0 => format!("{matrix}Side {side}, with no portals."),
        _ if side <= LARGEST_GRID => {
            format!("{matrix}\n{}", Picture::of_answer(board.track()).grid())
        }
        1..=MOST_PORTALS => format!("{matrix}Side {side}, with {}.", portals.join(", ")),
        count => format!(
            "{matrix}Side {side}, with {count} portals: {}, …",
            portals[..MOST_PORTALS].join(", ")
        ),
    }
}

/// The shortest route, and where that does not show the fault, every square after each move.
fn right_play(diagnosis: &Diagnosis) -> String {
    let Failure { board, outcome, .. } = &diagnosis.failure;
    let route = board.shortest_route().unwrap_or_default();
    let mut text = String::new();
    if route.is_empty() {
        text += &format!("No route reaches {}.\n", board.goal());
    } else if route.len() <= MOST_MOVES {
        list_moves(board.track(), &route, &mut text).expect("memory takes any write");
    } else {
        let ends: Vec<String> = route.iter().map(|step| step.ended().to_string()).collect();
        text += &format!(
            "A shortest route ends its {} moves on {}.\n",
            route.len(),
            abridged(ends, 12).join(", ")
        );
    }
    let Reply::Answer(got) = outcome.reply else { return text };
    let is_too_low = got != -1 && (route.is_empty() || got < right_answer(board));
    let rides = route.iter().any(|step| board.portal(step.landed()).is_some());
    if diagnosis.steadiness == Steadiness::Steady && (is_too_low || !rides) {
        text += &format!(
            "\nWhere the player can first stand, to compare with your prints:\n{}",
            levels(board).join("\n")
        );
    }
    text
}

fn levels(board: &Board) -> Vec<String> {
    let distances = board.distances();
    let last = board
        .min_moves()
        .or(distances.iter().flatten().copied().max().map(|deepest| deepest + 1))
        .unwrap_or(0);
    let mut squares: Vec<Vec<u32>> = vec![Vec::new(); last as usize + 1];
    for (square, distance) in (1..).zip(distances) {
        if let Some(level) = distance.and_then(|moves| squares.get_mut(moves as usize)) {
            level.push(square);
        }
    }
    let line = |(moves, squares): (usize, &Vec<u32>)| {
        let squares = if squares.is_empty() {
            "nowhere new".to_owned()
        } else {
            runs(squares, 10).join(", ")
        };
        format!("after move {moves}: {squares}")
    };
    let lines = abridged(squares.iter().enumerate().skip(1).map(line).collect(), MOST_LEVELS);
    lines.into_iter().map(|line| format!("  {line}")).collect()
}

/// The first few and the last two.
fn abridged(mut items: Vec<String>, most: usize) -> Vec<String> {
    if items.len() > most {
        items.splice(most - 3..items.len() - 2, ["…".to_owned()]);
    }
    items
}

fn finding(diagnosis: &Diagnosis) -> String {
    let mut text = String::new();
    if let Steadiness::Unrepeated { tries } = diagnosis.steadiness {
        text += &format!(
            "It failed so once, but in none of {tries} fresh processes. Look for chance, or for state kept between boards.\n"
        );
    }
    // Beside a known mistake, where to look is known too.
    let is_named = matches!(diagnosis.naming, Naming::Exact { .. });
    for clue in &diagnosis.clues {
        text += &format!("Clue: {}\n", clue.evidence);
        if !is_named {
            text += &format!("      {}\n", clue.advice);
        }
    }
    let is_answer = matches!(diagnosis.failure.outcome.reply, Reply::Answer(_));
    let named = match &diagnosis.naming {
        Naming::Exact { mistake, twins } => {
            let twin = |twin: &&snl_oracle::Mistake| {
                format!("Or {twin}, which is the same on this judge's boards. {}\n", twin.fault())
            };
            format!(
                "Known mistake: {mistake}\n{}\n{}Fix: {}",
                mistake.fault(),
                twins.iter().map(twin).collect::<String>(),
                mistake.fix()
            )
        }
        Naming::Nearest { mistake, explained, failures } => format!(
            "Nearest known mistake: {mistake}, but the match is not exact.\n\
            It gives the same wrong answer here, and on {explained} of {failures} failures in all.\n{}\nFix: {}",
            mistake.fault(),
            mistake.fix(),
        ),
        Naming::None if is_answer && text.is_empty() => {
            "No known mistake matches, and its failures have nothing clear in common.".to_owned()
        }
        Naming::None => String::new(),
    };
    [text.trim_end(), &named].join("\n\n").trim().to_owned()
}

/// One line for a table: the mistake, the crash or the best clue.
pub fn summary(diagnosis: &Diagnosis, timeout: Duration) -> String {
    let Failure { board, outcome, .. } = &diagnosis.failure;
    let summary = match (&diagnosis.naming, &outcome.reply, diagnosis.clues.first()) {
        (Naming::Exact { mistake, .. }, ..) => mistake.fault().to_owned(),
        (_, Reply::Crash(crash), _) => match &crash.line {
            Some((number, _)) => format!("Line {number}: {}", crash.cause),
            None => crash.cause.clone(),
        },
        (Naming::Nearest { mistake, .. }, ..) => {
            format!("Nearest to {mistake}, but not exactly that.")
        }
        (_, _, Some(clue)) => clue.evidence.clone(),
        (_, reply, None) => {
            format!("Expected {}, got {}.", right_answer(board), outcome::got(reply, timeout))
        }
    };
    [&[clipped(&summary, 200)], &diagnosis.notes[..]].concat().join(" ")
}
