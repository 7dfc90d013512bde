//! The known mistake that a solution's answers look most like, when none fits exactly.

use snl_oracle::{Mistake, WrongGame, WrongRule};

use super::cases::{Case, ways_of};
use super::evidence::{Evidence, Sample, Seen};
use super::failure::{Failure, right_answer};
use crate::runner::Reply;

/// Fewer wrong answers in common could be chance.
const LEAST_EXPLAINED: usize = 3;

/// It gives the same answer on the board that is shown, and on `explained` of the `wrong` answers.
pub struct Nearest {
    pub mistake: &'static Mistake,
    pub explained: usize,
    pub wrong: usize,
}

/// One way to write a mistake, against the program.
struct Likeness {
    game: WrongGame,
    /// For each failure, whether the mistake gives that wrong answer.
    explains: Vec<bool>,
    explained: usize,
    /// The boards that the program passed and the mistake fails.
    refuted: usize,
}

pub(super) fn find(evidence: &Evidence, shown: &Failure) -> Option<Nearest> {
    let Reply::Answer(_) = shown.outcome.reply else { return None };
    // Solutions that make the same mistake differ on portal cycles.
    let samples = evidence.samples.iter().filter(|sample| !sample.has_cycle);
    let cases = samples.map(|sample| Case::new(&sample.board, &sample.seen));
    let (passed, failed): (Vec<Case>, Vec<Case>) =
        cases.partition(|case| *case.seen == Seen::Right);
    let shown = failed.iter().position(|case| *case.board == shown.board)?;
    let known = WrongRule::all().iter().filter(|rule| rule.mistake().is_some());
    let games = known.flat_map(ways_of);
    let plausible: Vec<Likeness> =
        games.filter_map(|game| likeness(game, &failed, &passed)).collect();

    let explains_most = |way: &&Likeness| {
        // A second mistake may have the rest of the failures.
        let completes =
            |other: &Likeness| way.explains.iter().zip(&other.explains).all(|(a, b)| a | b);
        // Many mistakes give up, so agreeing on -1 says much less than agreeing on a number.
        let is_number = |case: &Case| *case.seen != Seen::Wrong(Reply::Answer(-1));
        let agrees_on_numbers =
            failed.iter().zip(&way.explains).any(|(case, &agrees)| agrees && is_number(case));
        plausible.iter().any(completes) || (agrees_on_numbers && 2 * way.explained > failed.len())
    };
    let candidates = plausible.iter().filter(|way| way.explains[shown]).filter(explains_most);
    let best = candidates.max_by_key(|way| way.explained + passed.len() - way.refuted)?;
    let is_explained = |sample: &&Sample| Case::new(&sample.board, &sample.seen).fits(&best.game);
    Some(Nearest {
        mistake: best.game.rules()[0].mistake()?,
        explained: evidence.wrong_answers().filter(is_explained).count(),
        wrong: evidence.wrong_answers().count(),
    })
}

/// `None` unless two thirds of the failures that the game predicts come true. Otherwise any
/// program that fails often would be near it.
fn likeness(game: WrongGame, failed: &[Case], passed: &[Case]) -> Option<Likeness> {
    let explains: Vec<bool> = failed.iter().map(|case| case.fits(&game)).collect();
    let explained = explains.iter().filter(|&&fits| fits).count();
    if explained < LEAST_EXPLAINED {
        return None;
    }
    let is_wrong = |case: &&Case| i64::from(case.answer(&game)) != right_answer(case.board);
    let refuted = passed.iter().filter(is_wrong).count();
    let predicted = refuted + failed.iter().filter(is_wrong).count();
    (3 * explained >= 2 * predicted).then_some(Likeness { game, explains, explained, refuted })
}
