mod sources;

use std::path::{Path, PathBuf};

use super::tokens::Tokens;
use super::toolchain::program_in;
use super::{
    COPY, Control, CrashReport, DRIVER, ErrorPatterns, Job, Language, Launch, Log, Syntax,
    ToolProbe, Toolchain, lines_named, words,
};
use crate::attempt::{Attempt, Problem};
use crate::call::Call;
use crate::cause::Cause;
use crate::platform::StackSignal;
use sources::Class;

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    part_extensions: &[],
    chooses_neighbours: true,
    find_toolchain,
    build,
    find_crash,
    errors: ErrorPatterns {
        out_of_memory: &["OutOfMemoryError"],
        driver: &["snl.Driver", "internal.reflect", "reflect.Method"],
        ..ErrorPatterns::NONE
    },
    syntax: Syntax {
        after_parameters: &["{", "throws"],
        owner_keywords: &TYPE_KEYWORDS,
        ..Syntax::BRACES
    },
    takes_any_call: true,
    control: Control {
        function: "class Solution { int snakesAndLadders(int[][] board) { return 1; } }",
        program: "class Main { public static void main(String[] words) throws Exception { \
            System.in.read(); System.out.println(1); } }",
    },
    older_version: |probe, _| {
        Ok(probe.ask("javac", &["-version"])?.older_than("javac", "Java", "21"))
    },
};

/// The packages that the judge imports for a function.
const IMPORTED_PACKAGES: [&str; 7] = [
    "java.math",
    "java.util",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.function",
    "java.util.stream",
    "javafx.util",
];
const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
/// Flags with which the JVM starts sooner, and leaves no files behind.
const JVM_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

fn find_toolchain(probe: &ToolProbe) -> Attempt<Toolchain> {
    let settings =
        probe.ask("javac", &["-J-XX:-UsePerfData", "-J-XshowSettings:properties", "-J-version"])?;
    let home = settings.text.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    // Before Java 9, that is a folder inside the JDK.
    let jdk =
        home.and_then(|home| Path::new(home).ancestors().find(|folder| !folder.ends_with("jre")));
    let compiler = jdk.map(|jdk| program_in(&jdk.join("bin"), "javac"));
    let folders = jdk.map(Path::to_owned).into_iter().collect();
    Ok(Toolchain { folders, ..Toolchain::of(compiler, "javac") })
}

/// A program that comes with the compiler.
fn jdk_tool(job: &Job, name: &str) -> PathBuf {
    job.toolchain.program.with_file_name(name)
}

fn build(job: &Job) -> Attempt<Launch> {
    let launch = |class: &str| {
        let options = "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Djava.io.tmpdir=. -Xss64m";
        // Java takes no notice of `HOME`.
        let home = if job.is_confined { "-Duser.home=." } else { "" };
        let arguments =
            format!("{} {options} {home} -Xmx{}m {class}", JVM_FLAGS.join(" "), job.heap_mb());
        Launch {
            words: [vec![jdk_tool(job, "java").into()], words(&arguments)].concat(),
            environment: vec![("CLASSPATH", job.folder.join("classes").into())],
            stack_signal: Some(StackSignal::Quit),
            ..Launch::default()
        }
    };
    // Before Java 9, javac does not make this folder.
    job.write("classes/empty", "")?;
    let Some(call) = job.call else {
        let package = compile_with_neighbours(job, &in_no_package(job.code), "")?;
        let class = main_class(job.code).ok_or(Problem::NoMain)?;
        let dot = if package.is_empty() { "" } else { "." };
        // Baekjoon sets these properties, and programs test them to decide where to read.
        return Ok(launch(&format!("-DONLINE_JUDGE=1 -DBOJ=1 {package}{dot}{class}")));
    };

    job.write(format!("{DRIVER}.java"), include_str!("java/Driver.java"))?;
    job.write("javafx/Pair.java", include_str!("java/Pair.java"))?;
    let code = in_a_class(call, in_no_package(job.code));
    let package = compile_with_neighbours(job, &code, &format!("{DRIVER}.java javafx/Pair.java"))?;
    Ok(launch(&format!("-Dsnl.package={package} snl.Driver {}", call.words())))
}

/// Builds the solution, and gives the package that it was built in.
///
/// The solution is first built alone, as on the judge. Then it may use its neighbours, whose
/// classes hide the library's. Last, it may use only those that hide none.
fn compile_with_neighbours(job: &Job, code: &str, our_files: &str) -> Attempt<String> {
    let compile_with = |folder: &str,
                        package: &str,
                        sources: &[(&String, &Class)]|
     -> Attempt<Log> {
        let opening = opening(job, package);
        job.write(format!("{COPY}.java"), &(opening.clone() + code))?;
        for (path, source) in sources {
            job.write(format!("{folder}/{path}"), &source.code)?;
        }
        let mut log =
            compile(job, &format!("-sourcepath {folder} -cp {folder} {our_files} {COPY}.java"))?;
        // An error on the first line quotes our opening, and has its pointer that far along.
        log.text = log.text.replace(&opening, "").replace(&" ".repeat(opening.len()), "");
        for (path, source) in sources {
            log.text = log.text.replace(&format!("{folder}/{path}"), &source.file);
        }
        Ok(log)
    };
    let alone = compile_with("alone", "", &[])?;
    if alone.succeeded {
        return Ok(String::new());
    }
    let package = sources::package_of(job.code);
    let all = sources::find(job, &package);
    let mut sources: Vec<(&String, &Class)> = all.iter().collect();
    if sources.is_empty() {
        return alone.checked().map(|_| package);
    }
    let mut logs = vec![alone, compile_with("all", &package, &sources)?];
    if !logs[1].succeeded {
        let classes: Vec<&str> = all.values().map(|source| &*source.name).collect();
        let hiding = sources::library_names(job, &classes)?;
        sources.retain(|(_, source)| !hiding.contains(&&*source.name));
        if !hiding.is_empty() {
            logs.push(compile_with("unhiding", &package, &sources)?);
        }
    }
    let faults = |log: &Log| (!log.succeeded, lines_named(&log.text).count());
    let best = logs.into_iter().rev().min_by_key(faults).expect("there are two at least");
    best.checked().map(|_| package)
}

/// What goes before a file's first line.
fn opening(job: &Job, package: &str) -> String {
    let mut opening =
        if package.is_empty() { String::new() } else { format!("package {package}; ") };
    if job.call.is_some() {
        opening.extend(IMPORTED_PACKAGES.map(|package| format!("import {package}.*; ")));
    }
    opening
}

/// The class with a `main` that Java can start. Of several, the judge takes `Main` or `Solution`.
fn main_class(code: &str) -> Option<String> {
    let tokens = Tokens::new(code);
    let classes = JAVA.syntax.callable(&tokens, &["main"]).into_iter().filter_map(|main| {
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
    let found = JAVA.syntax.function_to_call(&tokens, call.names);
    if !found.is_some_and(|found| found.owners.is_empty()) {
        return code;
    }
    let last_import = tokens.find(&["import"]).last();
    let end =
        last_import.and_then(|start| tokens.0[start..].iter().find(|token| token.text == ";"));
    let (imports, members) = code.split_at(end.map_or(0, |end| end.at + 1));
    format!("{imports} class Solution {{ {members}\n}}")
}

fn compile(job: &Job, arguments: &str) -> Attempt<Log> {
    let flags = JVM_FLAGS.map(|flag| format!("-J{flag}")).join(" ");
    let options = "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 -nowarn -proc:none -Xmaxerrs 9999";
    job.tool(&format!("{flags} {options} -d classes {arguments}"), &[])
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

fn find_crash(errors: &str) -> Option<CrashReport> {
    let start = errors.rfind("Exception in thread \"")?;
    // The last cause is where it began.
    let (marker, origin) = match errors[start..].rfind("Caused by: ") {
        Some(at) => (": ", start + at),
        None => ("\" ", start),
    };
    let (_, cause) = errors[origin..].lines().next()?.split_once(marker)?;
    let cause = Cause::reported(cause.trim_start_matches("java.lang."));
    Some(CrashReport { start, ..CrashReport::new(errors, origin, cause) })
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
