//! The functions of GeeksforGeeks and HackerRank, and files for another judge than the one chosen.

use crate::{Folder, Ran, snl};

/// Each function gives its answer, 2, only if its arguments are those of this case.
const CASE: &str = "n = 10, lad[] = [2, 99, 8, 20], sn[] = [50, 40]";

fn run(judge: &str, name: &str, code: &str) -> Ran {
    let arguments = format!("run {name} --judge {judge} --from geeksforgeeks --timeout 60");
    Folder::with(&[(name, code)]).snl(&arguments, CASE)
}

#[test]
#[ignore = "needs Python"]
fn python_gets_each_judges_arguments() {
    let flat = "class Solution:\n  def minThrows(self, n, lad, sn): return 2 * ((n, lad, sn) == (10, [2, 99, 8, 20], [50, 40]))";
    run("geeksforgeeks", "a.py", flat).exits(0);
    let pairs =
        "def quickestWayUp(a: List, b): return 2 * ((a, b) == ([[2, 99], [8, 20]], [[50, 40]]))\n";
    run("hackerrank", "a.py", pairs).exits(0);
    // With code that reads the input, it is a whole program, and that code counts.
    let whole = "def quickestWayUp(a, b): return 2\ninput()\nprint(quickestWayUp(0, 0) + 1)";
    run("hackerrank", "a.py", whole).exits(1).prints("Got:      3");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_gets_each_judges_arguments() {
    let flat = "class Solution { minThrows(...all) { return 2 * (JSON.stringify(all) == '[10,[2,99,8,20],[50,40]]') } }";
    run("geeksforgeeks", "a.js", flat).exits(0);
    let pairs = "function quickestWayUp(...all) { return 2 * (JSON.stringify(all) == '[[[2,99],[8,20]],[[50,40]]]') }\nconsole.log(quickestWayUp([], []))";
    run("hackerrank", "a.js", pairs).exits(0);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_gets_each_judges_arguments() {
    let flat = "struct Solution { int minThrows(int n, vector<int>& a, vector<int>& b) { return 2 * (n == 10 && a[3] == 20 && b.size() == 2); } };";
    run("geeksforgeeks", "a.cpp", flat).exits(0);
    let pairs = "int quickestWayUp(vector<vector<int>> a, vector<vector<int>> b) { return 2 * (a[1][1] == 20 && b.size() == 1); }";
    run("hackerrank", "a.cpp", pairs).exits(0);
}

#[test]
#[ignore = "needs a JDK"]
fn java_gets_each_judges_arguments() {
    let flat = "class Solution { int minThrows(int n, int[] a, int[] b) { return n == 10 && a[3] == 20 && b.length == 2 ? 2 : 0; } }";
    run("geeksforgeeks", "a.java", flat).exits(0);
    for pairs in [
        "class Result { static int quickestWayUp(List<List<Integer>> a, List<List<Integer>> b) { return a.get(1).get(1) / 10 * b.size(); } }",
        "import java.util.*;\npublic static int quickestWayUp(int[][] a, int[][] b) { return a[1][1] / 10 * b.length; }",
    ] {
        run("hackerrank", "a.java", pairs).exits(0);
    }
}

#[test]
fn a_file_for_another_judge_is_told_the_flag_and_gets_no_zero() {
    for (function, judge, advice) in [
        ("minThrows", "leetcode", "use --judge geeksforgeeks"),
        ("quickestWayUp", "leetcode", "use --judge hackerrank"),
        ("snakes_and_ladders", "geeksforgeeks", "use --judge leetcode"),
        ("snakes_and_ladders", "baekjoon", "use --judge leetcode"),
        ("minThrow", "geeksforgeeks", "GeeksforGeeks, which is not supported"),
        ("snakeLadder", "leetcode", "InterviewBit, which is not supported"),
        (
            "minThrows",
            "geeksforgeeks",
            "can be called only in Python, JavaScript, TypeScript, C++, Java",
        ),
    ] {
        let folder =
            Folder::with(&[("a.rs", &format!("fn {function}(_: Vec<Vec<i32>>) -> i32 {{ 1 }}"))]);
        let ran =
            folder.snl(&format!("score a.rs --judge {judge} --json"), "").exits(2).prints(advice);
        assert_eq!(ran.json()["verdict"], "not-run");
    }
}

#[test]
fn a_case_of_geeksforgeeks_is_read_as_the_site_shows_it() {
    for text in [
        "Input: n = 5, lad[] = [4, 12, 15, 24], sn[] = [23, 2]\nOutput: 3\nExplanation: 1 to 4, then 12 to 15.",
        "N=5,lad[]=[4,12,\n15,24],sn=[23,2]",
        "sn = [23, 2]\nn = 5\nlad = [4, 12, 15, 24]\nOutput: -1",
        "5\r\n4 12 15 24\r\n23 2\r\n",
        r#"{"n": 5, "lad": [4, 12, 15, 24], "sn": [23, 2]}"#,
    ] {
        assert_eq!(snl("solve --from geeksforgeeks", text).exits(0).out, "3\n", "{text}");
        snl("check --judge geeksforgeeks", text).exits(0).warns("in 1 board");
    }
    let first_example =
        "n = 6, lad[] = [3, 22, 5, 8, 11, 35, 20, 32], sn[] = [17, 4, 19, 7, 34, 1, 21, 9]";
    for text in [first_example, "n = 1000, lad[] = [2, 1000000], sn[] = [9, 1]"] {
        snl("check --judge geeksforgeeks", text).exits(0);
    }
    for (text, error) in [
        ("n = 5, lad = [4, 12, 15], sn = [23, 2]", ":1: 15 starts a portal with no end"),
        ("n = 5, lad = [4, 12]\nn = 6, lad = [4, 12], sn = [23, 2]", ":1: this case lacks"),
        ("lad = [4, 12], sn = [23, 2]", "lacks"),
        ("n = 5, lad = [4, x], sn = [23, 2]", r#"has "x""#),
        ("n = 5, lad = [4, 26], sn = [23, 2]", "26"),
        ("n = 99999, lad = [], sn = []", "n must be from 2 to 4096"),
        ("", "no board found"),
    ] {
        snl("solve --from geeksforgeeks", text).exits(2).warns(error);
    }
}
