//! The known mistake that a solution's answers look most like, when none fits exactly.

use snl_oracle::Mistake;

use super::evidence::{Evidence, Sample, Seen};
use super::mistakes::answers;
use super::{Failure, right_answer};
use crate::runner::Reply;

/// It gives the same answer on the board that is shown, and on `explained` of the failures.
pub struct Nearest {
    pub mistake: &'static Mistake,
    pub explained: usize,
    pub failures: usize,
}

/// One way to write a mistake, against the program.
struct Likeness {
    mistake: &'static Mistake,
    /// For each failure, whether the mistake gives that wrong answer.
    explains: Vec<bool>,
    explained: usize,
    /// The boards that the program passed and the mistake fails.
    refuted: usize,
    /// The boards that both get wrong in different ways.
    differing: usize,
}

pub(super) fn find(evidence: &Evidence, shown: &Failure) -> Option<Nearest> {
    let Reply::Answer(_) = shown.outcome.reply else { return None };
    // Solutions that make the same mistake differ on portal cycles.
    let samples = evidence.samples.iter().filter(|sample| !sample.has_cycle);
    let (failed, passed): (Vec<&Sample>, Vec<&Sample>) =
        samples.partition(|sample| sample.seen != Seen::Right);
    let shown = failed.iter().position(|sample| sample.board == shown.board)?;
    let plausible: Vec<Likeness> = Mistake::all()
        .iter()
        .flat_map(|mistake| plausible_ways(mistake, &failed, &passed))
        .collect();

    let explains_most = |way: &&Likeness| {
        // A second mistake may have the rest of the failures.
        let completes =
            |other: &Likeness| way.explains.iter().zip(&other.explains).all(|(a, b)| a | b);
        // Many mistakes give up, so agreeing on -1 says much less than agreeing on a number.
        let is_number = |sample: &Sample| sample.seen != Seen::Wrong(Reply::Answer(-1));
        let agrees_on_numbers =
            failed.iter().zip(&way.explains).any(|(sample, &agrees)| agrees && is_number(sample));
        plausible.iter().any(completes) || (agrees_on_numbers && 2 * way.explained > failed.len())
    };
    let candidates = plausible.iter().filter(|way| way.explains[shown]).filter(explains_most);
    let best = candidates.max_by_key(|way| way.explained + passed.len() - way.refuted)?;
    Some(Nearest { mistake: best.mistake, explained: best.explained, failures: failed.len() })
}

/// Most of what it predicts must come true, or any program that fails often would be near it.
fn plausible_ways(
    mistake: &'static Mistake,
    failed: &[&Sample],
    passed: &[&Sample],
) -> Vec<Likeness> {
    let is_plausible =
        |way: &Likeness| way.explained >= 3 && way.explained >= 2 * (way.refuted + way.differing);
    let new = || Likeness { mistake, explains: Vec::new(), explained: 0, refuted: 0, differing: 0 };
    let mut ways: Vec<Likeness> = Vec::new();
    for sample in failed.iter().chain(passed) {
        let has_passed = sample.seen == Seen::Right;
        if has_passed && !ways.iter().any(is_plausible) {
            break;
        }
        let right = right_answer(&sample.board);
        let answers = answers(mistake, &sample.board.to_rows());
        ways.resize_with(answers.len(), new);
        for (way, answer) in ways.iter_mut().zip(answers.into_iter().map(i64::from)) {
            let explains = sample.seen == Seen::Wrong(Reply::Answer(answer));
            way.explains.extend((!has_passed).then_some(explains));
            way.explained += usize::from(explains);
            way.refuted += usize::from(has_passed && answer != right);
            way.differing += usize::from(!has_passed && !explains && answer != right);
        }
    }
    ways.retain(is_plausible);
    ways
}
