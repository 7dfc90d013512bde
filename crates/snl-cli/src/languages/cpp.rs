//! The judge includes the whole standard library, and compiling that takes nearly all of a build's
//! time. So the first try has only the headers that the solution's words call for.

use std::sync::OnceLock;

use super::sanitizers::{self, Compiler};
use super::tokens::Tokens;
use super::{Built, COPY, DRIVER, Job, Language};
use crate::error::Result;

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    signature: "a public int snakesAndLadders(vector<vector<int>>& board)",
    build,
    find_crash: sanitizers::find_crash,
    not_provided: &[],
};

static COMPILER: Compiler = Compiler {
    name: "c++",
    extension: "cpp",
    sanitizers: "-fsanitize=address,undefined",
    standards: &["-std=gnu++2c", "-std=gnu++2b", "-std=gnu++2a", "-std=gnu++17"],
    newest: OnceLock::new(),
    has_sanitizers: OnceLock::new(),
};

/// Those that cost next to nothing once `<vector>` is there.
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

fn build(job: &Job) -> Result<Built> {
    job.write(&format!("{COPY}.cpp"), job.code)?;
    let tokens = Tokens::new(job.code);
    let compile = |arguments: &str| COMPILER.compile(job, &format!("-isystem include {arguments}"));
    let program = if job.is_whole {
        format!("{COPY}.cpp -o program.exe")
    } else {
        job.write(&format!("{DRIVER}.cpp"), include_str!("cpp/driver.cpp"))?;
        let streams = if tokens.has("cout") { "-DSNL_USES_COUT" } else { "" };
        format!("{streams} -DSNL_CALL={} {DRIVER}.cpp -o program.exe", call(&tokens))
    };

    job.write("include/bits/stdc++.h", &headers_for(&tokens))?;
    let quick = compile(&program)?;
    if quick.succeeded {
        return Ok(sanitizers::built(job, quick));
    }
    job.write("include/bits/stdc++.h", &whole_library())?;
    if job.is_whole {
        return Ok(sanitizers::built(job, compile(&program)?));
    }
    // Without the call, every error is the solution's own.
    let alone = compile(&format!("-fsyntax-only {DRIVER}.cpp"))?;
    if !alone.succeeded {
        return Ok(Built::Failed(alone.text));
    }
    let full = compile(&program)?;
    Ok(if sanitizers::blames_driver(&full) {
        Built::NoFunction
    } else {
        sanitizers::built(job, full)
    })
}

/// An expression for the function, with no spaces in it.
fn call(tokens: &Tokens) -> String {
    let Some(found) = tokens.judged_function(&["class", "struct", "namespace"]) else {
        return "snl_fresh<Solution>()->snakesAndLadders".to_owned();
    };
    let name = tokens.text(found.index);
    let named = found.owners.iter().filter(|&&(_, owner)| owner != "{");
    let path: String = named.map(|(_, owner)| format!("::{owner}")).collect();
    match found.owners.last() {
        Some(("class" | "struct", _)) => format!("snl_fresh<{path}>()->{name}"),
        _ => format!("{path}::{name}"),
    }
}

fn headers_for(tokens: &Tokens) -> String {
    let is_wanted = |(header, words): &&(&str, &str)| {
        tokens.has(header) || words.split(' ').any(|word| tokens.has(word))
    };
    let wanted = ON_DEMAND.iter().filter(is_wanted).map(|&(header, _)| header);
    ALWAYS.split(' ').chain(wanted).map(include).collect()
}

/// Only GCC's library has a `<bits/stdc++.h>` of its own.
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
