use std::collections::VecDeque;

impl Solution {
    fn snakes_and_ladders(mut board: Vec<Vec<i32>>) -> i32 {
        print!("{}", "debug ".repeat(10_000));
        board.reverse();
        board.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
        let cells = board.concat();
        let goal = cells.len();
        let mut seen = HashSet::from([1]);
        let mut open = VecDeque::from([(1, 0)]);
        while let Some((square, moves)) = open.pop_front() {
            if square == goal {
                return moves;
            }
            for landed in square + 1..=goal.min(square + 6) {
                let end = usize::try_from(cells[landed - 1]).unwrap_or(landed);
                if seen.insert(end) {
                    open.push_back((end, moves + 1));
                }
            }
        }
        -1
    }
}
