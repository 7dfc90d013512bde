//! Solutions in the shapes that people write them, each asked for a board whose answer is 1.

use crate::{Folder, Ran};

const BOARDS: &str = "[[-1,-1],[-1,3]] [[-1,-1],[-1,-1]]";

/// The first file is the solution.
fn run(files: &[(&str, &str)]) -> Ran {
    Folder::with(files).snl(&format!("run {} --timeout 30", files[0].0), BOARDS).never_says("snl_")
}

fn assert_all_pass(name: &str, sources: &[&str]) {
    for source in sources {
        let ran = run(&[(name, source)]);
        assert_eq!(ran.code, 0, "{source}\n{}{}", ran.out, ran.err);
    }
}

#[test]
fn rust_loads() {
    assert_all_pass("a.rs", &[
        "#![allow(unused)]\n//! Notes.\nstruct Solution;\nfn main() {}\nimpl Solution {
            pub fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { if let Some(x) = Some(1) && x > 0 { x } else { 0 } } }",
        "use crate::Solution; impl Solution { fn snakesAndLadders(&self, _: &[Vec<i32>]) -> i32 { let gen = 1; gen } }",
        "/* a /* b */ impl Solution { */ mod solution {} fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { r#\"}\"#.len() as i32 }",
        "fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { std::io::stdin().lines().count() as i32 + 1 }",
    ]);
    let main = "mod die; fn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 { crate::die::ONE }";
    run(&[("a.rs", main), ("die.rs", "pub const ONE: i32 = 1;")]).exits(0);
    run(&[("a.rs", "fn snakes_and_ladders(_: String) -> i32 { 1 }")]).exits(2).warns("looked for");
    run(&[("a.rs", "use itertools::Itertools; impl Solution {}")])
        .exits(2)
        .warns("does not provide");
}

#[test]
fn the_markers_are_used_only_if_the_whole_file_fails() {
    let marked = |above: &str, body: &str| {
        let code = format!(
            "{above}\n// @lc code=begin\nfn snakes_and_ladders(_: Vec<Vec<i32>>) -> i32 {{ {body} }}\n// @lc code=end\n"
        );
        run(&[("a.rs", &code)])
    };
    marked("const ONE: i32 = 1;", "ONE").exits(0);
    marked("!", "1").exits(0).never_says("cut");
    marked("!", "2").exits(1).warns("cut to lines 3 to 3");
    marked("const ONE: i32 = 1; !", "ONE").exits(2).warns("cut to lines 3 to 3");
    marked("const ONE: i32 = 1;", "ONE + TWO").exits(2).warns("`TWO`").never_says("value `ONE`");
}

#[test]
#[ignore = "needs Python"]
fn python_loads() {
    assert_all_pass(
        "a.py",
        &[
            "def snakes_and_ladders(b): return int(mean([1, 1]) and maxsize > 0 and pow(2, 3, 5) == 3 and json.dumps(1) == dumps(1) and open is __builtins__['open'] and StringIO is io.StringIO and timedelta is datetime.timedelta)",
            "def snakesAndLadders(b):\n    sys.stdout = open(__import__('os').devnull, 'w')\n    return len(sys.stdin.read()) + 1",
            "from __future__ import annotations\nclass Solution:\n    def snakesAndLadders(self, b: Unknown): return 1",
            "def snakesAndLadders(b): return 1\nassert snakesAndLadders([]) == 1\nif __name__ == '__main__': exit(3)",
        ],
    );
    run(&[
        ("a.py", "from die import ONE\ndef snakesAndLadders(b): return deque([ONE])[0]"),
        ("die.py", "ONE = 1"),
        ("collections.py", "!"),
    ])
    .exits(0);
    run(&[
        ("a.py", "from solution import *"),
        ("solution.py", "def snakesAndLadders(b): return 1"),
    ])
    .exits(0);
    run(&[("a.py", "def snakesAndLadders(b): return Sorted([1])[0]")]).exits(1).prints("NameError");
    run(&[("a.py", "class Solution: pass\ndef snakesAndLadders(self, b): return 1")])
        .exits(2)
        .warns("put it inside class Solution");
    let old =
        |body: &str| format!("class Solution(object):\n    def snakesAndLadders(self, b): {body}");
    run(&[("a.py", &old("return int(3 / 2)"))]).exits(0);
    for wrong in
        ["int(4 / 2)", "[1][len(b) / 1]", "self.snakesAndLadders", "random.random()", "long"]
    {
        run(&[("a.py", &old(&format!("return {wrong}")))]).exits(1).never_says("Python 2");
    }
    for line in ["# how long a row is, in class Solution(object)", "long = 'unicode'"] {
        let code = format!("def snakesAndLadders(b):\n    {line}\n    return [0, 1][len(b) / 2]");
        run(&[("a.py", &code)]).exits(1).never_says("Python 2");
    }
    for setup in ["TABLE = [1 // 0]", "SIZE = 1 // 0\nTABLE = [0] * SIZE"] {
        let code = format!("def snakesAndLadders(b): return len(TABLE)\n{setup}");
        run(&[("a.py", &code)]).exits(2).warns("does not load").warns("ZeroDivisionError");
    }
    for (code, lacked) in [
        ("def snakesAndLadders(b):\n    print 'x'", "Python 2"),
        ("def snakesAndLadders(b): return xrange(1)", "Python 2"),
        (&old("return (range(2) + [])[1]"), "Python 2"),
        (&old("return [0, 1][len(b) / 2]"), "Python 2"),
        ("def snakesAndLadders(b): return long(1)", "Python 2"),
        (&old("return int(3 / 2 * 2) - 1"), "Python 2"),
        ("def snakesAndLadders(b): return SortedList()", "sortedcontainers"),
        ("from Queue import Queue\ndef snakesAndLadders(b): return Queue()", "Python 2"),
    ] {
        run(&[("a.py", code)]).exits(2).warns(&format!("needs {lacked}, which the judge has"));
    }
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_loads() {
    assert_all_pass(
        "a.js",
        &[
            "export default function snakesAndLadders(b) { return new Queue([1, 2]).push(3).pop() }",
            "import assert from 'assert';\nexport const snakes_and_ladders = (b) => 1;\nassert.equal(snakes_and_ladders([]), 1);",
            "class Queue { static own = 1 }\nclass Solution {\n  snakesAndLadders(b) { return Queue.own }\n}\nmodule.exports = Solution",
            "  const s = `\nsnakesAndLadders(x)\n`; const module = 1; function snakesAndLadders() { return ONE }; const ONE = module; snakesAndLadders()",
            "#!/usr/bin/env node\n'use strict'\nimport * as fs from 'fs'\nexport default (b) => (function () { return this ?? 1 })() // snakesAndLadders\nif (import.meta.main) await fs.x()",
            "class Base { snakesAndLadders() { throw 0 } }\nexport class Real extends Base { snakesAndLadders() { return 1 } }",
            "const STEPS = [1]\nexports.snakesAndLadders = () => STEPS[0]\nif (require.main !== module) return\nfor (;;);",
            "function snakesAndLadders(b) { return require('fs').readFileSync(0).length + 1 }",
            "/* a */ 'use strict'\nvar snakesAndLadders = function () { return (function () { return this ?? 1 })() }",
            "class Solution { #one = 1; snakesAndLadders() { return this.#one } }",
            "import { Queue } from '@datastructures-js/queue'\nconst one = await 1\nconst snakesAndLadders = () => new Queue([one]).pop()",
        ],
    );
    run(&[
        ("a.js", "const { ONE } = require('./die');\nconst snakesAndLadders = () => ONE"),
        ("die.js", "exports.ONE = 1"),
    ])
    .exits(0);
    for setup in ["const table = absent()", "let size = absent()\nconst table = Array(size)"] {
        let code = format!("function snakesAndLadders(b) {{ return table.length }}\n{setup}");
        run(&[("a.js", &code)]).exits(2).warns("absent is not defined");
    }
    run(&[("a.js", "const snakesAndLadders = (b) => _.size(b)")]).exits(2).warns("needs lodash");
    run(&[("a.js", "const snakesAndLadders = () => new MinHeap()")]).exits(2).warns("not provide");
    run(&[("a.js", "function snakesAndLadders(b) {}")]).exits(1).prints("without a return");
}

#[test]
#[ignore = "needs Python and Node.js"]
fn a_files_own_failure_is_never_a_pass() {
    let python = "def snakesAndLadders(b): return ANSWER";
    let javascript = "var snakesAndLadders = (b) => ANSWER";
    for (name, function, broken, cause) in [
        ("a.py", python, "from collection import Counter", "'collection'"),
        ("a.py", python, "assert 1 == 2", "AssertionError"),
        ("a.py", python, "input()", "EOFError"),
        ("a.py", python, "exit()", "SystemExit"),
        ("a.js", javascript, "require('collection')", "'collection'"),
        ("a.js", javascript, "require('assert').equal(1, 2)", "AssertionError"),
        ("a.js", &format!("export {javascript}"), "absent()", "absent is not defined"),
    ] {
        let file = |answer: &str, lines: [&str; 2]| {
            Folder::with(&[(name, &lines.join("\n").replace("ANSWER", answer))])
        };
        let early = file("1", [broken, function]).snl(&format!("stress {name} --json"), "");
        assert_eq!(early.exits(2).warns(cause).never_says("were right").json()["line"], 1);

        let late = file("1", [function, broken]);
        for command in ["stress --count 1", "run", "score --tests -"] {
            let ran = late.snl(&format!("{command} {name} --json"), "[[-1,-1],[-1,3]]");
            let ran = ran.prints_or_warns(cause).prints_or_warns("answers were right");
            assert_eq!(ran.json()["verdict"], "build-error");
            assert_ne!(ran.code, 0);
        }
        let wrong = file("7", [function, broken]).snl(&format!("stress {name}"), "").exits(1);
        wrong.prints("Got:      7").prints("it fails while it loads, at line 2");

        let marks = if name == "a.py" { "#" } else { "//" };
        let marked = format!("{marks} @lc code=start\n{function}\n{marks} @lc code=end");
        file("1", [&marked, broken]).snl(&format!("run {name}"), BOARDS).exits(0);
    }
    let tested = "def snakesAndLadders(b): return one\nassert snakesAndLadders([]) == 1";
    run(&[("a.py", tested)]).exits(1).prints("It crashed at a.py:1");
    let in_class = "class Solution:\n\n    SIZE = 1 // 0\n    def snakesAndLadders(self, b): pass";
    run(&[("a.py", in_class)]).exits(2).warns("\"a.py\", line 3").warns("ZeroDivisionError");
    for (module, line) in [("\nimport x from 'absent'", 2), ("export const a = 1\n\nlet = ;", 3)] {
        let folder =
            Folder::with(&[("a.js", &format!("{module}\nfunction snakesAndLadders() {{}}"))]);
        assert_eq!(folder.snl("stress a.js --json", "").exits(2).json()["line"], line, "{module}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python, and waits for the limit on loading"]
fn a_file_that_hangs_while_it_loads_is_shown_its_line() {
    let code = "def snakesAndLadders(b):\n    while True: pass\nsnakesAndLadders([])";
    let ran = Folder::with(&[("a.py", code)]).snl("stress a.py --json", "").exits(2);
    assert_eq!(ran.warns("still loading").warns("a.py:2:\n  while True: pass").json()["line"], 2);
}

#[test]
#[ignore = "needs Node.js 22.13"]
fn typescript_that_must_be_rewritten_keeps_its_lines() {
    let code = "enum Die { One = 1 }\n\n\nclass Step {\n  constructor(public roll: Die) {}\n}\n\nfunction snakesAndLadders(b: number[][]): number {\n\n  return new Step(Die.One).roll + b[9][0];\n}";
    let ran = run(&[("a.ts", code)]);
    let probe = "require('module').stripTypeScriptTypes('', { mode: 'transform' })";
    if std::process::Command::new("node").args(["-e", probe]).output().unwrap().status.success() {
        ran.exits(1).prints("It crashed at a.ts:10:");
    } else {
        ran.exits(2).warns("needs TypeScript that this Node.js cannot strip");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_loads() {
    assert_all_pass("a.cxx", &[
        "#include <bits/stdc++.h>\n#ifndef ONLINE_JUDGE\n!\n#endif
        auto early = freopen(\"out.txt\", \"w\", stdout);
        namespace mine { int snakes_and_ladders(vector<vector<int>> b) { int x; cin >> x; new int; return string(\"a\").contains('a'); } }",
        "struct Solution { int snakesAndLadders(const vector<vector<int>>&) { return gcd(popcount(1u), 3); } };",
    ]);
    let solution = |body: &str| {
        format!(
            "struct Solution {{\nint snakesAndLadders(vector<vector<int>>& b) {{\n{body}\n}} }};"
        )
    };
    run(&[
        ("a.cc", &format!("#include \"die.h\"\n{}", solution("return ONE;"))),
        ("die.h", "#define ONE 1"),
    ])
    .exits(0);
    for (body, finding) in [
        ("int most = INT_MAX; return most + b.size() > 0 ? most + 1 : 0;", "a.cc:3:\n  int most"),
        ("int* cells = new int[2]; return cells[2];", "heap-buffer-overflow"),
        ("", "the function ends without a return"),
        ("throw range_error(\"too far\");", "too far"),
    ] {
        run(&[("a.cc", &solution(body))]).exits(1).prints("It crashed at a.cc:").prints(finding);
    }
    let noisy = solution("cerr << \"==================\\nn = 2\\n\"; return b[5][0];");
    run(&[("a.cc", &noisy)]).exits(1).prints("  n = 2").prints("an index is outside its container");
    run(&[("a.cc", &solution("return 1; {"))]).exits(2).warns("does not build").warns("expected");
    run(&[("a.cc", &solution("return 1;").replace("struct", "class"))])
        .exits(2)
        .warns("looked for a public");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_that_clashes_with_the_whole_library_never_passes() {
    let clash = "#include <bits/stdc++.h>\nusing namespace std;\nint visit[9];\n";
    let function = "int snakesAndLadders(vector<vector<int>>&) { return visit[0] + 1; }";
    let program = "int main() { puts(visit[0] ? \"1\" : \"2\"); }";
    let folder = Folder::with(&[
        ("a.cpp", &format!("{clash}{function}")),
        ("whole.cpp", &format!("{clash}{program}")),
    ]);
    for (command, input) in [
        ("stress a.cpp --count 1", ""),
        ("score a.cpp --tests -", BOARDS),
        ("run whole.cpp --judge baekjoon", "1 1 2 99 50 40"),
    ] {
        let ran = folder.snl(&format!("{command} --json"), input).prints("visit");
        assert_eq!(ran.json()["verdict"], "build-error", "{command}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_loads() {
    let method = "int snakesAndLadders(int[][] b) { return new Pair<>(1, 2).getKey(); }";
    assert_all_pass(
        "a.java",
        &[
            &format!("public class Outer {{ class Solution {{ {method} }} }}"),
            &format!(
                "import javafx.util.Pair; class Solution {{ private Solution(int x) {{}} static {method} }}"
            ),
            "class A { int snakes_and_ladders(int[][] b) { System.out.close(); return new javafx.util.Pair<>(new Scanner(System.in).hasNext() ? 0 : 1, 0).getKey(); } }",
        ],
    );
    let program = r#"class Main { public static void main(String[] words) {
        System.out.println(Integer.getInteger("ONLINE_JUDGE") + Integer.getInteger("BOJ")); } }"#;
    Folder::with(&[("a.java", program)])
        .snl("run a.java --judge baekjoon", "1 1 2 99 50 40")
        .exits(0);
    let main =
        "class Solution { int snakesAndLadders(int[][] b) { Queue<Integer> q; return Die.ONE; } }";
    run(&[
        ("a.java", main),
        ("Die.java", "package p; public class Die { static int ONE = 1; }"),
        ("Queue.java", "class Queue {}"),
    ])
    .exits(0);
}

#[test]
#[ignore = "needs a JDK"]
fn java_takes_what_it_needs_from_a_practice_folder_and_nothing_else() {
    let beside = [
        ("Queue.java", "public class Queue<T> { int one() { return 1; } }"),
        ("LinkedList.java", "public class LinkedList {}"),
        ("Helpers.java", "class Helpers { static int ONE = 1; } class Cell { int one = 1; }"),
        (
            "Walk.java",
            "class Walk { static int one() { return new ArrayList<>(new LinkedList<Walk>()).size() + 1; } }",
        ),
        ("Broken.java", "class Broken { int one( }"),
        ("Untyped.java", "class Untyped { Absent one; }"),
        (
            "Solution.java",
            "class Cell { int unrelated; } class Solution { int snakesAndLadders(int[][] b) { return 7; } }",
        ),
        ("module-info.java", ""),
        (
            "SolutionTest.java",
            "import org.junit.Test; public class SolutionTest { @Test void one() {} }",
        ),
        ("Ring.java", "class Ring<T> { T[] items = (T[]) new Object[1]; int one = 1; }"),
        ("Second.java", "class Second { int snakesAndLadders(int[][] b) { return 7; } }"),
    ];
    let with_body = |body: &str| {
        let code = format!("class Third {{ int snakesAndLadders(int[][] b) {{\n{body} }} }}");
        run(&[&[("a.java", &*code)], &beside[..]].concat())
    };
    for body in [
        "return new Queue<Integer>().one();",
        "return Helpers.ONE * new Cell().one;",
        "return Walk.one();",
        "return new Ring<Integer>().one;",
        "Queue<Integer> queue = new LinkedList<>(); return queue.size() + Helpers.ONE;",
    ] {
        with_body(body).exits(0);
    }
    with_body("return new Queue<Integer>().one() + typo;")
        .exits(2)
        .warns("typo")
        .never_says("abstract");
    with_body("return new Broken().one();").exits(2).warns("Broken.java:1: error");

    let packaged = "package hw; import static hw.Die.ONE; import hw.more.Two;
        public class Solution { int snakesAndLadders(int[][] b) { return Two.TWO - ONE; } }";
    run(&[
        ("Solution.java", packaged),
        ("Die.java", "package hw; class Die { static int ONE = 1; }"),
        ("more/Two.java", "package hw.more; public class Two { public static int TWO = 2; }"),
    ])
    .exits(0);
}

#[test]
#[ignore = "needs Python, a JDK and a C++ compiler"]
fn a_base_class_above_the_real_one_is_passed_over() {
    let real = "def snakesAndLadders(self, b): return 1";
    assert_all_pass(
        "a.py",
        &[
            &format!(
                "import abc\nclass Solution(abc.ABC):\n  @abc.abstractmethod\n  def snakesAndLadders(self, b): ...\nclass Real(Solution):\n  {real}"
            ),
            &format!(
                "class Base:\n  def snakesAndLadders(self, b): raise NotImplementedError\nclass Real(Base):\n  {real}"
            ),
            &format!(
                "class Base(Protocol):\n  def snakesAndLadders(self, b): ...\nclass Real:\n  {real}"
            ),
        ],
    );
    let method = "int snakesAndLadders(vector<vector<int>>&)";
    assert_all_pass(
        "a.cpp",
        &[
            &format!(
                "struct Solution {{ virtual {method} = 0; }}; struct Real : Solution {{ {method} {{ return 1; }} }};"
            ),
            &format!(
                "struct Base {{ virtual {method} {{ throw 0; }} }}; struct Real : public Base {{ {method} {{ return 1; }} }};"
            ),
        ],
    );
    let method = "int snakesAndLadders(int[][] b)";
    assert_all_pass(
        "a.java",
        &[
            &format!(
                "abstract class Base {{ abstract int one(); {method} {{ return one(); }} }} class Real extends Base {{ int one() {{ return 1; }} }}"
            ),
            &format!(
                "class Base {{ {method} {{ throw new Error(); }} }} class Real extends Base {{ {method} {{ return 1; }} }}"
            ),
        ],
    );
}

#[test]
#[ignore = "needs Go"]
fn go_loads() {
    assert_all_pass(
        "a.go",
        &[
            "type Solver interface {\n  reset()\n  snakesAndLadders(b [][]int) int\n}\ntype Real struct{}\nfunc (Real) snakesAndLadders(b [][]int) int { return 1 }",
            "var heap struct{ N int }\nfunc sort() {}\nfunc snakesAndLadders(b [][]int) int { return heap.N + int(math.Abs(1)) }",
            "type Solution struct{}\nfunc (s *Solution) snakesAndLadders(b [][]int) int { var x int; fmt.Scan(&x); os.Stdout.Close(); return x + 1 }",
        ],
    );
    let main = "func snakesAndLadders(b [][]int) int { return one() }";
    run(&[("a.go", main), ("b.go", main), ("die.go", "package p\nfunc one() int { return 1 }")])
        .exits(0);
    run(&[
        ("a.go", "type die int\nfunc snakesAndLadders(b [][]int) int { return die(low).face() }"),
        ("constants.go", "package main\nconst (\n  none = iota\n  low\n)"),
        ("method.go", "package main\nfunc (d die) face() int { return int(d) }"),
        ("broken.go", "package main\nfunc {"),
        ("absent.go", "package main\nimport \"absent\"\nvar _ = absent.X"),
        ("other.go", "package main\nfunc snakesAndLadders(b [][]int) int { return 7 }"),
    ])
    .exits(0);
    let program = "package main\nvar data = load()\nfunc load() int { panic(0) }\nfunc main() {}";
    run(&[
        (
            "a.go",
            "func snakesAndLadders(b [][]int) int { data, queue := one(), 0; return data + queue }",
        ),
        ("die.go", "package main\nfunc one() int { return 1 }"),
        ("program.go", program),
        ("queue.go", "package main\ntype queue absent"),
    ])
    .exits(0);
    run(&[
        ("a.go", main),
        ("main.go", "package main\nfunc one() int { return 1 }\nfunc main() {}"),
    ])
    .exits(0);
    run(&[("a.go", main), ("die.go", "package main\nfunc one() int { return typo }")])
        .exits(2)
        .warns("die.go:2");
    run(&[("a.go", &format!("import \"github.com/emirpasic/gods/queues/arrayqueue\"\n{main}"))])
        .exits(2)
        .warns("needs the gods library");
}
