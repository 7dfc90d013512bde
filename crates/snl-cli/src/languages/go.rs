use super::tokens::Tokens;
use super::{
    Built, COPY, DRIVER, FUNCTION_NAMES, Job, Language, Launch, Log, Report, lines_with_starts,
};
use crate::error::Result;

pub const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    signature: "func snakesAndLadders(board [][]int) int",
    build,
    find_crash,
    not_provided: &[
        ("emirpasic/gods", "the gods library"),
        ("undefined: arrayqueue", "the gods library"),
        ("undefined: linkedlistqueue", "the gods library"),
        ("undefined: priorityqueue", "the gods library"),
        ("undefined: hashset", "the gods library"),
    ],
};

/// Packages that the judge imports, each with something in it that marks the import as used.
const PACKAGES: [(&str, &str); 13] = [
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("fmt", "Sprint"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/bits", "Len"),
    ("os", "Exit"),
    ("slices", "Max[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
];

fn build(job: &Job) -> Result<Built> {
    let launch = Launch {
        environment: vec![("GOMEMLIMIT", format!("{}MiB", job.heap_mb()))],
        ..job.compiled()
    };
    if job.is_whole {
        job.write(&format!("{COPY}.go"), job.code)?;
        return Ok(compile(job, &format!("{COPY}.go"))?.built(launch));
    }
    job.write(&format!("{COPY}.go"), &adapted(job.code))?;
    let driver =
        include_str!("go/driver.go").replace("snakesAndLadders", &call(&Tokens::new(job.code)));
    job.write(&format!("{DRIVER}.go"), &driver)?;
    let mut files = format!("{DRIVER}.go {COPY}.go");
    let first = compile(job, &files)?;

    // Files beside it join the package only for names that it lacks, since many may be solutions.
    let mut neighbours = if first.succeeded { Vec::new() } else { job.neighbours("go") };
    let mut log = Log { text: first.text.clone(), ..first };
    while let Some(index) =
        neighbours.iter().position(|(_, code)| defines_what_is_missing(code, &log.text))
    {
        let name = format!("neighbour{}.go", neighbours.len());
        job.write(&name, &adapted(&neighbours.swap_remove(index).1))?;
        files = format!("{files} {name}");
        log = compile(job, &files)?;
    }
    let errors: Vec<&str> =
        first.text.lines().filter(|line| !line.starts_with(['#', '\t'])).collect();
    Ok(if log.succeeded {
        Built::Ready(launch)
    } else if errors.iter().all(|line| line.contains(DRIVER)) {
        Built::NoFunction
    } else {
        Built::Failed(errors.join("\n"))
    })
}

fn compile(job: &Job, files: &str) -> Result<Log> {
    job.tool(&format!("go build -o program.exe {files}"), &[])
}

fn defines_what_is_missing(code: &str, log: &str) -> bool {
    let tokens = Tokens::new(code);
    let lines = log.lines().filter(|line| !line.contains(DRIVER));
    let mut missing = lines.filter_map(|line| Some(line.split_once("undefined: ")?.1));
    missing.any(|name| {
        ["func", "type", "var", "const"]
            .iter()
            .any(|keyword| tokens.find(&[keyword, name]).next().is_some())
    })
}

fn call(tokens: &Tokens) -> String {
    for name in FUNCTION_NAMES {
        if tokens.find(&["func", name]).next().is_some() {
            return name.to_owned();
        } else if let Some(receiver) = tokens.find(&["_", ")", name, "("]).next() {
            return format!("new({}).{name}", tokens.text(receiver));
        }
    }
    FUNCTION_NAMES[0].to_owned()
}

/// Joins the driver's package, sets any `main` aside, and imports what is used.
fn adapted(source: &str) -> String {
    let tokens = Tokens::new(source);
    let mut code = source.to_owned();
    if let Some(start) = tokens.find(&["package"]).next() {
        let last = if tokens.text(start + 2) == ";" { ";" } else { tokens.text(start + 1) };
        tokens.erase(&mut code, start, last);
    }
    if let Some(start) = tokens.find(&["func", "main", "("]).next() {
        let at = tokens.0[start + 1].at;
        code.replace_range(at..at + "main".len(), "_   ");
    }
    let mut head = "package main; ".to_owned();
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_used = tokens
            .find(&[name, "."])
            .any(|index| tokens.text(index + 2).starts_with(char::is_uppercase));
        if is_used && !tokens.has(&format!("\"{path}\"")) {
            head += &format!("import \"{path}\"; ");
            code += &format!("\nvar _ = {name}.{member}");
        }
    }
    head + &code
}

fn find_crash(errors: &str) -> Option<Report> {
    let starting = |prefixes: &[&str]| {
        lines_with_starts(errors).find(|(_, line)| prefixes.iter().any(|p| line.starts_with(p)))
    };
    let (start, _) = starting(&["panic: ", "fatal error: ", "runtime: "])?;
    let (_, cause) = starting(&["panic: ", "fatal error: "])?;
    Some(Report::new(errors, start, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_code_uses_and_lacks_is_imported() {
        let code = adapted(
            "package x\nimport \"sort\"\n// slices.Max\nfunc main() { sort.Ints(math.Y) }\n",
        );
        assert!(
            code.starts_with("package main; import \"math\";          \nimport \"sort\""),
            "{code}"
        );
        assert!(code.contains("func _   ()") && !code.contains("\"slices\""));
    }
}
