use std::ffi::OsStr;

use super::neighbours::{self, Neighbour};
use super::tokens::Tokens;
use super::{
    Attempt, COPY, Call, Cause, Control, DRIVER, Job, Language, Launch, Log, Problem, Report,
    Signs, Syntax, words,
};
use crate::platform::StackSignal;

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    part_extensions: &[],
    build,
    find_crash,
    signs: Signs {
        out_of_memory: &["OutOfMemoryError"],
        driver: &["snl.Driver", "internal.reflect", "reflect.Method"],
        ..Signs::NONE
    },
    syntax: Syntax { after_parameters: &["{", "throws"], ..Syntax::BRACES },
    takes_any_call: true,
    control: Control {
        function: "class Solution { int snakesAndLadders(int[][] board) { return 1; } }",
        program: "class Main { public static void main(String[] words) throws Exception { \
            System.in.read(); System.out.println(1); } }",
    },
    older_version: |job| Ok(job.tool("javac -version", &[])?.older_than("javac", "Java", "21")),
};

const IMPORTS: &str = "import java.math.*; import java.util.*; import java.util.concurrent.*; \
    import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.stream.*; \
    import javafx.util.*; ";
const TYPE_KEYWORDS: [&str; 3] = ["class", "interface", "enum"];
/// They start sooner, and leave no files behind.
const JVM_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

fn build(job: &Job) -> Attempt<Launch> {
    let java = format!(
        "java {} -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Xss64m -Xmx{}m -cp classes",
        JVM_FLAGS.join(" "),
        job.heap_mb()
    );
    let launch = |class: &str| Launch {
        words: words(&format!("{java} {class}")),
        stack_signal: Some(StackSignal::Quit),
        ..Launch::default()
    };
    // Before Java 9, javac does not make this folder.
    job.write("classes/empty", "")?;
    let Some(call) = job.call else {
        job.write(&format!("{COPY}.java"), &in_no_package(job.code))?;
        compile_with_neighbours(job, "", "")?.checked()?;
        // Baekjoon sets these properties, and programs test them to decide where to read.
        let class = main_class(job.code).ok_or(Problem::NoMain)?;
        return Ok(launch(&format!("-DONLINE_JUDGE=1 -DBOJ=1 {class}")));
    };

    let code = in_a_class(call, in_no_package(job.code));
    job.write(&format!("{COPY}.java"), &(IMPORTS.to_owned() + &code))?;
    job.write(&format!("{DRIVER}.java"), include_str!("java/Driver.java"))?;
    job.write("javafx/Pair.java", include_str!("java/Pair.java"))?;
    let mut log =
        compile_with_neighbours(job, IMPORTS, &format!("{DRIVER}.java javafx/Pair.java"))?;
    // An error on the first line quotes our imports, and has its pointer that far along.
    log.text = log.text.replace(IMPORTS, "").replace(&" ".repeat(IMPORTS.len()), "");
    log.checked()?;
    Ok(launch(&format!("snl.Driver {}", call.words())))
}

/// It is first built alone, as on the judge. Only if that fails can a class beside it hide the
/// library's.
fn compile_with_neighbours(job: &Job, imports: &str, our_files: &str) -> Attempt<Log> {
    let compile_with = |beside: &[&Neighbour]| {
        let mut files = format!("{our_files} {COPY}.java");
        for Neighbour { copy, code, .. } in beside {
            job.write(copy, &(imports.to_owned() + &in_no_package(code)))?;
            files += &format!(" {copy}");
        }
        let log = compile(job, &files, "classes".as_ref())?;
        // The compiler can find a package of the user's by itself.
        let lacks_package = log.text.contains(" does not exist");
        if lacks_package { compile(job, &files, &job.search_path()) } else { Ok(log) }
    };
    let alone = compile_with(&[])?;
    if alone.succeeded {
        Ok(alone)
    } else {
        neighbours::build_with(job, "java", alone, &compile_with)
    }
}

/// The class with a `main` that Java can start. Of several, the judge takes `Main` or `Solution`.
fn main_class(code: &str) -> Option<String> {
    let tokens = Tokens::new(code);
    let classes = tokens.declarations(&["main"], &TYPE_KEYWORDS).into_iter().filter_map(|main| {
        let after = tokens.0[main.index + 2..].iter().map(|token| token.text);
        let parameters: Vec<&str> = after.take_while(|&text| text != ")").collect();
        let is_list = parameters.contains(&"[") || parameters.contains(&".");
        let takes_words = parameters.contains(&"String") && is_list && !parameters.contains(&",");
        let names: Vec<&str> = main.owners.iter().map(|&(_, name)| name).collect();
        // From Java 25, `main` needs no parameter, and no class round it.
        let class = if names.is_empty() { COPY.to_owned() } else { names.join("$") };
        (takes_words || parameters.is_empty()).then_some((takes_words, class))
    });
    let best = classes.min_by_key(|(takes_words, class)| {
        (!takes_words, !matches!(class.as_str(), "Main" | "Solution"))
    });
    best.map(|(_, class)| class)
}

/// A method that was kept without its class gets one.
fn in_a_class(call: &Call, code: String) -> String {
    let tokens = Tokens::new(&code);
    let found = tokens.function_to_call(call.names, &TYPE_KEYWORDS);
    if !found.is_some_and(|found| found.owners.is_empty()) {
        return code;
    }
    let last_import = tokens.find(&["import"]).last();
    let end =
        last_import.and_then(|start| tokens.0[start..].iter().find(|token| token.text == ";"));
    let (imports, members) = code.split_at(end.map_or(0, |end| end.at + 1));
    format!("{imports} class Solution {{ {members}\n}}")
}

fn compile(job: &Job, files: &str, sources: &OsStr) -> Attempt<Log> {
    let flags = JVM_FLAGS.map(|flag| format!("-J{flag}")).join(" ");
    let options = "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 -nowarn -proc:none -Xmaxerrs 9999";
    job.tool(&format!("javac {flags} {options} -d classes {files} -sourcepath"), &[sources])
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
    let cause = Cause::reported(cause.trim_start_matches("java.lang."));
    Some(Report { start, ..Report::new(errors, origin, cause) })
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
