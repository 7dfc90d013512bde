// A whole program for Baekjoon or HackerRank. The test sets JUDGE and BUG above this.
use std::collections::{HashMap, VecDeque};

fn fewest(portals: &HashMap<usize, usize>) -> i32 {
    let mut moves = HashMap::from([(1, 0)]);
    let mut open = VecDeque::from([1]);
    while let Some(square) = open.pop_front() {
        for landed in square + 1..=100.min(square + 6) {
            let mut end = *portals.get(&landed).unwrap_or(&landed);
            while BUG == "follows-chains" && portals.contains_key(&end) {
                end = portals[&end];
            }
            let declined = if BUG == "declines-ladders" { landed.min(end) } else { end };
            for to in [end, declined] {
                if !moves.contains_key(&to) {
                    moves.insert(to, moves[&square] + 1);
                    open.push_back(to);
                }
            }
        }
    }
    assert!(JUDGE != "baekjoon" || moves.contains_key(&100));
    *moves.get(&100).unwrap_or(&-1)
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let cases = if JUDGE == "baekjoon" { 1 } else { next() };
    let mut portals = HashMap::new();
    let mut answers = String::new();
    for _ in 0..if BUG == "first-case-only" { 1 } else { cases } {
        if BUG != "keeps-portals" {
            portals.clear();
        }
        for _ in 0..if JUDGE == "baekjoon" { 1 } else { 2 } {
            let count = if JUDGE == "baekjoon" { next() + next() } else { next() };
            portals.extend((0..count).map(|_| (next(), next())));
        }
        answers += &format!("{}\n", fewest(&portals)).repeat(if BUG == "prints-twice" { 2 } else { 1 });
    }
    if BUG == "output-path" {
        println!("0");
        std::fs::write(std::env::var("OUTPUT_PATH").unwrap(), answers).unwrap();
    } else {
        print!("{answers}");
    }
}
