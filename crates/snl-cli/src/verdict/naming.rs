//! Names a known mistake only on strong evidence, because a wrong name is worse than none.

use snl_core::Board;
use snl_oracle::Mistake;

use super::{Failure, Program, Reply, mixed};
use crate::error::Result;
use crate::suite::{self, answers, has_cycle, without_cycles};

const DRAWN_PROBES: usize = 150;

/// Boards that tell the mistakes apart. They have no cycles, on which solutions that make the same
/// mistake differ.
fn probes() -> impl Iterator<Item = Board> {
    suite::boards().chain(mixed(0).take(DRAWN_PROBES)).map(|board| without_cycles(&board))
}

/// The mistake that gives the program's answer on the failing board and on every probe.
pub fn name(program: &mut Program, failure: &Failure) -> Result<Option<&'static Mistake>> {
    if !failure.confirmed || !matches!(failure.reply, Reply::Answer(_)) {
        return Ok(None);
    }
    // Each mistake, with the ways to write it that still agree.
    let ways = |mistake| (0..answers(mistake, &failure.board).len()).collect();
    let mut suspects: Vec<(&Mistake, Vec<usize>)> =
        Mistake::all().iter().map(|mistake| (mistake, ways(mistake))).collect();
    let shown = Some(failure.board.clone()).filter(|board| !has_cycle(board));
    for board in shown.into_iter().chain(probes()) {
        let reply = program.ask(&board)?;
        suspects.retain_mut(|(mistake, ways)| {
            let answers = answers(mistake, &board);
            ways.retain(|&way| reply == Reply::Answer(answers[way].into()));
            !ways.is_empty()
        });
        if suspects.is_empty() {
            break;
        }
    }
    Ok(suspects.first().map(|&(mistake, _)| mistake))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn several_probes_tell_any_two_mistakes_apart() {
        let table = |mistake| probes().map(|board| answers(mistake, &board)).collect::<Vec<_>>();
        let tables: Vec<_> = Mistake::all().iter().map(|m| (m.name(), table(m))).collect();
        for (index, (name, table)) in tables.iter().enumerate() {
            for (other_name, other) in &tables[..index] {
                let apart =
                    table.iter().zip(other).filter(|(a, b)| a.iter().all(|x| !b.contains(x)));
                assert!(apart.count() >= 5, "{name} and {other_name}");
            }
        }
    }

    #[test]
    fn the_probes_span_the_sides_and_answers() {
        assert!((2..=20).all(|side| probes().filter(|board| board.side() == side).count() >= 3));
        let answers: Vec<_> = probes().map(|board| board.min_moves()).collect();
        assert!([None, Some(1), Some(67), Some(394)].iter().all(|answer| answers.contains(answer)));
        assert!(!probes().any(|board| has_cycle(&board)));
    }
}
