//! `snl-core` against its baselines, and against itself at scale.

use snl_core::{Board, snakes_and_ladders};
use snl_gen::{Family, Generator};

use crate::baselines::{
    flat, flatten_then_search, move_ends, pathfinding, read_every_cell, textbook,
};
use crate::meter::{Meter, in_rounds};
use crate::report::Report;
use crate::workloads::{Ends, WORKLOADS, Workload, longest};

fn from_matrix(rows: &[Vec<i32>]) -> i32 {
    snakes_and_ladders(rows).expect("a valid board")
}

fn search_alone(board: &Board) -> i32 {
    board.min_moves().map_or(-1, |moves| moves as i32)
}

pub fn ratios(meter: &mut Meter, report: &mut Report) {
    for workload in WORKLOADS {
        let boards = workload.boards();
        let matrices: Vec<Vec<Vec<i32>>> = boards.iter().map(Board::to_rows).collect();
        let ends: Vec<Vec<u32>> = boards.iter().map(move_ends).collect();
        for ((board, rows), ends) in boards.iter().zip(&matrices).zip(&ends) {
            let answers = [
                from_matrix(rows),
                search_alone(board),
                flatten_then_search(rows),
                flat(ends),
                pathfinding(ends),
            ];
            assert_eq!(answers, [textbook(rows); 5], "answers differ on {workload}");
        }
        let [seconds, ratios @ ..] = in_rounds(meter.rounds, |round| {
            let group = format!("{workload}, round {round}");
            let [textbook, rival, whole, floor, flat, search, pathfinding] = [
                meter.time(&group, "textbook", &matrices, |rows| textbook(rows)),
                meter.time(&group, "flatten then search", &matrices, |rows| {
                    flatten_then_search(rows)
                }),
                meter.time(&group, "snakes_and_ladders", &matrices, |rows| from_matrix(rows)),
                meter.time(&group, "read every cell", &matrices, |rows| read_every_cell(rows)),
                meter.time(&group, "flat", &ends, |ends| flat(ends)),
                meter.time(&group, "min_moves", &boards, search_alone),
                meter.time(&group, "pathfinding", &ends, |ends| pathfinding(ends)),
            ];
            [
                whole,
                rival / whole,
                rival / floor,
                textbook / whole,
                flat / search,
                pathfinding / search,
            ]
        });
        report.workload(workload.to_string(), seconds.median(), ratios);
    }
}

/// Boards whose search is long and narrow, which a change that helps the workloads can slow down.
pub fn families(meter: &mut Meter, report: &mut Report) {
    for (family, least) in [(Family::Long, 1.2), (Family::Winding, 0.8), (Family::Hops, 1.0)] {
        for (side, count) in [(30, 256), (400, 4)] {
            let generator = Generator::new(family, side..=side, 909).expect("the side fits");
            let matrices: Vec<Vec<Vec<i32>>> =
                generator.boards().take(count).map(|board| board.to_rows()).collect();
            let name = format!("`{}` boards of side {side}, vs flatten", family.name());
            for rows in &matrices {
                assert_eq!(
                    from_matrix(rows),
                    flatten_then_search(rows),
                    "answers differ on {name}"
                );
            }
            let [ratio] = in_rounds(meter.rounds, |round| {
                let group = format!("{} {side}, round {round}", family.name());
                let rival = meter.time(&group, "flatten then search", &matrices, |rows| {
                    flatten_then_search(rows)
                });
                [rival
                    / meter.time(&group, "snakes_and_ladders", &matrices, |rows| from_matrix(rows))]
            });
            report.at_least(&name, &ratio, least);
        }
    }
}

pub fn scale(meter: &mut Meter, report: &mut Report) {
    let winnable = |workload: Workload| {
        workload.endless().find(|board| board.min_moves().is_some()).expect("there is no end")
    };
    let kinds: [(&str, &dyn Fn(usize) -> Board); 3] = [
        ("empty", &|side| winnable(Workload(side, 0, Ends::Anywhere))),
        ("snakes-only", &|side| winnable(Workload(side, 5, Ends::SnakesOnly))),
        ("longest", &longest),
    ];
    for (kind, make) in kinds {
        let matrices = [400, 4096].map(|side| [make(side).to_rows()]);
        let [growth] = in_rounds(meter.rounds, |round| {
            let [small, large] = matrices.each_ref().map(|matrix| {
                let (group, side) = (format!("{kind}, round {round}"), matrix[0].len());
                let seconds =
                    meter.time(&group, &side.to_string(), matrix, |rows| from_matrix(rows));
                seconds / (side * side) as f64
            });
            [large / small]
        });
        report.growth(kind, &growth);
    }
}
