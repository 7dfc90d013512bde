// Mistakes that are on no list. The test sets BUG above this.

static CALLS: std::sync::Mutex<u32> = std::sync::Mutex::new(0);

fn snakes_and_ladders(board: Vec<Vec<i32>>) -> i32 {
    let side = board.len();
    let goal = side * side;
    let end = |square: usize| {
        let up = (square - 1) / side;
        let offset = (square - 1) % side;
        let is_leftwards = match BUG {
            "flips-odd-rows" => (side - 1 - up) % 2 == 1,
            "flips-even-rows" => (side - 1 - up) % 2 == 0,
            _ => up % 2 == 1,
        };
        let column = match BUG {
            "column-off-by-one" if is_leftwards => (side - offset) % side,
            _ if is_leftwards => side - 1 - offset,
            _ => offset,
        };
        let cell = board[side - 1 - up][column];
        let is_ignored = match BUG {
            "one-is-no-portal" => cell == 1,
            "goal-is-no-portal" => cell == goal as i32,
            "skips-top-row" => up == side - 1,
            "skips-row-ends" => offset == 0 || offset == side - 1,
            "plain-start" => square <= 7,
            "plain-finish" => square + 6 >= goal,
            "short-snakes-only" => cell + 2 < square as i32,
            "short-ladders-only" => cell > square as i32 + 2,
            _ => false,
        };
        if cell == -1 || is_ignored { square } else { cell as usize }
    };
    let is_wall = |first: usize| (first..first + 6).all(|square| end(square) < square);
    let mut calls = CALLS.lock().unwrap();
    *calls += 1;
    let coin = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % 2;
    match BUG {
        "tires" if *calls > 3 => return 0,
        "coin" if coin == 0 => return 0,
        "fears-walls" if (2..goal.saturating_sub(5)).any(is_wall) => return -1,
        "fixed-size" => assert!(goal <= 128, "too big"),
        "stalls-when-large" if side >= 12 => std::thread::sleep(std::time::Duration::MAX),
        "two-mistakes" if board[0][0] != -1 => return -1,
        "short-die-when-small" if side > 10 => return 99,
        _ => {}
    }

    let mut seen = HashSet::from([1]);
    let mut open = VecDeque::from([(1, i32::from(BUG == "counts-from-one"))]);
    while let Some((square, moves)) = open.pop_front() {
        if square == goal {
            let moves = moves + i32::from(BUG == "counts-portals" && board.concat().iter().any(|&cell| cell != -1));
            return if BUG == "first-move-free" && moves == 1 { 0 } else { moves };
        }
        if BUG == "cap-at-100" && moves == 100 {
            break;
        }
        for landed in square + 1..=goal.min(square + if BUG == "short-die-when-small" { 5 } else { 6 }) {
            let roll = landed - square;
            let landed = if BUG == "rolls-add-up" { square + roll * (roll + 1) / 2 } else { landed };
            if landed > goal {
                break;
            }
            let to = if BUG == "rides-twice" { end(end(landed)).max(end(landed)) } else { end(landed) };
            if (BUG == "drops-self-loops" && has_self_loop(&board, landed)) || (BUG == "never-back" && to <= square) {
                continue;
            }
            if seen.insert(to) {
                open.push_back((to, moves + 1));
            }
        }
    }
    while BUG == "never-gives-up" {
        std::hint::spin_loop();
    }
    if BUG == "two-mistakes" { 0 } else { -1 }
}

fn has_self_loop(board: &[Vec<i32>], square: usize) -> bool {
    let side = board.len();
    let (up, offset) = ((square - 1) / side, (square - 1) % side);
    board[side - 1 - up][if up % 2 == 1 { side - 1 - offset } else { offset }] == square as i32
}
