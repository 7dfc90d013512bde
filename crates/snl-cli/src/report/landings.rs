//! The clue on where a solution's search first lands, in words and on the board.

use snl_core::square_of;

use crate::verdict::landings::{Landing, SIDE};

pub const MEANING: &str = "That was measured on boards of side 5 whose only ladder leads to square 25. \
    Their answer is the move that first lands on the ladder.";

/// The first number of moves for which its squares are not the right ones, with both lists.
pub fn sentences(landings: &[Landing]) -> String {
    let squares = |is_so: &dyn Fn(&Landing) -> bool| {
        let found = landings.iter().filter(|landing| is_so(landing));
        listed(&found.map(|landing| landing.square).collect::<Vec<u32>>())
    };
    let wrong = || landings.iter().filter(|landing| landing.got != Some(landing.right));
    let answered = wrong().filter_map(|landing| landing.got).filter(|&got| got > 0);
    let moves = wrong().map(|landing| landing.right).chain(answered).min().expect("one is wrong");

    let its_squares: Vec<&Landing> = landings.iter().filter(|one| one.got == Some(moves)).collect();
    let is_subset = its_squares.iter().all(|landing| landing.right == moves);
    let places = match its_squares[..] {
        [] => "on no new square".to_owned(),
        [one] if is_subset => format!("only on square {}", one.square),
        [one] => format!("on square {}", one.square),
        _ if is_subset => format!("only on squares {}", squares(&|one| one.got == Some(moves))),
        _ => format!("on squares {}", squares(&|one| one.got == Some(moves))),
    };
    let when = if moves == 1 { "in one move".to_owned() } else { format!("with move {moves}") };
    let mut text = format!(
        "Going by its answers, your search lands {places} {when}, and should land on {}.",
        squares(&|landing| landing.right == moves)
    );
    let missed: Vec<&Landing> = wrong().filter(|landing| landing.right == moves).collect();
    if let Some(first) = missed.first()
        && missed.iter().all(|landing| landing.got == first.got)
    {
        let answer = first.got.map_or("gave no number".to_owned(), |got| format!("answered {got}"));
        text +=
            &format!(" With the ladder on {}, it {answer}.", squares(&|one| missed.contains(&one)));
    }
    text
}

/// Such as "2, 3, 8 to 13".
fn listed(squares: &[u32]) -> String {
    let name = |run: &[u32]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.iter().map(u32::to_string).collect::<Vec<String>>().join(", "),
    };
    squares.chunk_by(|low, high| low + 1 == *high).map(name).collect::<Vec<String>>().join(", ")
}

/// The board, with both answers on each square where the ladder can start.
pub fn board(landings: &[Landing]) -> Vec<String> {
    let cell = |index: usize| {
        let square = square_of(SIDE, index / SIDE, index % SIDE).expect("it is on the board");
        match landings.iter().find(|landing| landing.square == square) {
            Some(&Landing { right, got, .. }) => {
                let sign = if got == Some(right) { '=' } else { '≠' };
                let got = got.map_or("?".to_owned(), |got| got.to_string());
                format!("{square:>2}: {right} {sign} {got}")
            }
            None => format!("{square:>2}"),
        }
    };
    let cells: Vec<String> = (0..SIDE * SIDE).map(cell).collect();
    let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let line = |row: &[String]| {
        let row: Vec<String> = row.iter().map(|cell| format!("{cell:width$}")).collect();
        format!("│ {} │", row.join(" │ "))
    };
    let key = "With the ladder on each square, the right answer and then yours were:";
    [key.to_owned()].into_iter().chain(cells.chunks(SIDE).map(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::landings::GOAL;

    fn answering(answer: impl Fn(u32, i64) -> Option<i64>) -> Vec<Landing> {
        let landing = |square: u32| {
            let right = i64::from(square + 4) / 6;
            Landing { square, right, got: answer(square, right) }
        };
        (2..GOAL).map(landing).collect()
    }

    #[test]
    fn the_first_move_that_differs_is_given_with_both_lists() {
        let gives_up = answering(|_, right| Some(if right == 1 { 1 } else { -1 }));
        assert!(sentences(&gives_up).ends_with(
            "on no new square with move 2, and should land on 8 to 13. With the ladder on 8 to 13, it answered -1."
        ));
        let too_far = answering(|square, right| Some(if square == 20 { 1 } else { right }));
        assert!(
            sentences(&too_far)
                .ends_with("on squares 2 to 7, 20 in one move, and should land on 2 to 7.")
        );
        let too_few = answering(|square, right| (square == 2 || right > 1).then_some(right));
        assert!(sentences(&too_few).ends_with(
            "only on square 2 in one move, and should land on 2 to 7. With the ladder on 3 to 7, it gave no number."
        ));
    }

    #[test]
    fn the_board_is_drawn_as_it_is_numbered() {
        let lines = board(&answering(|square, right| (square != 7).then_some(right)));
        assert_eq!(lines[4], "│ 10: 2 = 2 │  9: 2 = 2 │  8: 2 = 2 │  7: 1 ≠ ? │  6: 1 = 1 │");
    }
}
