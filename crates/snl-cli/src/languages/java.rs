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
    if log.text.contains("cannot find symbol") {
        let mut neighbours = job.neighbours("java");
        let mut code = job.code.to_owned();
        while let Some(index) = neighbours.iter().position(|(name, _)| lacks(&code, name)) {
            let (name, neighbour) = neighbours.swap_remove(index);
            job.write(&name, &(IMPORTS.to_owned() + &in_no_package(&neighbour)))?;
            files = format!("{files} {name}");
            code = format!("{code}\n{neighbour}");
        }
        if code != job.code {
            log = compile(job, &files)?;
        }
    }
    log.text = log.text.replace(IMPORTS, "");
    Ok(log.built(launch("snl.Driver")))
}

fn compile(job: &Job, files: &str) -> Result<Log> {
    let flags = JVM_FLAGS.map(|flag| format!("-J{flag}")).join(" ");
    let options =
        "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 -nowarn -proc:none";
    job.tool(&format!("javac {flags} {options} -d classes {files}"), &[])
}

/// Whether the code uses the file's class, and does not declare it.
fn lacks(code: &str, file: &str) -> bool {
    let tokens = Tokens::new(code);
    let class = file.trim_end_matches(".java");
    let is_declared = ["class", "interface", "enum", "record"]
        .iter()
        .any(|keyword| tokens.find(&[keyword, class]).next().is_some());
    tokens.has(class) && !is_declared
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
