//! Runs a Rust solution as the judge would.

mod snl_judge {
    pub struct Solution;
}

// The call is made from inside, where the method need not be `pub`. The solution's own `Solution`
// and imports win over the globs.
mod snl_theirs {
    use super::snl_judge::*;
    use std::collections::*;

    include!("snl_solution.rs");

    pub fn snl_answer(mut board: Vec<Vec<i32>>) -> i32 {
        Solution::snakes_and_ladders(board)
    }
}

// For solutions that name these through `crate::`.
pub use snl_judge::Solution;
pub use snl_theirs::*;

fn main() -> std::io::Result<()> {
    use std::io::{BufRead, Write};

    let pipes: Vec<std::ffi::OsString> = std::env::args_os().collect();
    let boards = std::io::BufReader::new(std::fs::File::open(&pipes[1])?);
    let mut answers = std::fs::File::options().write(true).open(&pipes[2])?;
    answers.write_all(b"ready\n")?;
    for line in boards.lines() {
        let numbers: Vec<i32> = line?.split(' ').flat_map(str::parse).collect();
        // Each row has its length before it.
        let board = numbers[1..].chunks(numbers[0] as usize + 1).map(|row| row[1..].to_vec()).collect();
        let answer = snl_theirs::snl_answer(board);
        // The solution may have closed its standard output.
        let _ = std::io::stdout().flush();
        answers.write_all(format!("{answer}\n").as_bytes())?;
    }
    Ok(())
}
