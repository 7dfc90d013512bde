//! Users store seeds, so a family's boards never change. If this fails, fix the code.

use snl_gen::{Family, Generator};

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
];

type Portals = &'static [(u32, u32)];

fn hash(family: Family) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for (sides, seed, count) in [(2..=20, 1, 1000), (21..=300, u64::MAX, 10)] {
        let generator = Generator::new(family, sides, seed).unwrap();
        for index in (0..count).chain([u64::MAX]) {
            for cell in generator.board(index).to_rows().concat() {
                hash = (hash ^ u64::from(cell as u32)).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    hash
}

#[test]
fn every_family_gives_the_boards_that_it_always_has() {
    assert!(Family::NAMED.iter().all(|named| GOLDEN.iter().any(|(family, ..)| family == named)));
    for &(family, expected, portals) in GOLDEN {
        let board = Generator::new(family, 4..=4, 1).unwrap().board(0);
        assert_eq!(board.portals().take(4).collect::<Vec<_>>(), portals, "{family:?}");
        assert_eq!(hash(family), expected, "{family:?}");
    }
}
