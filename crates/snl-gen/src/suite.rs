//! Each judge's fixed test set.

use snl_core::Board;

use crate::dice::Dice;
use crate::families::traps;
use crate::{Family, Generator, Judge};

type Portals = &'static [(u32, u32)];

/// Small boards that each make one point: a name, the side and the portals.
const BUILT: &[(&str, usize, Portals)] = &[
    ("empty-2", 2, &[]),
    ("ladder-2", 2, &[(2, 3)]),
    ("snakes-2", 2, &[(2, 1), (3, 1)]),
    ("self-loop-2", 2, &[(2, 2)]),
    ("cycle-2", 2, &[(2, 3), (3, 2)]),
    ("empty-3", 3, &[]),
    ("ladder-to-the-goal", 3, &[(2, 9)]),
    ("roll-a-six", 3, &[(7, 9)]),
    ("chained-ladders", 3, &[(7, 8), (8, 9)]),
    ("land-on-a-ladders-end", 3, &[(2, 4), (4, 9), (5, 4)]),
    ("wall-of-five", 3, &[(3, 1), (4, 1), (5, 1), (6, 1), (7, 1)]),
    ("snake-onto-a-snake", 3, &[(3, 1), (4, 1), (5, 1), (6, 5), (7, 1)]),
    ("wall-of-six", 3, &[(2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (7, 1)]),
    ("longest-3", 3, &[(2, 1), (3, 2), (4, 1), (5, 1), (6, 1), (7, 1), (8, 3)]),
    ("self-loops-3", 3, &[(2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8)]),
    ("cycle-3", 3, &[(2, 5), (5, 7), (7, 2)]),
    ("zigzag", 4, &[(13, 16)]),
    ("nearer-ladder-wins", 4, &[(5, 9), (9, 16)]),
    ("slow-start", 4, &[(3, 1), (4, 1), (5, 1), (6, 1), (7, 1), (8, 3)]),
    ("ladder-over-a-wall", 4, &[(2, 12), (5, 1), (6, 1), (7, 1), (8, 1), (9, 1), (10, 1)]),
    (
        "period-2",
        4,
        &[
            (2, 8),
            (3, 8),
            (4, 8),
            (5, 8),
            (6, 8),
            (7, 8),
            (9, 1),
            (10, 1),
            (11, 1),
            (12, 1),
            (13, 1),
            (14, 1),
        ],
    ),
    ("snake-to-open-ground", 5, &[(2, 3), (3, 13), (13, 5), (17, 14), (20, 1), (23, 13)]),
    ("snake-as-a-shortcut", 7, &[(2, 28), (30, 20), (22, 49)]),
    ("ladder-into-a-trap", 7, &[(2, 40), (41, 9), (42, 9), (43, 9), (44, 9), (45, 9), (46, 9)]),
    ("empty-5", 5, &[]),
    ("empty-7", 7, &[]),
    ("empty-10", 10, &[]),
    ("ladder-in-the-second-row", 5, &[(7, 25)]),
    ("ladder-in-the-top-row", 5, &[(21, 24)]),
    ("ladder-just-far-enough", 5, &[(2, 19)]),
    ("ladder-one-square-short", 5, &[(2, 18)]),
    ("snake-on-a-six", 5, &[(7, 1)]),
    ("ladder-at-a-row-end", 6, &[(7, 36)]),
    ("wall-before-the-goal", 5, &[(19, 3), (20, 3), (21, 4), (22, 5), (23, 6), (24, 7)]),
    ("empty-19", 19, &[]),
    ("empty-20", 20, &[]),
];

const SPARSE: Family = Family::Uniform { density: Some(0.1) };
const FULL: Family = Family::Uniform { density: Some(1.0) };
const CLASSIC: Family = Family::Classic { snakes: None, ladders: None };

/// Larger boards, for mistakes that nobody has listed: a name, the family, the side and the seed.
/// Seeds other than 1 are the first whose board catches `memoised-dfs`, which few boards do.
const DRAWN: &[(&str, Family, usize, u64)] = &[
    ("hops-5", Family::Hops, 5, 1),
    ("long-5", Family::Long, 5, 1),
    ("chains-6", Family::Chains, 6, 1),
    ("impossible-6", Family::Impossible, 6, 1),
    ("full-7", FULL, 7, 1),
    ("needs-snake-8", Family::NeedsSnake, 8, 1),
    ("classic-10", CLASSIC, 10, 116),
    ("chains-12", Family::Chains, 12, 55),
    ("needs-snake-15", Family::NeedsSnake, 15, 11),
    ("sparse-19", SPARSE, 19, 10),
    ("longest-19", Family::Moves(355), 19, 1),
    ("classic-20", CLASSIC, 20, 29),
    ("needs-snake-20", Family::NeedsSnake, 20, 1),
    ("full-20", FULL, 20, 1),
    ("impossible-20", Family::Impossible, 20, 1),
    ("long-20", Family::Long, 20, 1),
    ("winding-6", Family::Winding, 6, 1),
    ("periodic-8", Family::Periodic, 8, 1),
    ("periodic-20", Family::Periodic, 20, 1),
    ("winding-20", Family::Winding, 20, 1),
];

/// Boards of side 10 for the judges that list portals. Each takes those that keep its promises.
const LISTED: &[(&str, Portals)] = &[
    ("one-of-each", &[(2, 50), (60, 40)]),
    ("nothing-helps", &[(2, 3), (99, 98)]),
    ("roll-a-six", &[(7, 94), (50, 40)]),
    ("ladder-to-the-goal", &[(5, 100), (50, 40)]),
    ("one-square-short", &[(7, 93), (50, 40)]),
    ("ladder-to-99", &[(2, 99), (50, 40)]),
    ("ladder-in-the-way", &[(7, 20), (13, 99), (50, 40)]),
    ("snake-in-the-way", &[(7, 2), (13, 99)]),
    ("snake-to-the-start", &[(7, 1), (13, 99)]),
    ("nearer-ladder-wins", &[(3, 30), (9, 98), (50, 40)]),
    ("snake-as-a-shortcut", &[(2, 50), (52, 30), (33, 99)]),
    ("two-snakes-as-shortcuts", &[(2, 60), (61, 40), (41, 70), (71, 25), (26, 99)]),
    ("forced-ladders", &[(2, 21), (3, 22), (4, 23), (5, 24), (6, 25), (7, 26), (8, 99), (50, 40)]),
    ("bait-in-a-gap", &[(2, 21), (3, 22), (4, 23), (5, 24), (6, 25), (7, 26), (11, 99), (50, 40)]),
    ("short-snakes", &[(19, 17), (68, 66), (72, 76)]),
    ("two-ladders-and-a-short-snake", &[(7, 29), (10, 37), (65, 61), (73, 76)]),
    ("ladders-onto-walked-squares", &[(12, 19), (13, 20), (18, 28), (79, 78)]),
    ("snakes-that-multiply", SNAKES_THAT_MULTIPLY),
    ("wall-of-five", &[(2, 3), (14, 4), (15, 5), (16, 6), (17, 7), (18, 8)]),
    ("ladder-over-a-wall", &[(9, 21), (14, 2), (15, 3), (16, 4), (17, 5), (18, 6), (19, 7)]),
    ("wall-of-six", &[(2, 30), (94, 4), (95, 5), (96, 6), (97, 7), (98, 8), (99, 9)]),
    ("wall-at-the-start", &[(14, 99), (8, 2), (9, 3), (10, 4), (11, 5), (12, 6), (13, 7)]),
    ("ladder-up-to-a-wall", &[(3, 49), (50, 9), (51, 8), (52, 7), (53, 6), (54, 5), (55, 4)]),
    ("ladder-behind-a-wall", &[(30, 99), (14, 2), (15, 3), (16, 4), (17, 5), (18, 6), (19, 7)]),
];

/// Three rows of five snakes, each of which leads to just before its row. A search that queues a
/// ride's end without asking whether it was seen queues over ten billion squares.
#[rustfmt::skip]
const SNAKES_THAT_MULTIPLY: Portals = &[
    (8, 7), (9, 6), (10, 5), (11, 4), (12, 3),
    (21, 20), (22, 19), (23, 18), (24, 17), (25, 16),
    (34, 33), (35, 32), (36, 31), (37, 30), (38, 29),
    (98, 99),
];

/// Boards of those judges' mix: a name and the seed. An open cycle catches `memoised-dfs`.
const LISTED_DRAWN: &[(&str, u64)] = &[
    ("drawn", 1),
    ("drawn-again", 2),
    ("open-cycle", 34),
    ("open-cycle-again", 548),
    ("longer-than-empty", 131),
    ("two-moves", 418),
    ("crowded", 1654),
    ("crowded-again", 10257),
];

/// A name, the side and the seed. Between them, the wide ones overrun a ring of up to 200 squares
/// whichever way the rolls are tried.
const WIDE: &[(&str, u32, u64)] = &[("wide-17", 17, 1), ("wide-20", 20, 4)];
const BAITED: &[(&str, u32, u64)] = &[("baited-10", 10, 1)];

/// For GeeksforGeeks, on other sides than 10.
const UNSHARED: &[(&str, usize, Portals)] = &[
    ("ladder-at-the-top-left", 3, &[(7, 8), (4, 2)]),
    ("snake-at-the-top-left", 5, &[(2, 19), (21, 3)]),
    ("wall-of-six-4", 4, &[(8, 2), (9, 3), (10, 4), (11, 5), (12, 6), (13, 7), (14, 15)]),
    ("snake-as-a-shortcut-13", 13, &[(2, 90), (92, 40), (43, 168)]),
    ("wall-of-six-14", 14, &[(2, 90), (150, 3), (151, 4), (152, 5), (153, 6), (154, 7), (155, 8)]),
    ("nothing-helps-20", 20, &[(2, 3), (399, 398)]),
    ("both-outer-ends-2", 2, &[(2, 4), (3, 1)]),
    ("snake-to-the-start-5", 5, &[(7, 1), (23, 24)]),
    ("ladder-to-the-goal-13", 13, &[(9, 169), (50, 1)]),
    ("nothing-helps-32", 32, &[(2, 3), (1023, 1022)]),
    ("snake-as-a-shortcut-50", 50, &[(2, 2000), (2002, 1100), (1103, 2500)]),
    ("far-portals-100", 100, &[(7, 1), (4000, 9000), (9500, 5000), (9990, 10000)]),
];

/// Boards of GeeksforGeeks' mix: a name, the side and the seed.
const UNSHARED_DRAWN: &[(&str, usize, u64)] = &[
    ("drawn-3", 3, 1),
    ("drawn-4", 4, 1),
    ("drawn-5", 5, 1),
    ("drawn-7", 7, 1),
    ("drawn-9", 9, 1),
    ("drawn-11", 11, 1),
    ("drawn-12", 12, 1),
    ("drawn-16", 16, 1),
    ("drawn-19", 19, 1),
    ("drawn-20", 20, 1),
];

/// For a judge that takes any valid board of side 2 to 20.
pub(crate) fn any_side() -> Vec<(&'static str, Board)> {
    let built = BUILT.iter().map(|&(name, side, portals)| (name, board(side, portals.to_vec())));
    let drawn = DRAWN.iter().map(|&(name, family, side, seed)| {
        (name, Generator::new(family, side..=side, seed).expect("the side fits").board(0))
    });
    let longest = board(20, (2..400u32).map(|from| (from, from.saturating_sub(5).max(1))));
    let mut cases: Vec<(&str, Board)> =
        built.chain(drawn).chain([("longest-20", longest)]).collect();
    cases.extend(traps(WIDE, traps::wide).chain(traps(BAITED, traps::baited)));
    cases.sort_by_key(|(_, board)| board.side());
    cases
}

pub(crate) fn listed(judge: Judge) -> Vec<(&'static str, Board)> {
    let built = LISTED.iter().map(|&(name, portals)| (name, board(10, portals.to_vec())));
    let drawn = LISTED_DRAWN.iter().map(|&(name, seed)| {
        // Baekjoon's boards keep HackerRank's promises too.
        let mix = Generator::for_judge(Judge::Baekjoon, Family::Mixed, seed);
        (name, mix.expect("every judge has a mix").board(0))
    });
    let baited = traps(BAITED, traps::baited);
    built.chain(drawn).chain(baited).filter(|(_, board)| judge.allows(board)).collect()
}

/// For GeeksforGeeks: the boards of side 10 that it allows, and some of other sides.
pub(crate) fn unshared() -> Vec<(&'static str, Board)> {
    let judge = Judge::GeeksforGeeks;
    let mut cases = listed(judge);
    cases.extend(UNSHARED_DRAWN.iter().map(|&(name, side, seed)| {
        let mix = Generator::for_judge_on_sides(judge, Family::Mixed, side..=side, seed);
        (name, mix.expect("the judge has this side").board(0))
    }));
    cases.extend(
        UNSHARED.iter().map(|&(name, side, portals)| (name, board(side, portals.to_vec()))),
    );
    cases.sort_by_key(|(_, board)| board.side());
    cases
}

fn traps(
    table: &[(&'static str, u32, u64)],
    draw: fn(&mut Dice, u32) -> Board,
) -> impl Iterator<Item = (&'static str, Board)> {
    table.iter().map(move |&(name, side, seed)| (name, draw(&mut Dice::new(seed, 0), side)))
}

fn board(side: usize, portals: impl IntoIterator<Item = (u32, u32)>) -> Board {
    Board::from_portals(side, portals).expect("the portals are on the board")
}
