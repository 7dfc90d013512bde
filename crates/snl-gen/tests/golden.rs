//! Users store seeds, so a family's boards never change. If this fails, fix the code.

use snl_core::Board;
use snl_gen::{Family, Generator, Judge};

/// The family, a hash of a thousand of its boards, and the first portals of a small one.
const GOLDEN: &[(Family, u64, Portals)] = &[
    (Family::Uniform { density: None }, 0x146f7f2f4aa0794f, &[(9, 12)]),
    (
        Family::Classic { snakes: None, ladders: None },
        0x684ab520dc1a54ac,
        &[(2, 15), (5, 6), (7, 9), (10, 3)],
    ),
    (Family::Hops, 0xbcfab6393f1143d7, &[(9, 12)]),
    (Family::Chains, 0xad5842e82b34856f, &[(3, 13), (6, 12), (11, 13), (13, 14)]),
    (Family::NeedsSnake, 0x43e4a60ea611f664, &[(4, 3), (5, 3), (6, 1), (7, 6)]),
    (Family::Impossible, 0x333afce8899b7177, &[(4, 3), (5, 1), (6, 3), (7, 3)]),
    (Family::Long, 0x0533d0e171009607, &[(3, 2), (4, 1), (5, 1), (6, 1)]),
    (Family::Mixed, 0x2abe5d2f9065c420, &[(2, 4), (3, 13), (4, 5), (5, 13)]),
    (
        Family::Uniform { density: Some(0.3) },
        0xfaf40899914e5ee2,
        &[(3, 13), (8, 5), (10, 8), (12, 14)],
    ),
    (
        Family::Classic { snakes: Some(3), ladders: Some(5) },
        0xd72ee526e9eb2696,
        &[(3, 15), (5, 6), (7, 9), (8, 2)],
    ),
    (
        Family::Classic { snakes: Some(6), ladders: None },
        0x89b5bec28615d238,
        &[(6, 5), (8, 3), (9, 12), (11, 10)],
    ),
    (
        Family::Classic { snakes: None, ladders: Some(6) },
        0x522deed93eff2c0b,
        &[(2, 15), (3, 8), (4, 14), (5, 6)],
    ),
    (Family::Moves(9), 0xd69f0bbf014e621a, &[(4, 3), (5, 3), (6, 3), (7, 3)]),
    (Family::Periodic, 0x80905929de1ab1cd, &[(2, 7), (3, 7), (4, 7), (5, 7)]),
    (Family::Winding, 0x42568ce8d0680122, &[(2, 18), (3, 18), (4, 18), (5, 18)]),
];

type Portals = &'static [(u32, u32)];

const START: u64 = 0xcbf2_9ce4_8422_2325;

fn add(hash: u64, board: Board) -> u64 {
    let cells = board.to_rows().concat().into_iter();
    cells.fold(hash, |hash, cell| (hash ^ u64::from(cell as u32)).wrapping_mul(0x100_0000_01b3))
}

fn hash(family: Family) -> u64 {
    let mut hash = START;
    for (sides, seed, count) in [(2..=20, 1, 1000), (21..=300, u64::MAX, 10)] {
        let generator = Generator::new(family, sides, seed).unwrap();
        hash = (0..count).chain([u64::MAX]).map(|index| generator.board(index)).fold(hash, add);
    }
    hash
}

#[test]
fn every_family_gives_the_boards_that_it_always_has() {
    assert!(Family::NAMED.iter().all(|named| GOLDEN.iter().any(|(family, ..)| family == named)));
    for &(family, expected, portals) in GOLDEN {
        let side = if family == Family::Winding || family == Family::Periodic { 5 } else { 4 };
        let board = Generator::new(family, side..=side, 1).unwrap().board(0);
        assert_eq!(board.portals().take(4).collect::<Vec<_>>(), portals, "{family:?}");
        assert_eq!(hash(family), expected, "{family:?}");
    }
}

#[test]
fn chosen_answers_and_other_judges_give_the_boards_that_they_always_have() {
    for (generator, expected) in [
        (Generator::new(Family::classic_moves(7, None, None), 7..=12, 1), 0x5186a396c7e84d84),
        (Generator::for_judge(Judge::Baekjoon, Family::Mixed, 1), 0xd321f11e8a4c6676),
        (Generator::for_judge(Judge::HackerRank, Family::Mixed, 1), 0xbb9f7cdbe7eae410),
        (Generator::for_judge(Judge::HackerRank, Family::Impossible, 1), 0xec661500e3ebaae9),
        (Generator::for_judge(Judge::GeeksforGeeks, Family::Mixed, 1), 0xbc3060501c7f4c4a),
        (Generator::for_judge(Judge::GeeksforGeeks, Family::Impossible, 1), 0x7c3dd6b51c88a862),
        (
            Generator::for_judge(
                Judge::GeeksforGeeks,
                Family::Classic { snakes: None, ladders: None },
                1,
            ),
            0x342f42d892e34bda,
        ),
    ] {
        let generator = generator.unwrap();
        assert_eq!(generator.boards().take(100).fold(START, add), expected, "{generator:?}");
    }
}
