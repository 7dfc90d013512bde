//! Runs solution.rs as the judge would.

mod judge {
    pub struct Solution;
}
mod solution;

// For solutions that say `use crate::Solution`.
pub use judge::Solution;

fn main() {
    let tag: String = std::env::args().nth(1).expect("a tag");
    println!("\n{tag} ready");
    let mut line = String::new();
    while std::io::stdin().read_line(&mut line).expect("a board") > 0 {
        let cells = |row: &str| row.split(',').map(|cell| cell.parse().expect("a cell")).collect();
        let rows = line.trim().trim_matches(['[', ']']).split("],[");
        let answer: i32 = solution::snl_answer(rows.map(cells).collect());
        println!("\n{tag} {answer}");
        line.clear();
    }
}
