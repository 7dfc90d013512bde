//! From a file to a program: whether it is a function or a whole program, and for which judge.

use std::ops::RangeInclusive;

use super::build::Source;
use super::outcome::Reply;
use super::subject::{Run, Subject};
use super::{Place, Program, Settings, control};
use crate::attempt::{Attempt, Blame, NotRun, Note, Problem, RunError};
use crate::call::Call;
use crate::error::Error;
use crate::judges::{SITES, Site, UNSUPPORTED_CALLS};
use crate::languages::{Language, read_source};
use crate::text::{has_word, shown};

pub fn load(place: &Place, settings: Settings) -> Attempt<Program> {
    let language = Language::of(&place.path).ok_or_else(|| {
        Error::new(format!(
            "{} is not a {} file: test any other program with `snl stress -- COMMAND`",
            shown(&place.path),
            Language::all_extensions(),
        ))
    })?;
    let code = read_source(&place.path).map_err(Error::cannot("read", place.name()))?;
    let source = Source { place, language, code: &code };
    if settings.to.is_some() || settings.site.takes_programs {
        as_program(source, settings)
    } else {
        as_function(source, settings)
    }
}

/// Why the judge would not run the program, though it answers here. That can take a while to find
/// out, so it is asked only before a pass is reported.
pub fn rejection(program: &Program) -> Attempt<Option<NotRun>> {
    let Some(build) = program.build() else { return Ok(None) };
    if let Some(mut failure) = failed_load(program).cloned() {
        failure.notes.extend(control::check(build.language, true, &build.settings)?);
        return Ok(Some(failure));
    }
    if !build.launch.took_shortcut {
        return Ok(None);
    }
    if let Some(known) = build.rejection.get() {
        return Ok(known.clone());
    }
    let settings = Settings { may_take_shortcut: false, ..build.settings };
    let rejection = match load_or_check_toolchain(build.source(), build.call, settings) {
        Ok(_) => None,
        Err(RunError::NotRun(failure)) if failure.blame() != Blame::Toolchain => Some(*failure),
        Err(error) => return Err(error),
    };
    Ok(build.rejection.get_or_init(|| rejection).clone())
}

fn failed_load(program: &Program) -> Option<&NotRun> {
    match program {
        Program::Function(function) => function.failed_load.as_ref(),
        Program::Whole(_) => None,
    }
}

/// Whether code could get the judge's function without naming it.
fn may_import_function(code: &str) -> bool {
    code.contains("Solution") || code.contains("import *")
}

/// The judge whose function the code names, which is `chosen` if that will do.
fn site_named(code: &str, chosen: Site) -> Option<Site> {
    let is_named = |call: &Call| call.names.iter().any(|name| has_word(code, name));
    [chosen].into_iter().chain(SITES).find(|site| site.call.is_some_and(is_named))
}

fn as_function(source: Source, settings: Settings) -> Attempt<Program> {
    let Source { code, language, .. } = source;
    let call = settings.site.call.expect("a judge takes a function or a program");
    let unsupported = UNSUPPORTED_CALLS.into_iter().find(|(name, _)| has_word(code, name));
    let problem = match (site_named(code, settings.site), unsupported) {
        (Some(site), _) if site.judge != settings.site.judge => for_other_judge(site),
        (None, Some((function, site))) => Problem::UnsupportedFunction { function, site },
        (None, None) if !may_import_function(code) => Problem::NoFunction(call),
        _ if !language.can_make(call) => Problem::NotCallable { language: language.name, call },
        _ => return load_or_check_toolchain(source, Some(call), settings),
    };
    Err(problem.into())
}

/// A file that names a judge's function may have nothing else. It is a program if it reads its
/// input, or has a `main` that fails before it can.
fn as_program(source: Source, settings: Settings) -> Attempt<Program> {
    let code = source.code;
    let Some(site) = site_named(code, settings.site).filter(|_| !code.contains("dev/stdin")) else {
        return load_or_check_toolchain(source, None, settings);
    };
    let has_main = has_word(code, "main") || has_word(code, "__main__");
    let load = if has_main { load_or_check_toolchain } else { Program::from_source };
    match load(source, None, settings) {
        Ok(Program::Whole(whole)) => {
            let (_, board) = settings.site.judge.suite().swap_remove(0);
            let reply =
                whole.subject().run(&[board], Run::ongoing(settings.timeout))?.remove(0).reply;
            let has_failed = matches!(reply, Reply::Crash(_) | Reply::Timeout);
            if whole.record().has_read_input || (has_main && has_failed) {
                return Ok(Program::Whole(whole));
            }
        }
        Ok(Program::Function(_)) => {}
        Err(RunError::NotRun(not_run)) if not_run.blame() == Blame::Solution && !has_main => {}
        Err(error) => return Err(error),
    }
    if site.judge != settings.site.judge {
        Err(for_other_judge(site).into())
    } else if settings.to.is_some() {
        Err(Problem::OnlyFunction.into())
    } else {
        as_function(source, settings)
    }
}

fn for_other_judge(site: Site) -> Problem {
    Problem::OtherJudge { function: site.call.map_or("", |call| call.names[0]), judge: site.judge }
}

/// A failure is put down to the solution only once the control has passed.
fn load_or_check_toolchain(
    source: Source,
    call: Option<&'static Call>,
    settings: Settings,
) -> Attempt<Program> {
    match load_whole_or_marked(source, call, settings) {
        Err(RunError::NotRun(mut not_run)) if not_run.blame() == Blame::Solution => {
            let older = control::check(source.language, call.is_some(), &settings)?;
            not_run.notes.extend(older);
            Err(RunError::NotRun(not_run))
        }
        loaded => loaded,
    }
}

/// Uses the whole file if it builds and loads, and otherwise what is between its markers.
fn load_whole_or_marked(
    source: Source,
    call: Option<&'static Call>,
    settings: Settings,
) -> Attempt<Program> {
    let whole = Program::from_source(source, call, settings);
    let failure = match &whole {
        Ok(program) => failed_load(program),
        Err(RunError::NotRun(failure)) if failure.blame() != Blame::Toolchain => Some(&**failure),
        Err(_) => None,
    };
    let (Some(failure), Some(marked)) = (failure, marked_code(source.code)) else { return whole };
    let is_in_marked_code = failure.line.is_some_and(|line| marked.lines.contains(&line));
    let note = Note::CutToMarkers(marked.lines.clone());
    match Program::from_source(Source { code: &marked.code, ..source }, call, settings) {
        Ok(program) => {
            program.build().into_iter().for_each(|build| build.add_note(note.clone()));
            Ok(program)
        }
        // An error in the marked code may not be all that the cut left broken.
        Err(RunError::NotRun(_)) if is_in_marked_code => whole,
        Err(RunError::NotRun(mut cut)) => {
            cut.notes.push(note);
            Err(RunError::NotRun(cut))
        }
        Err(error) => Err(error),
    }
}

/// The code that goes to the judge, which editor plug-ins mark with comments.
struct MarkedCode {
    /// The file with every other line blanked, so that none moves.
    code: String,
    lines: RangeInclusive<u32>,
}

fn marked_code(source: &str) -> Option<MarkedCode> {
    let mut code = String::new();
    let mut kept: Vec<u32> = Vec::new();
    let mut is_inside = false;
    for (number, line) in (1..).zip(source.lines()) {
        is_inside &= !line.contains("@lc code=end");
        if is_inside {
            code += line;
            kept.push(number);
        }
        code.push('\n');
        is_inside |= line.contains("@lc code=start") || line.contains("@lc code=begin");
    }
    Some(MarkedCode { code, lines: *kept.first()?..=*kept.last()? })
}

#[cfg(test)]
mod tests {
    #[test]
    fn markers_keep_line_numbers() {
        let marked = super::marked_code("a\n# @lc code=begin\nb\n# @lc code=end\nc").unwrap();
        assert_eq!((&*marked.code, marked.lines), ("\n\nb\n\n\n", 3..=3));
        assert!(super::marked_code("a\nb").is_none());
    }
}
