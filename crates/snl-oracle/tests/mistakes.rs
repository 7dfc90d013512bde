//! Each known mistake gives the wrong answer that its description implies.

use snl_oracle::{Mistake, min_moves};

fn rows(side: usize, portals: &[(usize, i32)]) -> Vec<Vec<i32>> {
    let mut cells = vec![-1; side * side];
    portals.iter().for_each(|&(from, to)| cells[from - 1] = to);
    cells.chunks_mut(side).skip(1).step_by(2).for_each(<[i32]>::reverse);
    cells.chunks(side).rev().map(<[i32]>::to_vec).collect()
}

#[test]
fn each_mistake_errs_as_described() {
    let leak = &[(2, 1), (3, 2), (4, 1), (5, 1), (6, 1), (7, 1)][..];
    let wall = &[(2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (7, 1)][..];
    let crawl = &[(2, 1), (3, 2), (4, 1), (5, 1), (6, 1), (7, 1), (8, 3)][..];
    let late_ladder = &[(2, 4), (4, 9)][..];
    let cycle = &[(2, 3), (3, 13), (13, 5), (17, 14), (20, 1), (23, 13)][..];
    let cases = [
        ("chains", 3, &[(7, 8), (8, 9)][..], 2, 1),
        ("rides-at-start", 3, leak, 3, -1),
        ("one-visited-set", 3, late_ladder, 1, 2),
        ("landing-blocks-end", 3, crawl, 3, -1),
        ("end-blocks-landing", 3, late_ladder, 1, 2),
        ("optional-portals", 3, wall, -1, 2),
        ("ignores-snakes", 3, leak, 3, 2),
        ("avoids-snakes", 3, leak, 3, -1),
        ("no-zigzag", 4, &[(8, 16)], 2, 1),
        ("zigzag-from-top", 3, &[(7, 9)], 1, 2),
        ("top-left-goal", 3, &[(7, 9)], 1, -1),
        ("five-sided-die", 3, &[(7, 9)], 1, 2),
        ("zero-based-end", 3, &[(7, 8)], 2, 1),
        ("depth-cap", 7, &[], 8, -1),
        ("greedy", 4, &[(5, 9), (9, 16)], 2, 3),
        ("memoised-dfs", 5, cycle, 3, 5),
        ("zero-when-impossible", 3, wall, -1, 0),
        ("depth-first", 4, &[(2, 15)], 2, 3),
        ("forward-pass", 7, &[(2, 28), (30, 20), (22, 49)], 3, 4),
        ("ride-costs-a-move", 3, &[(2, 9)], 1, 2),
        ("live-queue-length", 2, &[], 1, 2),
        ("counts-squares", 2, &[], 1, 3),
        ("overwrites-counts", 3, &[(6, 9), (8, 9)], 1, 2),
        ("skips-visited-rides", 3, wall, -1, 2),
    ];
    assert!(Mistake::all().iter().map(Mistake::name).eq(cases.map(|case| case.0)));
    for (name, side, portals, right, wrong) in cases {
        let rows = rows(side, portals);
        assert_eq!(min_moves(&rows).unwrap().map_or(-1, |moves| moves as i32), right, "{name}");
        assert_eq!(Mistake::named(name).unwrap().answer(&rows), Ok(wrong), "{name}");
    }
}

#[test]
fn the_order_of_rolls_changes_some_answers() {
    let answers =
        Mistake::named("end-blocks-landing").unwrap().answers(&rows(3, &[(2, 4), (4, 9)]));
    assert_eq!(answers, Ok(vec![2, 1, 2, 1]));
}

#[test]
fn a_chain_stops_on_the_square_that_repeats() {
    let chains = Mistake::named("chains").unwrap();
    assert_eq!(chains.answer(&rows(5, &[(2, 19), (19, 8), (8, 19)])), Ok(2));
    assert_eq!(chains.answer(&rows(5, &[(2, 8), (8, 19), (19, 8)])), Ok(4));
}

#[test]
fn every_mistake_ends_on_a_large_board_that_is_one_long_cycle() {
    let cycle: Vec<_> = (2..90_000).map(|from| (from, (from as i32 - 1) % 89_998 + 2)).collect();
    let rows = rows(300, &cycle);
    // Every inner square is a ladder of one step, so a move gains 7. The last is a snake to 2, which
    // is where the final move of 7 would land.
    let right = 89_999 / 7 + 1;
    for (name, expected) in [
        ("chains", 15_000),
        ("one-visited-set", 15_000),
        ("optional-portals", right),
        ("five-sided-die", 15_000),
        ("depth-cap", -1),
        ("forward-pass", right),
        ("ride-costs-a-move", -1),
    ] {
        assert_eq!(Mistake::named(name).unwrap().answer(&rows), Ok(expected), "{name}");
    }
    for mistake in Mistake::all() {
        assert_eq!(mistake.answers(&rows).unwrap()[0], mistake.answer(&rows).unwrap());
        assert!(mistake.answer(&[[0]]).is_err());
    }
}

#[test]
fn any_two_wrong_rules_give_an_answer() {
    let rules = snl_oracle::WrongRule::all();
    let boards =
        [vec![vec![-1, 4], vec![-1, 1]], vec![vec![9, 1, -1], vec![6, 4, 5], vec![-1, 1, 9]]];
    for (first, second) in
        rules.iter().flat_map(|first| rules.iter().map(move |rule| (first, rule)))
    {
        for game in snl_oracle::WrongGame::ways(&[first, second]) {
            assert_eq!(game.rules().len(), if first.name() == second.name() { 1 } else { 2 });
            assert!(boards.iter().all(|rows| game.answer(rows).unwrap() >= -1), "{game:?}");
        }
    }
}
