use super::tokens::Tokens;
use super::{Built, COPY, DRIVER, Job, Language, Launch, Log, Report, words};
use crate::error::Result;

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    signature: "int snakesAndLadders(int[][] board)",
    build,
    find_crash,
    not_provided: &[],
};

const IMPORTS: &str = "import java.math.*; import java.util.*; import java.util.concurrent.*; \
    import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.stream.*; \
    import javafx.util.*; ";
/// They start sooner, and leave no files behind.
const JVM_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

fn build(job: &Job) -> Result<Built> {
    let tokens = Tokens::new(job.code);
    let java = format!(
        "java {} -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Xss64m -Xmx{}m -cp classes",
        JVM_FLAGS.join(" "),
        job.heap_mb()
    );
    let launch =
        |class: &str| Launch { words: words(&format!("{java} {class}")), ..Launch::default() };
    if job.is_whole {
        job.write(&format!("{COPY}.java"), &in_no_package(job.code))?;
        let log = compile(job, &format!("{COPY}.java"))?;
        let mains = tokens.declarations(&["main"], &["class", "interface", "enum"]);
        let owners: Vec<&str> =
            mains.iter().take(1).flat_map(|main| &main.owners).map(|&(_, name)| name).collect();
        return Ok(if log.succeeded && owners.is_empty() {
            Built::Failed("no class has a main method".to_owned())
        } else {
            log.built(launch(&owners.join("$")))
        });
    }

    job.write(&format!("{COPY}.java"), &(IMPORTS.to_owned() + &in_no_package(job.code)))?;
    job.write(&format!("{DRIVER}.java"), include_str!("java/Driver.java"))?;
    job.write("javafx/Pair.java", include_str!("java/Pair.java"))?;
    let mut files = format!("{DRIVER}.java javafx/Pair.java {COPY}.java");
    let mut log = compile(job, &files)?;
    // Classes beside it are added only if it lacks one, so that none can hide the library's.
    let mut neighbours = if log.succeeded { Vec::new() } else { job.neighbours("java") };
    while let Some(index) = neighbours.iter().position(|(name, _)| is_missing(name, &log.text)) {
        let (name, code) = neighbours.swap_remove(index);
        job.write(&name, &(IMPORTS.to_owned() + &in_no_package(&code)))?;
        files = format!("{files} {name}");
        log = compile(job, &files)?;
    }
    // An error on the first line quotes our imports, and has its pointer that far along.
    log.text = log.text.replace(IMPORTS, "").replace(&" ".repeat(IMPORTS.len()), "");
    Ok(log.built(launch("snl.Driver")))
}

fn compile(job: &Job, files: &str) -> Result<Log> {
    let flags = JVM_FLAGS.map(|flag| format!("-J{flag}")).join(" ");
    let options =
        "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 -nowarn -proc:none";
    job.tool(&format!("javac {flags} {options} -d classes {files}"), &[])
}

fn is_missing(file: &str, log: &str) -> bool {
    let mut symbols = log.lines().filter(|line| line.trim_start().starts_with("symbol:"));
    symbols.any(|line| line.split(' ').next_back() == file.strip_suffix(".java"))
}

/// Leaves the package, and lets a class have any name whatever the file's is.
fn in_no_package(source: &str) -> String {
    let tokens = Tokens::new(source);
    let mut code = source.to_owned();
    let mut depth = 0;
    for (index, token) in tokens.0.iter().enumerate() {
        match token.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            "package" => tokens.erase(&mut code, index, ";"),
            "public" if depth == 0 => tokens.erase(&mut code, index, "public"),
            _ => {}
        }
    }
    code
}

fn find_crash(errors: &str) -> Option<Report> {
    let start = errors.rfind("Exception in thread \"")?;
    // The last cause is where it began.
    let (marker, origin) = match errors[start..].rfind("Caused by: ") {
        Some(at) => (": ", start + at),
        None => ("\" ", start),
    };
    let (_, cause) = errors[origin..].lines().next()?.split_once(marker)?;
    Some(Report { start, ..Report::new(errors, origin, cause.trim_start_matches("java.lang.")) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_leave_comments_strings_and_members_alone() {
        let source =
            "/* package a; */ package a.b;\npublic class X { public String s = \"public\"; }";
        let edited =
            "/* package a; */             \n       class X { public String s = \"public\"; }";
        assert_eq!(in_no_package(source), edited);
    }
}
