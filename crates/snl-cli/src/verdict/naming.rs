//! Names a known mistake only on strong evidence, because a wrong name is worse than none.

use snl_oracle::Mistake;

use super::boards::has_cycle;
use super::mistakes::answers;
use super::survey::Sample;
use super::{Failure, right_answer};
use crate::runner::Reply;

/// The fewest boards on which a program must agree with a mistake.
const LEAST_AGREEMENTS: usize = 90;

pub enum Naming {
    None,
    /// It gives this mistake's answer on every board. So do the twins, on this judge's boards.
    Exact {
        mistake: &'static Mistake,
        twins: Vec<&'static Mistake>,
    },
    /// This mistake gives its answer on the board that is shown, and on many of its failures.
    Nearest {
        mistake: &'static Mistake,
        explained: usize,
        failures: usize,
    },
}

/// One way to write a mistake, against the program.
struct Fit {
    mistake: &'static Mistake,
    /// For each sample, whether they give the same answer.
    agrees: Vec<bool>,
    /// The samples that the mistake gets wrong, and those of them on which they agree.
    predicted: usize,
    explained: usize,
}

/// The first sample is the board that is shown.
pub fn name(samples: &[Sample], shown: &Failure) -> Naming {
    if !matches!(shown.outcome.reply, Reply::Answer(_)) {
        return Naming::None;
    }
    // Solutions that make the same mistake differ on portal cycles.
    let starts_with_shown = !has_cycle(&shown.board);
    let samples: Vec<&Sample> = samples.iter().filter(|sample| !has_cycle(&sample.board)).collect();
    let failures = samples.iter().filter(|sample| sample.failed).count();
    let fits = fits(&samples);

    let mut exact: Vec<&Mistake> =
        fits.iter().filter(|fit| !fit.agrees.contains(&false)).map(|fit| fit.mistake).collect();
    exact.dedup_by_key(|mistake| mistake.name());
    if !exact.is_empty() && failures > 0 && samples.len() >= LEAST_AGREEMENTS {
        return Naming::Exact { mistake: exact.remove(0), twins: exact };
    }

    // Most of what it predicts must come true, or any program that fails often would be near it.
    let is_plausible = |fit: &&Fit| fit.explained >= 3 && 3 * fit.explained >= 2 * fit.predicted;
    let plausible: Vec<&Fit> = fits.iter().filter(is_plausible).collect();
    let explains_most = |fit: &Fit| {
        let explained_with = |other: &Fit| {
            let either =
                (0..samples.len()).filter(|&index| fit.agrees[index] || other.agrees[index]);
            either.filter(|&index| samples[index].failed).count()
        };
        // A second mistake may have the rest of the failures.
        let leaves_none = plausible.iter().any(|other| explained_with(other) == failures);
        // Many mistakes give up, so agreeing on -1 says much less than agreeing on a number.
        let mut wrong =
            samples.iter().zip(&fit.agrees).filter(|&(sample, &agrees)| agrees && sample.failed);
        let agrees_on_numbers = wrong.any(|(sample, _)| sample.reply != Reply::Answer(-1));
        leaves_none || (agrees_on_numbers && 2 * fit.explained > failures)
    };
    let nearest =
        plausible.iter().filter(|fit| starts_with_shown && fit.agrees[0] && explains_most(fit));
    match nearest.max_by_key(|fit| fit.agrees.iter().filter(|&&agrees| agrees).count()) {
        Some(fit) => Naming::Nearest { mistake: fit.mistake, explained: fit.explained, failures },
        None => Naming::None,
    }
}

fn fits(samples: &[&Sample]) -> Vec<Fit> {
    let matrices: Vec<Vec<Vec<i32>>> =
        samples.iter().map(|sample| sample.board.to_rows()).collect();
    let mut fits = Vec::new();
    for mistake in Mistake::all() {
        let mut ways: Vec<Fit> = Vec::new();
        for (index, (sample, rows)) in samples.iter().zip(&matrices).enumerate() {
            let answers = answers(mistake, rows);
            ways.resize_with(answers.len(), || Fit {
                mistake,
                agrees: Vec::new(),
                predicted: 0,
                explained: 0,
            });
            for (fit, answer) in ways.iter_mut().zip(answers) {
                let agrees = sample.reply == Reply::Answer(answer.into());
                fit.agrees.push(agrees);
                fit.predicted += usize::from(i64::from(answer) != right_answer(&sample.board));
                fit.explained += usize::from(agrees && sample.failed);
            }
            // One that is this far off can be neither exact nor plausible.
            let is_hopeless = |fit: &Fit| fit.predicted >= 2 * fit.explained + 4;
            if ways.iter().all(is_hopeless) && index + 1 < samples.len() {
                ways.clear();
                break;
            }
        }
        fits.extend(ways);
    }
    fits
}

#[cfg(test)]
mod tests {
    use snl_gen::Judge;

    use super::*;
    use crate::verdict::boards::for_survey;
    use crate::verdict::survey::LEAST_BOARDS;

    #[test]
    fn the_first_boards_of_a_survey_tell_any_two_mistakes_apart() {
        let boards: Vec<_> = for_survey(Judge::LeetCode)
            .take(LEAST_BOARDS)
            .filter(|board| !has_cycle(board))
            .collect();
        assert!(boards.len() >= LEAST_AGREEMENTS + 10);
        let table = |mistake| {
            boards.iter().map(|board| answers(mistake, &board.to_rows())).collect::<Vec<_>>()
        };
        let tables: Vec<_> =
            Mistake::all().iter().map(|mistake| (mistake, table(mistake))).collect();
        for (index, (mistake, table)) in tables.iter().enumerate() {
            for (other_mistake, other) in &tables[..index] {
                let apart =
                    table.iter().zip(other).filter(|(a, b)| a.iter().all(|x| !b.contains(x)));
                assert!(apart.count() >= 2, "{mistake} and {other_mistake}");
            }
        }
    }
}
