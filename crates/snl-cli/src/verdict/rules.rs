//! Which game a solution is really playing: the fewest wrong rules, up to two, that give its answer
//! on every board. Boards with portal cycles are left out, since solutions with one mistake differ
//! on them.

use snl_core::Board;
use snl_oracle::{Mistake, WrongGame, WrongRule};

use super::boards::Pool;
use super::cases::{Case, ways_of};
use super::evidence::{Evidence, Sample, Seen};
use super::failure::Failure;
use super::parts::Part;

/// Each rule must change the game's answer on this many of the boards that were tried.
const LEAST_PROOFS: usize = 5;
/// A fit through all parts must hold on this many boards.
const LEAST_BOARDS: usize = 90;

#[derive(Clone)]
pub struct Fit {
    /// Every game that fits as far, but for those that only add a rule to the first. Fewest rules first.
    games: Vec<WrongGame>,
    /// The last part through which they fit.
    pub through: Part,
    /// Whether `through` is the last part of all.
    pub fits_everywhere: bool,
}

fn cases(evidence: &Evidence, part: Part) -> Vec<Case<'_>> {
    let mut samples: Vec<&Sample> =
        evidence.in_part(part).filter(|sample| !sample.has_cycle).collect();
    // Small failures refute the most games for the least work.
    samples.sort_by_key(|sample| (!sample.is_wrong(), sample.board.side()));
    samples.into_iter().map(|sample| Case::new(&sample.board, &sample.seen)).collect()
}

/// Every game with one wrong rule, and then every one with two.
fn all_games() -> impl Iterator<Item = WrongGame> {
    let rules = WrongRule::all();
    let pairs = rules.iter().enumerate().flat_map(move |(index, first)| {
        let others = rules[index..].iter().filter(move |second| second.name() != first.name());
        others.map(move |second| vec![first, second])
    });
    rules.iter().flat_map(ways_of).chain(pairs.flat_map(|rules| WrongGame::ways(&rules)))
}

impl Fit {
    /// The games of up to `most_rules` that fit through the most parts, which must include one that fails.
    pub(super) fn best(evidence: &Evidence, parts: &[Part], most_rules: usize) -> Option<Self> {
        let by_part = parts.iter().map(|&part| cases(evidence, part));
        let by_part: Vec<Vec<Case>> = by_part.take_while(|cases| !cases.is_empty()).collect();
        let first_failing =
            by_part.iter().position(|cases| matches!(cases[0].seen, Seen::Wrong(_)))?;

        let mut games: Vec<WrongGame> = Vec::new();
        let mut reach = first_failing + 1;
        for game in all_games().take_while(|game| game.rules().len() <= most_rules) {
            // One that adds a rule to the best so far is of interest only if it fits further.
            let extends = |best: &WrongGame| {
                best.rules().len() < game.rules().len() && game.rules().contains(&best.rules()[0])
            };
            let needed = reach + usize::from(games.first().is_some_and(extends));
            if needed > by_part.len()
                || !by_part[first_failing..needed].iter().all(|cases| cases[0].fits(&game))
            {
                continue;
            }
            let its_reach = by_part
                .iter()
                .take_while(|cases| cases.iter().all(|case| case.fits(&game)))
                .count();
            if its_reach > reach {
                reach = its_reach;
                games = vec![game];
            } else if its_reach >= needed && games.iter().all(|other| other.rules() != game.rules())
            {
                games.push(game);
            }
        }
        // One value for every board, such as 0 or `None`, comes from many bugs that are no rule.
        let best = games.first()?;
        let mut answers = by_part[..reach].iter().flatten().map(|case| case.answer(best));
        let first = answers.next()?;
        let is_constant = answers.all(|other| other == first);
        let fits_everywhere = reach == parts.len();
        (!is_constant).then(|| Self { games, through: parts[reach - 1], fits_everywhere })
    }

    pub fn rules(&self) -> &[&'static WrongRule] {
        self.games[0].rules()
    }

    /// The rules of each rival explanation: a game with just as many wrong rules, which fits the
    /// answers just as well. A game whose rules read the same as ours is no rival.
    pub fn twins(&self) -> Vec<&[&'static WrongRule]> {
        let words =
            |rules: &[&WrongRule]| rules.iter().map(|rule| rule.text()).collect::<Vec<&str>>();
        let is_twin = |rules: &&[&WrongRule]| {
            rules.len() == self.rules().len() && words(rules) != words(self.rules())
        };
        self.games.iter().map(WrongGame::rules).filter(is_twin).collect()
    }

    /// The best game's wrong rules, but for any that a twin has right.
    pub fn accused(&self) -> Vec<&'static WrongRule> {
        let twins = self.twins();
        let is_in_all = |rule: &&WrongRule| {
            twins.iter().all(|twin| twin.iter().any(|other| other.name() == rule.name()))
        };
        self.rules().iter().copied().filter(is_in_all).collect()
    }

    pub fn mistake(&self) -> Option<&'static Mistake> {
        match self.rules() {
            [rule] if self.fits_everywhere => rule.mistake(),
            _ => None,
        }
    }

    /// A known mistake among its rules, where that is not the whole story.
    pub fn nearest(&self) -> Option<&'static Mistake> {
        let known = self.accused().into_iter().find_map(WrongRule::mistake);
        known.filter(|_| self.mistake().is_none())
    }

    pub(super) fn explains(&self, failure: &Failure) -> bool {
        let seen = Seen::Wrong(failure.outcome.reply.clone());
        Case::new(&failure.board, &seen).fits(&self.games[0])
    }

    fn covers(&self, sample: &Sample) -> bool {
        sample.part <= self.through && !sample.has_cycle
    }

    /// For each rule that too few boards could have refuted, the game without it.
    fn unproven(&self, evidence: &Evidence) -> Vec<WrongGame> {
        let game = &self.games[0];
        let is_unproven = |other: &WrongGame| {
            let covered = evidence.samples.iter().filter(|sample| self.covers(sample));
            covered
                .filter(|sample| differ(game, other, &sample.board))
                .nth(LEAST_PROOFS - 1)
                .is_none()
        };
        game.rules().iter().map(|rule| game.without(rule)).filter(is_unproven).collect()
    }

    /// Whether the rule, with no other beside it, gives a wrong answer on a board of the fit.
    fn matters_alone(&self, rule: &'static WrongRule, evidence: &Evidence) -> bool {
        let alone = &WrongGame::ways(&[rule])[0];
        let mut covered = evidence.samples.iter().filter(|sample| self.covers(sample));
        covered.any(|sample| !Case::new(&sample.board, &Seen::Right).fits(alone))
    }

    /// Games that are alike only in the first parts may well differ after them, so there they must
    /// at least agree on which rules are wrong, and each rule must make sense on those boards.
    pub(super) fn is_proven(&self, evidence: &Evidence) -> bool {
        let has_enough = if self.fits_everywhere {
            evidence.samples.iter().filter(|sample| self.covers(sample)).count() >= LEAST_BOARDS
        } else {
            // Until portals meet, many different slips in a search give the same answers.
            let is_of_search = self.rules().iter().any(|rule| rule.name() == "search");
            (self.through >= Part::ManyPortals || !is_of_search)
                && self.accused() == self.rules()
                && self.rules().iter().all(|rule| self.matters_alone(rule, evidence))
        };
        has_enough && self.unproven(evidence).is_empty()
    }
}

fn differ(game: &WrongGame, other: &WrongGame, board: &Board) -> bool {
    let rows = board.to_rows();
    game.answer(&rows) != other.answer(&rows)
}

/// New boards that part the first game from the others that fit, or that test one of its rules.
pub(super) fn distinguishing_boards(fit: &Fit, evidence: &Evidence, pool: &mut Pool) -> Vec<Board> {
    let rivals = fit.games[1..].iter().cloned().map(|rival| (rival, 1));
    let unproven = fit.unproven(evidence).into_iter().map(|other| (other, LEAST_PROOFS));
    let mut boards: Vec<Board> = Vec::new();
    for (other, count) in unproven.chain(rivals) {
        let is_telling = |board: &Board| differ(&fit.games[0], &other, board);
        if boards.iter().filter(|board| is_telling(board)).count() < count {
            let is_new = |board: &Board| evidence.of(board).is_none() && !boards.contains(board);
            let found = pool.find(fit.through, count, |board| is_telling(board) && is_new(board));
            boards.extend(found);
        }
    }
    boards
}
