use std::ffi::OsString;
use std::process::Command;
use std::sync::OnceLock;

use super::{Built, COPY, DRIVER, Job, Language, Launch, Report, lines_named, lines_with_starts};
use crate::error::{Blame, Error, Result};
use crate::platform::PYTHONS;

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    signature: "def snakesAndLadders(self, board)",
    build,
    find_crash,
    not_provided: &[
        ("No module named 'sortedcontainers'", "sortedcontainers"),
        ("NameError: name 'Sorted", "sortedcontainers"),
        ("No module named 'numpy'", "numpy"),
        ("Missing parentheses in call to 'print'", "Python 2"),
        ("name 'xrange' is not", "Python 2"),
        ("name 'raw_input' is not", "Python 2"),
        ("name 'unicode' is not", "Python 2"),
        ("name 'long' is not", "Python 2"),
        ("no attribute 'maxint'", "Python 2"),
        ("no attribute 'iteritems'", "Python 2"),
        ("no attribute 'has_key'", "Python 2"),
        ("No module named 'Queue'", "Python 2"),
    ],
};

fn build(job: &Job) -> Result<Built> {
    job.write(&format!("{COPY}.py"), job.code)?;
    let mut launch = Launch {
        words: vec![interpreter(job)?, "-B".into(), "-Xutf8".into()],
        when_watched: vec![("PYTHONUNBUFFERED", "1".to_owned())],
        ..Launch::default()
    };
    if job.is_whole {
        let mut check = Command::new(&launch.words[0]);
        check.args(["-m", "py_compile", &format!("{COPY}.py")]);
        launch.words.push(format!("{COPY}.py").into());
        return Ok((job.run_tool)(check)?.built(launch));
    }
    job.write(&format!("{DRIVER}.py"), include_str!("python/driver.py"))?;
    launch.words.extend([format!("{DRIVER}.py").into(), job.source.into()]);
    // The judge's template for Python 2, where `/` between integers gives an integer.
    if job.code.contains("Solution(object)") && !job.code.contains("//") && job.code.contains('/') {
        launch.notes.push(
            "This looks like Python 2, but was run as Python 3, where dividing integers needs //."
                .to_owned(),
        );
    }
    Ok(Built::Ready(launch))
}

/// The real program, because a launcher in front of it can double the time of every start.
fn interpreter(job: &Job) -> Result<OsString> {
    static FOUND: OnceLock<OsString> = OnceLock::new();
    if let Some(found) = FOUND.get() {
        return Ok(found.clone());
    }
    for name in PYTHONS {
        match job
            .tool(&format!("{name} -Xutf8 -c"), &["import sys; print(sys.executable)".as_ref()])
        {
            Ok(log) if log.succeeded => {
                return Ok(FOUND
                    .get_or_init(|| log.text.lines().next().unwrap_or(name).into())
                    .clone());
            }
            Ok(_) | Err(Error::Unbuilt(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Err(Error::unbuilt(
        Blame::Toolchain,
        format!("needs {}, which is not installed or not on the PATH", PYTHONS[0]),
    ))
}

fn find_crash(errors: &str) -> Option<Report> {
    let start =
        errors.rfind("Traceback (most recent call last):").or_else(|| errors.find("  File \""))?;
    let traceback = &errors[start..];
    let (end, cause) =
        lines_with_starts(traceback).skip(1).find(|(_, line)| !line.starts_with(' '))?;
    Some(Report { start, cause: cause.to_owned(), line: lines_named(&traceback[..end]).last() })
}
