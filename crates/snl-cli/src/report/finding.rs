//! What a diagnosis concludes: the parts, and then the rules, the mistake or the clues.

use snl_core::cell_of;
use snl_oracle::WrongRule;

use super::clues::{self, MARK_WHEN_QUEUED, Words};
use crate::verdict::{Clue, Diagnosis, Fit, Nearest, Part, Steadiness, Tally, right_answer};

/// The largest side whose numbers are drawn.
const LARGEST_NUMBERING: usize = 6;
/// From this side up, an empty board that runs away does so because of its size.
const LEAST_GROWN_SIDE: usize = 5;

/// Each rule's right value.
const RIGHT_RULES: [(&str, &str); 10] = [
    ("die", "A roll is any of 1 to 6 that does not pass the last square."),
    ("start", "Play starts on square 1."),
    ("goal", "A move that ends on square n² wins, whether by a roll or by a ride."),
    ("count", "The answer is the number of rolls, the winning one included."),
    ("numbering", "The bottom row counts rightwards, the next leftwards, and so on up."),
    ("ride-end", "A ride ends on the square that the cell names, counted from 1."),
    ("ride-cost", "A roll and its ride are one move."),
    ("portals", "Any cell but -1 is a portal, and landing on it means riding it, once."),
    ("no-win", "The answer is -1 if no route reaches the last square."),
    ("search", "Search breadth first, and mark only the squares where moves end."),
];

pub fn clue_words(diagnosis: &Diagnosis) -> impl Iterator<Item = Words> {
    let is_runaway = diagnosis.failure.outcome.reply.is_runaway();
    diagnosis.clues.iter().map(move |&clue| clues::words(clue, diagnosis.stopped_after, is_runaway))
}

pub fn parts(diagnosis: &Diagnosis) -> String {
    let result = |&Tally { part, passed, total }: &Tally| {
        let result = match total {
            0 => "not examined",
            _ if passed == total => "passes",
            _ => "FAILS",
        };
        format!("{} {result}", part.name())
    };
    format!("Parts: {}", diagnosis.parts.iter().map(result).collect::<Vec<String>>().join(", "))
}

/// Its answers beside the right ones, if the failure that is shown is on an empty board.
pub fn empty_boards(diagnosis: &Diagnosis) -> String {
    let answers = &diagnosis.empty_answers;
    let has_wrong = answers.iter().any(|(board, got)| *got != right_answer(board));
    if Part::of(&diagnosis.failure.board) != Part::Empty || !has_wrong || answers.len() < 2 {
        return String::new();
    }
    let mut lines =
        ["Empty board of side", "           Expected", "                Got"].map(str::to_owned);
    for (board, got) in answers {
        let column =
            [board.side() as i64, right_answer(board), *got].map(|number| number.to_string());
        let width = column.iter().map(String::len).fold(2, usize::max) + 2;
        for (line, number) in lines.iter_mut().zip(column) {
            *line += &format!("{number:>width$}");
        }
    }
    lines.join("\n")
}

pub fn describe(diagnosis: &Diagnosis) -> String {
    if let Some(fit) = &diagnosis.fit {
        return describe_fit(fit, diagnosis.failure.board.side());
    }
    let mut lines: Vec<String> = Vec::new();
    if let Steadiness::Unrepeated { tries } = diagnosis.steadiness {
        lines.push(format!(
            "It failed so once, but in none of {tries} fresh processes. Look for chance, or for state kept between boards."
        ));
    }
    if let Steadiness::NearLimit(time) = diagnosis.steadiness {
        lines.push(format!(
            "On a second try it answered after {time:.1?}, which is near the limit."
        ));
    }
    let board = &diagnosis.failure.board;
    let is_empty = board.portals().next().is_none();
    let mut advised: Vec<&str> = vec![""];
    for (clue, words) in diagnosis.clues.iter().zip(clue_words(diagnosis)) {
        // The board that is shown says as much.
        if is_empty && matches!(clue, Clue::WithoutPortals { .. }) {
            continue;
        }
        lines.push(format!("Clue: {}", words.evidence));
        if !advised.contains(&words.advice) {
            lines.push(format!("      {}", words.advice));
            advised.push(words.advice);
        }
    }
    let has_grown = is_empty
        && board.side() >= LEAST_GROWN_SIDE
        && matches!(diagnosis.steadiness, Steadiness::Steady | Steadiness::NearLimit(_));
    if has_grown
        && diagnosis.failure.outcome.reply.is_runaway()
        && !advised.contains(&MARK_WHEN_QUEUED)
    {
        lines.push(MARK_WHEN_QUEUED.to_owned());
    }
    lines.extend(diagnosis.nearest.as_ref().map(describe_nearest));
    lines.join("\n")
}

pub fn describe_nearest(Nearest { mistake, explained, failures }: &Nearest) -> String {
    let fault = mistake.fault().replacen("It ", "", 1);
    format!(
        "{explained} of its {failures} wrong answers look like those of {mistake}, a solution that {fault} \
        The cause here may be another."
    )
}

/// Such as "It plays with a die of 1 to 5, and ignores snakes."
pub fn sentence(fit: &Fit) -> String {
    format!("It {}.{}", joined(fit.rules()), limit(fit))
}

/// A sentence to follow the rules, if they fit only the first parts.
pub fn limit(fit: &Fit) -> String {
    if fit.is_whole {
        return String::new();
    }
    format!(" That fits only through the part {}.", fit.through.name())
}

fn joined(rules: &[&WrongRule]) -> String {
    rules.iter().map(|rule| rule.text()).collect::<Vec<&str>>().join(", and ")
}

fn describe_fit(fit: &Fit, shown_side: usize) -> String {
    let mut lines = match fit.mistake() {
        Some(mistake) => vec![format!("Known mistake: {mistake}"), mistake.fault().to_owned()],
        None => vec!["Its answers are those of another game.".to_owned(), sentence(fit)],
    };
    for twin in fit.twins().into_iter().take(2) {
        lines
            .push(format!("Or it {}, which gives the same answers on those boards.", joined(twin)));
    }
    lines.extend(fit.rules().iter().filter_map(|rule| numbering(rule, shown_side)));
    let right = |rule: &&WrongRule| {
        RIGHT_RULES.iter().find(|(name, _)| *name == rule.name()).map(|row| row.1)
    };
    match fit.mistake() {
        Some(mistake) => lines.push(format!("Fix: {}", mistake.fix())),
        None => lines
            .extend(fit.accused().iter().filter_map(right).map(|rule| format!("The rule: {rule}"))),
    }
    lines.join("\n")
}

/// The square that it takes each cell to be, beside the right one. On a side where they differ.
fn numbering(rule: &WrongRule, shown_side: usize) -> Option<String> {
    rule.cell_of(2, 2)?;
    let grid = |side: usize, cell_of: &dyn Fn(usize) -> Option<(usize, usize)>| {
        let label = |cell| (1..=side * side).find(|&square| cell_of(square) == Some(cell));
        let text = |cell| {
            format!("{:>3}", label(cell).map_or("·".to_owned(), |square| square.to_string()))
        };
        (0..side)
            .map(|row| (0..side).map(|column| text((row, column))).collect())
            .collect::<Vec<String>>()
    };
    let sides =
        [shown_side, 3, 4].into_iter().filter(|side| (3..=LARGEST_NUMBERING).contains(side));
    let mut grids = sides.map(|side| {
        (
            grid(side, &|square| rule.cell_of(side, square)),
            grid(side, &|square| cell_of(side, square as u32)),
        )
    });
    let (its, right) = grids.find(|(its, right)| its != right)?;
    let width = 3 * its.len() + 6;
    let rows: String =
        its.iter().zip(&right).map(|(its, right)| format!("\n{its:width$}{right}")).collect();
    Some(format!("{:width$}  Right numbers{rows}", "  Its numbers"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_rule_has_its_right_value() {
        for rule in snl_oracle::WrongRule::all() {
            assert!(super::RIGHT_RULES.iter().any(|(name, _)| *name == rule.name()));
        }
    }
}
