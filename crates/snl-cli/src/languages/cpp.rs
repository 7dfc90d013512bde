//! The judge includes the whole standard library, and compiling that takes nearly all of a build's
//! time. So the first try has only the headers that the solution's words call for. That is
//! a shortcut: a global such as `visit` may clash with a header that was left out. So the
//! compiler's front end checks the code against the whole library meanwhile.

use std::sync::Mutex;

use super::compiler::{self, Compiler};
use super::tokens::Tokens;
use super::{COPY, Control, DRIVER, ErrorPatterns, Job, Language, Launch, Syntax, sanitizers};
use crate::attempt::{Attempt, Note, Problem};
use crate::call::Call;

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    part_extensions: compiler::PART_EXTENSIONS,
    chooses_neighbours: false,
    find_toolchain: |probe| COMPILER.find(probe),
    build,
    find_crash: sanitizers::find_crash,
    errors: ErrorPatterns {
        out_of_memory: &["out of memory", "out-of-memory", "bad_alloc"],
        renamed: &[("snl_unused_main", "main")],
        ..ErrorPatterns::NONE
    },
    syntax: Syntax {
        after_parameters: &["{", "-", "const", "final", "noexcept", "override", "try"],
        owner_keywords: &["class", "struct", "namespace"],
        ..Syntax::BRACES
    },
    takes_any_call: true,
    control: Control {
        function: "int snakesAndLadders(vector<vector<int>>& board) { return 1; }",
        program: "#include <iostream>\nint main() { std::cin.get(); std::cout << 1; }",
    },
    older_version: |probe, toolchain| {
        let version =
            COMPILER.version_without(probe, toolchain, "__cpp_explicit_this_parameter")?;
        Ok(version.map(|ours| Note::OlderToolchain { ours, judges: "Clang with C++23".to_owned() }))
    },
};

static COMPILER: Compiler = Compiler {
    names: &["c++", "g++", "clang++"],
    language: "c++",
    extension: "cpp",
    sanitizers: "-fsanitize=address,undefined",
    standards: &["-std=gnu++2c", "-std=gnu++2b", "-std=gnu++2a", "-std=gnu++17"],
    has_sanitizers: Mutex::new(None),
};

/// The headers that cost next to nothing once `<vector>` is there.
const ALWAYS: &str =
    "cassert cctype cfloat climits cstdint cstdio cstdlib cstring limits tuple utility vector";
/// Headers, with the words that call for them beside their own names.
const ON_DEMAND: [(&str, &str); 19] = [
    (
        "algorithm",
        "reverse sort find count min max min_element max_element any_of all_of clamp ranges",
    ),
    ("array", ""),
    ("bitset", ""),
    ("cmath", "abs ceil floor pow sqrt log INFINITY"),
    ("deque", ""),
    ("functional", "function"),
    ("iostream", "cout cerr cin endl ios ios_base"),
    ("list", ""),
    ("map", "multimap"),
    ("memory", "unique_ptr shared_ptr make_unique"),
    ("numeric", "iota accumulate"),
    ("optional", ""),
    ("queue", "priority_queue"),
    ("ranges", "views"),
    ("set", "multiset"),
    ("stack", ""),
    ("string", "to_string"),
    ("unordered_map", ""),
    ("unordered_set", ""),
];
const THE_REST: &str = "any bit charconv chrono compare complex concepts ctime forward_list fstream \
    iomanip iterator numbers random regex span sstream stdexcept string_view thread type_traits valarray variant";

fn build(job: &Job) -> Attempt<Launch> {
    job.write(format!("{COPY}.cpp"), job.code)?;
    let tokens = Tokens::new(job.code);
    let inputs = match job.call {
        None => format!("{COPY}.cpp"),
        Some(call) => {
            let types: Vec<String> =
                call.depths().map(|depth| format!("snl_depth{depth}")).collect();
            let driver =
                include_str!("cpp/driver.cpp").replace("SNL_PARAMETERS", &types.join(", "));
            job.write(format!("{DRIVER}.cpp"), &driver)?;
            let streams = if tokens.has("cout") { "-DSNL_USES_COUT" } else { "" };
            format!("{streams} -DSNL_CALL={} {DRIVER}.cpp", function(call, &tokens))
        }
    };

    let program = format!("{inputs} -o program.exe");
    job.write("whole/bits/stdc++.h", &whole_library())?;

    // A whole program has only the headers that it includes.
    let has_library = job.call.is_some() || job.code.contains("bits/");
    if job.may_take_shortcut && has_library {
        (job.start_check)(compiler::syntax_check(job, &format!("-isystem whole {inputs}")))?;
        job.write("needed/bits/stdc++.h", &headers_for(&tokens))?;
        let quick = COMPILER.compile(job, &format!("-isystem needed {program}"))?;
        if quick.succeeded {
            return Ok(Launch { took_shortcut: true, ..sanitizers::built(job, &COMPILER, quick)? });
        }
    }
    let compile = |arguments: &str| COMPILER.compile(job, &format!("-isystem whole {arguments}"));
    let Some(call) = job.call else {
        return sanitizers::built(job, &COMPILER, compile(&program)?);
    };
    // Without the call, every error is the solution's own.
    let check_alone = || compile(&format!("-fsyntax-only {DRIVER}.cpp"))?.checked();
    // After a shortcut that failed, it most likely has such an error.
    if job.may_take_shortcut {
        check_alone()?;
    }
    let full = compile(&program)?;
    if !full.succeeded && !job.may_take_shortcut {
        check_alone()?;
    }
    if sanitizers::blames_driver(&full) {
        return Err(Problem::NoFunction(call).into());
    }
    sanitizers::built(job, &COMPILER, full)
}

/// An expression for the function, with no spaces in it.
fn function(call: &Call, tokens: &Tokens) -> String {
    let Some(found) = CPP.syntax.function_to_call(tokens, call.names) else {
        return format!("snl_fresh<Solution>()->{}", call.names[0]);
    };
    let name = tokens.text(found.index);
    let named = found.owners.iter().filter(|&&(_, owner)| owner != "{");
    let path: String = named.map(|(_, owner)| format!("::{owner}")).collect();
    // A method may be defined outside its class, as `Solution::name`.
    let mut class = String::new();
    let mut start = found.index;
    while start >= 3 && [tokens.text(start - 2), tokens.text(start - 1)] == [":", ":"] {
        start -= 3;
        class.insert_str(0, &format!("::{}", tokens.text(start)));
    }
    if !class.is_empty() || matches!(found.owners.last(), Some(("class" | "struct", _))) {
        format!("snl_fresh<{path}{class}>()->{name}")
    } else {
        format!("{path}::{name}")
    }
}

fn headers_for(tokens: &Tokens) -> String {
    let is_wanted = |(header, words): &&(&str, &str)| {
        tokens.has(header) || words.split(' ').any(|word| tokens.has(word))
    };
    let wanted = ON_DEMAND.iter().filter(is_wanted).map(|&(header, _)| header);
    ALWAYS.split(' ').chain(wanted).map(include).collect()
}

/// A `<bits/stdc++.h>` for any compiler. Only GCC's library has one of its own.
fn whole_library() -> String {
    let headers =
        ALWAYS.split(' ').chain(ON_DEMAND.map(|(header, _)| header)).chain(THE_REST.split(' '));
    format!(
        "#if __has_include_next(<bits/stdc++.h>)\n#include_next <bits/stdc++.h>\n#else\n{}#endif\n",
        headers.map(include).collect::<String>()
    )
}

fn include(header: &str) -> String {
    format!("#if __has_include(<{header}>)\n#include <{header}>\n#endif\n")
}
