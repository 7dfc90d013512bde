//! `snl gen`.

use crate::snl;

#[test]
fn a_board_depends_only_on_the_seed_the_options_and_its_index() {
    let ten = snl("gen --seed 4 --count 10", "").exits(0).out;
    assert!(ten.lines().skip(7).eq(snl("gen --seed 4 --start 7 --count 3", "").out.lines()));
    assert_ne!(ten, snl("gen --seed 5 --count 10", "").out);
}

#[test]
fn a_random_seed_is_printed_and_repeats_the_board() {
    let first = snl("gen", "").exits(0);
    let again = snl(&format!("gen --{}", first.err.trim()), "").exits(0);
    assert_eq!((again.out, again.err), (first.out, String::new()));
}

#[test]
fn both_formats_read_back_with_the_answer_asked_for() {
    for (options, answer) in [
        ("--moves 14 --size 2..5", "14\n"),
        ("--moves -1 --to grid", "-1\n"),
        ("--family classic --moves 7", "7\n"),
    ] {
        let boards = snl(&format!("gen --count 50 {options}"), "").exits(0).out;
        assert_eq!(snl("solve --oracle", boards).out, answer.repeat(50));
    }
    assert_eq!(
        snl("gen --size 2 --family uniform --density 0 --to grid", "").out,
        "2\n-1 -1\n-1 -1\n"
    );
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (options, error) in [
        ("--moves 395", "answers from 1 to 394"),
        ("--family classic --moves 18", "answers from 1 to 17"),
        ("--moves 0", "must be -1, or from 1"),
        ("--moves 3 --family long", "cannot be used with"),
        ("--family impossible --size 2", "a side of 3 or more"),
        ("--family classic --snakes 60 --size 10", "a side of 11 or more"),
        ("--family uniform --density 2", "from 0 to 1"),
        ("--density 0.5", "needs --family uniform"),
        ("--family hops --ladders 1", "need --family classic"),
        ("--size 4097", "2..4096"),
        ("--size 9..3", "upwards"),
        ("--size 2-5", "such as 2..20"),
        ("--start 18446744073709551615 --count 2", "past the last board"),
    ] {
        assert_eq!(snl(&format!("gen {options}"), "").exits(2).warns(error).out, "");
    }
}
