//! Diagnoses of scripted solutions, on a virtual clock.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use snl_core::Board;
use snl_gen::Judge;
use snl_oracle::{Mistake, WrongGame, WrongRule};

use super::*;
use crate::attempt::Attempt;
use crate::solution::{Outcome, Processes, Profile, Reply, Run, Subject};

const TIMEOUT: Duration = Duration::from_secs(2);
const QUICK: Duration = Duration::from_millis(1);
const START_UP: Duration = Duration::from_millis(30);

/// From a board and how many its process has had before, the answer and the time that it takes.
struct Scripted<F> {
    script: F,
    now: Duration,
    history: Vec<Board>,
    has_ended: bool,
}

impl<F: Fn(&Board, usize) -> (i64, Duration)> Scripted<F> {
    fn answer(&mut self, board: &Board, earlier: usize, limit: Duration) -> Outcome {
        let (answer, time) = (self.script)(board, earlier);
        self.now += time.min(limit) + if earlier == 0 { START_UP } else { Duration::ZERO };
        Outcome::new(
            if time > limit { Reply::Timeout } else { Reply::Answer(answer) },
            time.min(limit),
        )
    }
}

impl<F: Fn(&Board, usize) -> (i64, Duration)> Subject for Scripted<F> {
    fn now(&self) -> Duration {
        self.now
    }
    fn profile(&self) -> Profile {
        Profile { timeout: TIMEOUT, is_function: true, batch: 1, boards_per_input: 1 }
    }
    fn earlier(&self) -> &[Board] {
        &self.history[..self.history.len() - 1]
    }
    fn restart(&mut self) {
        self.has_ended = true;
    }
    fn run_sanitized(&mut self, _: &[Board], _: Duration) -> Attempt<Option<Outcome>> {
        Ok(None)
    }

    fn run(&mut self, boards: &[Board], run: Run) -> Attempt<Vec<Outcome>> {
        let answer = |(index, board): (usize, &Board)| match run.processes {
            Processes::OneEach => self.answer(board, 0, run.limit),
            Processes::OneForAll => self.answer(board, index, run.limit),
            Processes::Ongoing => {
                if self.has_ended {
                    self.history.clear();
                }
                let outcome = self.answer(board, self.history.len(), run.limit);
                self.history.push(board.clone());
                self.has_ended = outcome.reply == Reply::Timeout;
                outcome
            }
        };
        Ok(boards.iter().enumerate().map(answer).collect())
    }
}

fn scripted<F: Fn(&Board, usize) -> (i64, Duration)>(script: F) -> Scripted<F> {
    Scripted { script, now: Duration::ZERO, history: Vec::new(), has_ended: false }
}

/// Also gives the time that it took.
fn diagnose(
    judge: Judge,
    script: impl Fn(&Board, usize) -> (i64, Duration),
) -> Option<(Diagnosis, Duration)> {
    let mut subject = scripted(script);
    match stress(&mut Exam::new(&mut subject, judge, &|_, _| Ok(())), 1, 300, &|_| {}).ok().unwrap()
    {
        Verdict::Fail(diagnosis) => Some((*diagnosis, subject.now)),
        _ => None,
    }
}

fn playing(judge: Judge, game: &WrongGame) -> Option<Diagnosis> {
    let script = |board: &Board, _| (game.answer(&board.to_rows()).unwrap().into(), QUICK);
    diagnose(judge, script).map(|(diagnosis, _)| diagnosis)
}

#[test]
fn a_solution_that_slows_down_is_shown_with_the_boards_that_it_takes() {
    let time = |earlier: usize| Duration::from_millis(100) * earlier as u32;
    let script = |board: &Board, earlier| (right_answer(board), time(earlier));
    let (diagnosis, _) = diagnose(Judge::LeetCode, script).unwrap();
    assert!(matches!(diagnosis.steadiness, Steadiness::KeepsState { .. }));
    assert!(time(diagnosis.failure.earlier.len()) > TIMEOUT);
}

#[test]
fn a_timeout_that_is_shown_has_outlasted_the_full_limit_and_the_report_comes_in_five() {
    fn hang_if(hangs: bool) -> Duration {
        if hangs { Duration::MAX } else { QUICK }
    }
    type Time = fn(&Board) -> Duration;
    let cases: [(Time, Part); 5] = [
        (|_| Duration::MAX, Part::Empty),
        (|board| hang_if(board.portals().any(|(from, to)| to < from)), Part::OnePortal),
        (|board| hang_if(board.min_moves().is_none()), Part::Impossible),
        (|board| hang_if(board.side() > 11), Part::Large),
        (
            |board| Duration::from_micros(4u64.pow(board.min_moves().unwrap_or(9).min(20))),
            Part::Empty,
        ),
    ];
    for (time, part) in cases {
        let script = |board: &Board, _| (right_answer(board), time(board));
        let (diagnosis, taken) = diagnose(Judge::LeetCode, script).unwrap();
        assert!(time(&diagnosis.failure.board) > TIMEOUT);
        assert_eq!(Part::of(&diagnosis.failure.board), part);
        assert!(taken < 5 * TIMEOUT, "{part:?}: {taken:?}");
        for tally in diagnosis.parts.iter().filter(|tally| tally.part < part) {
            assert!(tally.total > 0 && tally.passed == tally.total, "{tally:?}");
        }
    }
}

#[test]
fn a_hang_gets_the_clue_that_its_boards_share() {
    type Hangs = fn(&Board) -> bool;
    let cases: [(Hangs, Feature); 2] = [
        (|board| board.min_moves().is_none(), Feature::Impossible),
        (|board| board.side() >= 12, Feature::SideFrom(12)),
    ];
    for (hangs, shared) in cases {
        let script = |board: &Board, _| {
            (right_answer(board), if hangs(board) { Duration::MAX } else { QUICK })
        };
        let (diagnosis, _) = diagnose(Judge::LeetCode, script).unwrap();
        assert!(matches!(diagnosis.clues[0], Clue::Only { feature, .. } if feature == shared));
    }
}

#[test]
fn a_board_that_takes_about_the_limit_is_not_called_flaky() {
    let script = |board: &Board, earlier: usize| {
        let slow = TIMEOUT.mul_f64(if earlier == 0 { 0.98 } else { 1.02 });
        (right_answer(board), if board.side() >= 10 { slow } else { QUICK })
    };
    let (diagnosis, taken) = diagnose(Judge::LeetCode, script).unwrap();
    assert!(matches!(diagnosis.steadiness, Steadiness::NearLimit(_)) && taken < 5 * TIMEOUT);
}

#[test]
fn a_part_whose_boards_were_only_stopped_is_said_neither_to_work_nor_to_fail() {
    let script = |board: &Board, _| {
        (right_answer(board), if board.min_moves().is_none() { Duration::MAX } else { QUICK })
    };
    let (diagnosis, _) = diagnose(Judge::LeetCode, script).unwrap();
    assert_eq!(diagnosis.parts.last(), Some(&Tally { part: Part::Large, passed: 0, total: 0 }));
}

#[test]
fn a_hang_beside_wrong_answers_is_counted_and_spoils_no_clue() {
    let script = |board: &Board, _| {
        let is_wrong = board.side().is_multiple_of(2) && board.portals().count() > 0;
        let time = if board.min_moves().is_none() { Duration::MAX } else { QUICK };
        (right_answer(board) + i64::from(is_wrong), time)
    };
    let (diagnosis, _) = diagnose(Judge::LeetCode, script).unwrap();
    assert!(matches!(diagnosis.unfinished.unwrap().parts[0], (Part::Impossible, 1..)));
    assert!(matches!(diagnosis.clues[0], Clue::Only { feature: Feature::EvenSide, .. }));
    assert_eq!(diagnosis.stopped_after, None);
}

#[test]
fn a_board_that_was_stopped_early_is_neither_a_hang_nor_a_wrong_answer() {
    let script = |board: &Board, _| {
        let right = right_answer(board);
        let time = if boards::has_cycle(board) { TIMEOUT / 4 } else { QUICK };
        (if right >= 100 { -1 } else { right }, time)
    };
    let (diagnosis, _) = diagnose(Judge::LeetCode, script).unwrap();
    assert_eq!(diagnosis.unfinished, None);
    assert!(matches!(diagnosis.clues[0], Clue::Only { feature: Feature::AnswerFrom(100), .. }));
}

#[test]
fn landings_are_the_first_clue_for_leetcode_alone() {
    let script = |board: &Board, _| {
        let is_wrong = board.portals().any(|(from, _)| from.is_multiple_of(3));
        (right_answer(board) + i64::from(is_wrong), QUICK)
    };
    for judge in [Judge::LeetCode, Judge::GeeksforGeeks, Judge::HackerRank] {
        let (diagnosis, _) = diagnose(judge, script).unwrap();
        let has_landings = matches!(diagnosis.clues.first(), Some(Clue::Landings(_)));
        assert_eq!(has_landings, judge == Judge::LeetCode);
    }
}

#[test]
fn a_likeness_names_no_rule_that_its_boards_cannot_show() {
    let named = |text: &str| WrongRule::all().iter().find(|rule| rule.text().contains(text));
    let rules = ["its count of moves when", "sweeps the squares"].map(|text| named(text).unwrap());
    let game = &WrongGame::ways(&rules)[0];
    let script = |board: &Board, _| match board.min_moves() {
        Some(_) => (game.answer(&board.to_rows()).unwrap().into(), QUICK),
        None => (-1, QUICK),
    };
    let mut subject = scripted(script);
    let exam = &mut Exam::new(&mut subject, Judge::LeetCode, &|_, _| Ok(()));
    let Ok(Verdict::Fail(diagnosis)) = stress(exam, 1, 300, &|_| {}) else { panic!() };
    // The best game has the rule on impossible boards, but fits only as far as the part before them.
    let best = Fit::best(&exam.evidence, &exam.parts, 2).unwrap();
    assert_eq!((best.rules(), best.through), (&rules[..], Part::Chains));
    assert!(diagnosis.fit.is_none());
}

#[test]
fn the_simplest_boards_alone_liken_no_search_to_another() {
    let stack = Mistake::named("depth-first").unwrap();
    let script = |board: &Board, _| {
        let is_simple = Part::of(board) <= Part::OnePortal;
        (if is_simple { stack.answer(&board.to_rows()).unwrap().into() } else { -1 }, QUICK)
    };
    assert!(diagnose(Judge::LeetCode, script).unwrap().0.fit.is_none());
}

#[test]
fn a_slow_test_never_costs_a_part_that_it_would_pass() {
    let script = |board: &Board, _| match Part::of(board) {
        Part::Empty | Part::OnePortal => (0, Duration::MAX),
        Part::Large => (right_answer(board), TIMEOUT / 2),
        _ => (right_answer(board), QUICK),
    };
    let tests: Vec<Board> = Judge::LeetCode.suite().into_iter().map(|(_, board)| board).collect();
    let mut subject = scripted(script);
    let exam = &mut Exam::new(&mut subject, Judge::LeetCode, &|_, _| Ok(()));
    let (mark, _) = marks::mark(exam, &tests, true).ok().unwrap();
    let whole: Vec<bool> = mark.parts.iter().map(|tally| tally.passed == tally.total).collect();
    assert_eq!(whole, [false, false, true, true, true, true]);
}

#[test]
#[ignore = "slow"]
fn every_wrong_rule_is_named_and_so_is_its_mistake() {
    for (index, rule) in WrongRule::all().iter().enumerate() {
        let diagnosis = playing(Judge::LeetCode, &WrongGame::ways(&[rule])[index % 4]).unwrap();
        if rule.text().starts_with("never wins") {
            assert!(matches!(diagnosis.clues[..], [Clue::Constant { answer: -1, .. }]));
            continue;
        }
        let fit = diagnosis.fit.unwrap_or_else(|| panic!("{}", rule.text()));
        assert_eq!(
            (fit.accused()[0].text(), fit.rules().len(), fit.fits_everywhere),
            (rule.text(), 1, true)
        );
        assert_eq!(fit.mistake().map(Mistake::name), rule.mistake().map(Mistake::name));
    }
}

#[test]
#[ignore = "slow"]
fn a_known_mistake_is_found_in_a_solution_that_never_marks_square_1() {
    let searches =
        WrongRule::all().iter().filter(|rule| ["search", "portals"].contains(&rule.name()));
    for (index, rule) in searches.filter(|rule| rule.mistake().is_some()).enumerate() {
        let game = WrongGame::ways(&[rule])[index % 4].with_start_unmarked();
        let found = playing(Judge::LeetCode, &game).unwrap().fit.and_then(|fit| fit.mistake());
        assert_eq!(found.map(Mistake::name), rule.mistake().map(Mistake::name));
    }
}

#[test]
fn a_fit_that_ends_at_some_part_says_so() {
    let short_die = Mistake::named("five-sided-die").unwrap();
    let script = |board: &Board, _| {
        let answer = short_die.answer(&board.to_rows()).unwrap();
        (if board.side() > 10 { 7 } else { answer.into() }, QUICK)
    };
    let fit = diagnose(Judge::LeetCode, script).unwrap().0.fit.unwrap();
    assert_eq!(
        (fit.rules()[0].name(), fit.through, fit.mistake().is_none()),
        ("die", Part::Impossible, true)
    );
}

#[test]
fn one_value_for_every_board_is_put_down_to_no_rule() {
    let never_counts = |board: &Board| right_answer(board).min(0);
    let wall = Board::from_portals(3, (2..8).map(|from| (from, 1))).unwrap();
    let answers: [fn(&Board) -> i64; 5] = [|_| -1, |_| 0, |_| 1, |_| i32::MAX.into(), never_counts];
    for answer in answers {
        let (diagnosis, _) = diagnose(Judge::LeetCode, |board, _| (answer(board), QUICK)).unwrap();
        assert!(diagnosis.fit.is_none() && !diagnosis.empty_answers.is_empty());
        let is_constant = matches!(diagnosis.clues[..], [Clue::Constant { .. }]);
        assert_eq!(is_constant, answer(&diagnosis.failure.board) == answer(&wall));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(909), failure_persistence: None, max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    #[ignore = "slow"]
    fn no_rule_is_accused_that_the_solution_has_right(
        picks in [0..WrongRule::all().len(), 0..WrongRule::all().len()],
        way in 0..4usize,
        judge in prop::sample::select(vec![Judge::LeetCode, Judge::LeetCode, Judge::HackerRank, Judge::GeeksforGeeks]),
    ) {
        let game = &WrongGame::ways(&picks.map(|pick| &WrongRule::all()[pick]))[way];
        let diagnosis = playing(judge, game);
        let is_constant = diagnosis.iter().any(|found| matches!(found.clues[..], [Clue::Constant { .. }]));
        let fit = diagnosis.and_then(|diagnosis| diagnosis.fit);
        prop_assert!(fit.is_some() || is_constant || judge != Judge::LeetCode, "{game:?}");
        for accused in fit.iter().flat_map(Fit::accused) {
            let is_true = game.rules().iter().any(|rule| rule.name() == accused.name());
            prop_assert!(is_true, "{accused:?} for {game:?}");
        }
    }
}
