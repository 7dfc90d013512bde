use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use super::tokens::Tokens;
use super::{
    COPY, Control, CrashReport, Dialect, ErrorPatterns, Job, Language, Launch, Syntax, ToolProbe,
    Toolchain, lines_named, lines_with_starts, words,
};
use crate::attempt::{Attempt, RunError};
use crate::cause::Cause;
use crate::platform::{PYTHONS, StackSignal};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    part_extensions: &[],
    chooses_neighbours: false,
    find_toolchain,
    build,
    find_crash,
    errors: ErrorPatterns {
        not_provided: &[
            ("No module named 'sortedcontainers'", "sortedcontainers"),
            ("name 'SortedList' is not", "sortedcontainers"),
            ("name 'SortedKeyList' is not", "sortedcontainers"),
            ("name 'SortedDict' is not", "sortedcontainers"),
            ("name 'SortedSet' is not", "sortedcontainers"),
            ("No module named 'numpy'", "numpy"),
            ("Missing parentheses in call to 'print'", "Python 2"),
            ("name 'xrange' is not", "Python 2"),
            ("name 'raw_input' is not", "Python 2"),
            ("no attribute 'maxint'", "Python 2"),
            ("no attribute 'iteritems'", "Python 2"),
            ("no attribute 'has_key'", "Python 2"),
            ("No module named 'Queue'", "Python 2"),
        ],
        missing_name: &[
            "NameError",
            "AttributeError",
            "ImportError",
            "unexpected keyword argument",
            "unsupported operand type(s) for |",
        ],
        missing_module: &["No module named"],
        out_of_memory: &["MemoryError"],
        ..ErrorPatterns::NONE
    },
    syntax: Syntax {
        lex: |code| Tokens::of_python(code),
        keyword: Some("def"),
        after_parameters: &[],
        is_assignable: true,
        owner_keywords: &[],
        is_script: true,
    },
    takes_any_call: true,
    control: Control {
        function: "def snakesAndLadders(board): return 1",
        program: "input()\nprint(1)",
    },
    older_version: |probe, toolchain| {
        Ok(probe.ask(&toolchain.program, &["--version"])?.older_than("Python", "Python", "3.11"))
    },
};

const OUR_FILES: [(&str, &str); 5] = [
    ("sitecustomize.py", include_str!("python/sitecustomize.py")),
    ("snl_driver.py", include_str!("python/snl_driver.py")),
    ("snl_edits.py", include_str!("python/snl_edits.py")),
    ("snl_search.py", include_str!("python/snl_search.py")),
    ("snl_values.py", include_str!("python/snl_values.py")),
];
/// What begins the line on which `snl_values.py` gives the values at a crash.
const VALUES: &str = "snl_driver values: ";

fn build(job: &Job) -> Attempt<Launch> {
    job.write(format!("{COPY}.py"), job.code)?;
    for (name, code) in OUR_FILES {
        job.write(name, code)?;
    }
    let mut launch = Launch {
        environment: vec![
            ("PYTHONPATH", job.folder.into()),
            ("SNL_FOLDERS", env::join_paths(job.folders).unwrap_or_default()),
            ("SNL_SOURCE", job.source.into()),
        ],
        stack_signal: Some(StackSignal::Quit),
        words: job.interpreted("-B -Xutf8"),
        environment_for_detail: vec![("PYTHONUNBUFFERED", "1".to_owned())],
        ..Launch::default()
    };
    launch.environment.extend(job.toolchain.environment.clone());
    if job.is_submission {
        launch.environment.push(("SNL_IS_SUBMISSION", "1".into()));
    }
    let Some(call) = job.call else {
        job.tool(&format!("-m py_compile {COPY}.py"), &[])?.checked()?;
        launch.words.push(job.folder.join(format!("{COPY}.py")).into());
        return Ok(launch);
    };
    let running = |script: &str| {
        [launch.words.clone(), vec![job.folder.join(script).into()], words(&call.words())].concat()
    };
    launch.edit_search = running("snl_search.py");
    launch.words = running("snl_driver.py");
    if may_be_python_2(&Tokens::of_python(job.code)) {
        launch.dialect = Some(Dialect { name: "Python 2", variable: "SNL_PYTHON_2" });
    }
    Ok(launch)
}

/// Whether the code has the judge's template for Python 2, or uses a type that only that has.
fn may_be_python_2(tokens: &Tokens) -> bool {
    let has = |words: &[&str]| tokens.find(words).next().is_some();
    let is_type =
        |name: &str| has(&[name, "("]) || has(&["int", ",", name]) || has(&["str", ",", name]);
    let uses_type = |name: &str| is_type(name) && !has(&["def", name]);
    has(&["Solution", "(", "object", ")"]) || uses_type("long") || uses_type("unicode")
}

fn find_toolchain(probe: &ToolProbe) -> Attempt<Toolchain> {
    let mut names: Vec<OsString> = PYTHONS.iter().map(OsString::from).collect();
    names.extend(installers_pythons().into_iter().map(OsString::from));
    // A virtual environment's own Python is another, which has the library.
    let question = "import os, site, sys; print(sys.executable); print(site.getusersitepackages()); \
        print(os.path.join(sys.base_prefix, 'bin', 'python')); print(site.getuserbase())";
    let (name, log) = match probe.first_that_runs(&names, &["-Xutf8", "-c", question]) {
        // On Windows, uv puts a copy of us far from its Python.
        Err(RunError::NotRun(missing)) => match probe.ask("uv", &["python", "find"]) {
            Ok(log) if log.succeeded => (names[0].clone(), log),
            _ => return Err(RunError::NotRun(missing)),
        },
        found => found?,
    };
    let mut paths = log.paths().into_iter();
    let mut toolchain = Toolchain::of(paths.next(), name);
    toolchain.folders.extend(paths.next());
    toolchain.helpers.extend(paths.next());
    // Python finds the user's packages from `HOME`, which a solution has its own of.
    toolchain.environment.extend(paths.next().map(|base| ("PYTHONUSERBASE", base.into())));
    Ok(toolchain)
}

/// A wheel is installed beside the Python of its environment, or one folder below it.
fn installers_pythons() -> Vec<PathBuf> {
    let ours = env::current_exe().and_then(|path| path.canonicalize()).unwrap_or_default();
    let name = format!("python{}", env::consts::EXE_SUFFIX);
    ours.ancestors()
        .skip(1)
        .take(2)
        .map(|folder| folder.join(&name))
        .filter(|path| path.is_file())
        .collect()
}

fn find_crash(errors: &str) -> Option<CrashReport> {
    let start =
        errors.rfind("Traceback (most recent call last):").or_else(|| errors.find("  File \""))?;
    let traceback = &errors[start..];
    let (end, cause) =
        lines_with_starts(traceback).skip(1).find(|(_, line)| !line.starts_with(' '))?;
    Some(CrashReport {
        start,
        cause: Cause::reported(cause),
        line: lines_named(&traceback[..end]).last(),
        values: traceback.lines().find_map(|line| line.strip_prefix(VALUES)).map(str::to_owned),
    })
}
