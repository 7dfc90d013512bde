//! What a diagnosis concludes: the parts, and then the rules, the mistake or the clues.

use snl_core::cell_of;
use snl_oracle::WrongRule;

use super::clues::{self, Words};
use super::landings;
use crate::text::counted;
use crate::verdict::marks::Mark;
use crate::verdict::{
    self, Clue, Diagnosis, Fit, LARGEST_SMALL_SIDE, Part, Steadiness, Tally, right_answer,
};

/// The largest side whose numbers are drawn.
const LARGEST_NUMBERING: usize = 6;

/// Each rule's right value, for a wrong value that is no known mistake and so has no fix.
const RIGHT_RULES: [(&str, &str); 9] = [
    ("die", "A roll is any of 1 to 6 that does not pass the last square."),
    ("start", "Play starts on square 1."),
    ("goal", "A move that ends on square n² wins, whether by a roll or by a ride."),
    ("count", "The answer is the number of rolls, the winning one included."),
    ("numbering", "The bottom row counts rightwards, the next leftwards, and so on up."),
    ("ride-end", "A ride ends on the square that the cell names, counted from 1."),
    ("ride-cost", "A roll and its ride are one move."),
    ("portals", "Any cell but -1 is a portal, and landing on it means riding it, once."),
    ("no-win", "The answer is -1 if no route reaches the last square."),
];

pub fn clue_words(diagnosis: &Diagnosis) -> impl Iterator<Item = Words> {
    diagnosis.clues.iter().map(|clue| clues::words(clue, diagnosis.stopped_after))
}

pub fn parts(diagnosis: &Diagnosis, mark: Option<&Mark>) -> String {
    let earns_nothing = mark.is_some_and(|mark| mark.points() == 0);
    let result = |&Tally { part, passed, total }: &Tally| {
        let result = match total {
            0 => "not examined",
            _ if passed < total => "FAILS",
            _ if earns_nothing => "earns no point alone",
            _ => "passes",
        };
        format!("{} {result}", part.name())
    };
    let results: Vec<String> =
        mark.map_or(&diagnosis.parts, |mark| &mark.parts).iter().map(result).collect();
    format!("Parts: {}\nA portal is a snake or a ladder.", results.join(", "))
}

pub fn unfinished(diagnosis: &Diagnosis) -> String {
    let Some(unfinished) = &diagnosis.unfinished else { return String::new() };
    let count = |&(part, count): &(Part, usize)| format!("{count} in {}", part.name());
    let counts: Vec<String> = unfinished.parts.iter().map(count).collect();
    let total: usize = unfinished.parts.iter().map(|(_, count)| count).sum();
    let mut text =
        format!("It also did not finish on {}: {}.", counted(total, "board"), counts.join(", "));
    if unfinished.stopped_early > 0 {
        text += &format!(" To save time, snl stopped {} of them early.", unfinished.stopped_early);
    }
    text
}

/// Its answers beside the right ones, if the failure that is shown is on an empty board.
pub fn empty_boards(diagnosis: &Diagnosis) -> String {
    let answers = &diagnosis.empty_answers;
    let has_wrong = answers.iter().any(|(board, got)| *got != right_answer(board));
    let board = &diagnosis.failure.board;
    let has_landings = matches!(diagnosis.clues.first(), Some(Clue::Landings(_)));
    // The clue's boards show what goes wrong up to their own side.
    let is_told = has_landings && board.side() <= verdict::landings::SIDE;
    if Part::of(board) != Part::Empty || !has_wrong || answers.len() < 2 || is_told {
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
    let mut lines: Vec<String> = Vec::new();
    if let Some(fit) = &diagnosis.fit {
        lines = describe_fit(fit, diagnosis.failure.board.side());
        if fit.fits_everywhere {
            return lines.join("\n");
        }
    }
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
    let is_empty = diagnosis.failure.board.portals().next().is_none();
    for (clue, words) in diagnosis.clues.iter().zip(clue_words(diagnosis)) {
        // The board that is shown says as much.
        if is_empty && matches!(clue, Clue::WithoutPortals { .. }) {
            continue;
        }
        lines.push(format!("Clue: {}", words.evidence));
        if !words.more.is_empty() {
            lines.push(format!("      {}", words.more));
        }
    }
    lines.join("\n")
}

/// The boards behind the clue on landings, unless a rule says more.
pub fn landings_grid(diagnosis: &Diagnosis) -> String {
    match (&diagnosis.fit, diagnosis.clues.first()) {
        (None, Some(Clue::Landings(found))) => landings::board(found).join("\n"),
        _ => String::new(),
    }
}

/// A sentence such as "It plays with a die of 1 to 5, and ignores snakes." Rules that fit only the first parts
/// are no more than a likeness.
pub fn sentence(fit: &Fit, rules: &[&WrongRule]) -> String {
    let boards = match fit.through {
        _ if fit.fits_everywhere => return format!("It {}.", joined(rules)),
        Part::Empty => "boards with no snakes or ladders",
        Part::OnePortal => "boards with at most one snake or ladder",
        Part::ManyPortals => {
            "boards that can be won and where no snake or ladder ends on another's start"
        }
        Part::Chains => "boards that can be won",
        Part::Impossible | Part::Large => "small boards",
    };
    format!(
        "On {boards}, up to side {LARGEST_SMALL_SIDE}, it answers as if it {}. That does not explain its answers on other boards.",
        joined(rules)
    )
}

fn joined(rules: &[&WrongRule]) -> String {
    rules.iter().map(|rule| rule.text()).collect::<Vec<&str>>().join(", and ")
}

fn describe_fit(fit: &Fit, shown_side: usize) -> Vec<String> {
    let sentence = sentence(fit, fit.rules());
    let mut lines = match fit.mistake() {
        Some(mistake) => vec![format!("Known mistake: {mistake}"), mistake.fault().to_owned()],
        None if fit.fits_everywhere => {
            vec!["Its answers are those of another game.".to_owned(), sentence]
        }
        None => vec![sentence],
    };
    for twin in fit.twins().into_iter().take(2) {
        lines
            .push(format!("Or it {}, which gives the same answers on those boards.", joined(twin)));
    }
    lines.extend(fit.rules().iter().filter_map(|rule| numbering(rule, shown_side)));
    if fit.fits_everywhere {
        lines.extend(fit.accused().into_iter().filter_map(remedy));
    }
    lines
}

fn remedy(rule: &WrongRule) -> Option<String> {
    let fix = rule.mistake().map(|mistake| format!("Fix: {}", mistake.fix()));
    let right = RIGHT_RULES.iter().find(|(name, _)| *name == rule.name());
    fix.or(right.map(|(_, right)| format!("The rule: {right}")))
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
    fn every_wrong_rule_has_a_fix_or_its_right_value() {
        assert!(snl_oracle::WrongRule::all().iter().all(|rule| super::remedy(rule).is_some()));
    }
}
