//! The report on a failed solution, in about a screen, with the finding last.

use std::ffi::OsString;
use std::time::Duration;

use snl_core::{Board, Move};

use super::picture::{Picture, list_moves, runs};
use super::{finding, outcome, problem, retry};
use crate::attempt::Note;
use crate::formats::Format;
use crate::solution::{Edit, Reply};
use crate::text::{clipped, counted, escaped};
use crate::verdict::marks::Mark;
use crate::verdict::{Diagnosis, Examined, Failure, Part, Steadiness, Verdict, right_answer};

const LARGEST_GRID: usize = 4;
/// A larger matrix stands only once, in the command at the end.
const LARGEST_MATRIX: usize = 6;
const MOST_PORTALS: usize = 12;
const MOST_MOVES: usize = 4;
/// A route of no more moves is shown whole.
const MOST_PLAIN_ENDS: usize = 12;
const MOST_ENDS: usize = 30;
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

/// With a `mark`, the parts are shown as that has them.
pub fn describe(examined: &Examined, context: &Context, mark: Option<&Mark>) -> String {
    match &examined.verdict {
        Verdict::Pass(boards) => format!("Passed all {}.\n", counted(boards, "board")),
        Verdict::Fail(diagnosis) => {
            findings(diagnosis, &examined.notes, context, mark) + &ending(diagnosis, context, None)
        }
        Verdict::NotRun(not_run) => problem::describe(&context.file, not_run) + "\n",
    }
}

/// The report on a failure, as far as its clues.
pub fn findings(
    diagnosis: &Diagnosis,
    notes: &[Note],
    context: &Context,
    mark: Option<&Mark>,
) -> String {
    let Failure { earlier, board, outcome } = &diagnosis.failure;
    let boards = diagnosis.failure.boards();
    let history = match earlier.len() {
        0 => String::new(),
        count => format!(", after {} in the same process", counted(count, "other board")),
    };
    let title = outcome::title(&outcome.reply);
    let empty_boards = finding::empty_boards(diagnosis);
    // Where the rules are known, or the table has the story, the route adds nothing.
    let is_told = !empty_boards.is_empty() && has_known_rules(diagnosis);
    let has_route = !is_told && !matches!(outcome.reply, Reply::ExtraLine(_));
    let paragraphs = [
        finding::parts(diagnosis, mark),
        format!("{title} in the part {}{history}:", Part::of(board).name()),
        show_board(board, &boards, context.format),
        if has_route { right_play(diagnosis) } else { String::new() },
        outcome::describe(board, outcome, &context.file, context.timeout, PRINTED_LINES),
        empty_boards,
        problem::note_lines(notes),
        finding::describe(diagnosis),
        finding::unfinished(diagnosis),
    ];
    each_after_a_gap(&paragraphs).trim_start_matches('\n').to_owned()
}

/// The rest of the report. The paragraph on an `edit` says more than the grid of landings does.
pub fn ending(diagnosis: &Diagnosis, context: &Context, edit: Option<String>) -> String {
    let Failure { earlier, .. } = &diagnosis.failure;
    let boards = diagnosis.failure.boards();
    let mut commands: Vec<String> =
        context.repeat.iter().map(|command| format!("Repeat with: {command}")).collect();
    if let Some(command) = retry::run_command(&boards, context.format, &context.run_arguments) {
        commands.push(format!(
            "After an edit, retry {} with:\n{command}",
            if earlier.is_empty() { "this board" } else { "these boards" }
        ));
    }
    let explanation = edit.unwrap_or_else(|| finding::landings_grid(diagnosis));
    each_after_a_gap(&[explanation, commands.join("\n")])
}

/// The paragraph on the one change with which the solution passes so many boards.
pub fn edit(edit: &Edit, file: &str, boards: u64) -> String {
    let lines: Vec<String> = edit.diff.iter().map(|line| escaped(line)).collect();
    let boards = counted(boards, "board");
    format!(
        "With this one change, it passes all {boards}:\n{file}:{}\n{}",
        edit.line,
        lines.join("\n")
    )
}

fn each_after_a_gap(paragraphs: &[String]) -> String {
    let written = paragraphs.iter().map(|text| text.trim_end()).filter(|text| !text.is_empty());
    written.map(|text| format!("\n{text}\n")).collect()
}

/// A likeness does not count, since it explains only some of the answers.
fn has_known_rules(diagnosis: &Diagnosis) -> bool {
    diagnosis.fit.as_ref().is_some_and(|fit| fit.fits_everywhere)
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
        0 => format!("{matrix}Side {side}, with no snakes or ladders."),
        _ if side <= LARGEST_GRID => {
            format!("{matrix}\n{}", Picture::of_answer(board.track()).grid())
        }
        1..=MOST_PORTALS => format!("{matrix}Side {side}, with {}.", portals.join(", ")),
        count => format!(
            "{matrix}Side {side}, with {count} snakes and ladders: {}, …",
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
        let ends = abridged(telling_ends(board, &route), MOST_ENDS).join(", ");
        text += &format!("A shortest route ends its {} moves on {ends}.\n", route.len());
    }
    let Reply::Answer(got) = outcome.reply else { return text };
    let is_too_low = got != -1 && (route.is_empty() || got < right_answer(board));
    let rides = route.iter().any(|step| board.portal(step.landed()).is_some());
    let is_unexplained = diagnosis.steadiness == Steadiness::Steady && !has_known_rules(diagnosis);
    if is_unexplained && Part::of(board) != Part::Empty && (is_too_low || !rides) {
        text += &format!(
            "\nA right search reaches these new squares with each move. Print yours, and compare:\n{}",
            levels(board).join("\n")
        );
    }
    text
}

/// Where the moves end, with "…" for a stretch that is more than a roll from every portal.
fn telling_ends(board: &Board, route: &[Move]) -> Vec<String> {
    let is_near_portal = |step: &Move| {
        let ahead = step.ended()..=step.ended() + 6;
        (step.started() + 1..=step.started() + 6)
            .chain(ahead)
            .any(|square| board.portal(square).is_some())
    };
    let mut ends: Vec<String> = Vec::new();
    for (index, step) in route.iter().enumerate() {
        let is_outer = index < 2 || index + 2 >= route.len();
        let is_shown = is_outer || route.len() <= MOST_PLAIN_ENDS || is_near_portal(step);
        ends.push(if is_shown { step.ended().to_string() } else { "…".to_owned() });
    }
    ends.dedup_by(|next, last| next == "…" && last == "…");
    ends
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

/// One line for a table: the rules, the crash or the best clue.
pub fn summary(diagnosis: &Diagnosis, timeout: Duration) -> String {
    let Failure { board, outcome, .. } = &diagnosis.failure;
    let place = outcome.line().map(|(number, _)| format!("Line {number}: ")).unwrap_or_default();
    let summary = match (&diagnosis.fit, &outcome.reply, finding::clue_words(diagnosis).next()) {
        (Some(fit), ..) => fit
            .mistake()
            .map_or(finding::sentence(fit, fit.rules()), |known| known.fault().to_owned()),
        (_, Reply::Crash(crash), _) => format!("{place}{}", outcome::cause(&crash.cause)),
        (_, _, Some(clue)) => format!("{place}{}", clue.evidence),
        (_, reply, None) => {
            format!(
                "{place}Expected {}, got {}.",
                right_answer(board),
                outcome::got(reply, timeout)
            )
        }
    };
    clipped(&summary, 200)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_route_keeps_the_moves_that_are_near_a_portal() {
        let board = Board::from_portals(12, [(70, 2), (71, 2)]).unwrap();
        let ends = telling_ends(&board, &board.shortest_route().unwrap());
        assert_eq!(ends.join(" "), "6 12 … 66 72 … 138 144");
    }
}
