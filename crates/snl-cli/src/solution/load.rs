//! From a file to a program: whether it is a function or a whole program, and for which judge.

use std::ops::RangeInclusive;

use super::build::Source;
use super::outcome::Reply;
use super::subject::{Run, Subject};
use super::{Place, Program, Settings, control};
use crate::attempt::{Attempt, Blame, NotRun, Note, Problem, RunError, unless_not_run};
use crate::call::Call;
use crate::error::Error;
use crate::judges::{SITES, Site, UNSUPPORTED_CALLS};
use crate::languages::{Language, read_source};
use crate::text::shown;

pub fn load(place: &Place, settings: Settings) -> Attempt<Program> {
    let language = Language::of(&place.path).ok_or_else(|| {
        Error::new(format!(
            "{} is not a {} file: test any other program with `snl stress -- COMMAND`",
            shown(&place.path),
            Language::all_extensions(),
        ))
    })?;
    let code = read_source(&place.path).map_err(Error::cannot("read", place.name()))?;
    load_source(Source { place, language, code: &code }, settings)
}

pub(super) fn load_source(source: Source, settings: Settings) -> Attempt<Program> {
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
    if build.take_check().is_some_and(|check| check.succeeds()) {
        return Ok(build.rejection.get_or_init(|| None).clone());
    }
    // A build without the shortcut puts the error as any other is put.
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

/// The judge whose function the source defines, which is `chosen` if that will do.
fn site_of_function(source: Source, chosen: Site) -> Option<(Site, &'static Call)> {
    let syntax = &source.language.syntax;
    let tokens = syntax.tokens(source.code);
    let mut calls = [chosen].into_iter().chain(SITES).filter_map(|site| Some((site, site.call?)));
    calls.find(|(_, call)| syntax.defines(&tokens, call.names))
}

fn as_function(source: Source, settings: Settings) -> Attempt<Program> {
    let language = source.language;
    let call = settings.site.call.expect("a judge takes a function or a program");
    if let Some(problem) = lack_of_function(source, call, settings.site) {
        Err(problem.into())
    } else if !language.can_make(call) {
        Err(Problem::NotCallable { language: language.name, call }.into())
    } else {
        load_or_check_toolchain(source, Some(call), settings)
    }
}

/// What a source has in place of the judge's function, if it never names that. A whole program
/// would only fail for lack of input if the driver were asked.
fn lack_of_function(source: Source, call: &'static Call, chosen: Site) -> Option<Problem> {
    let syntax = &source.language.syntax;
    let tokens = syntax.tokens(source.code);
    if call.names.iter().any(|name| tokens.has(name)) {
        return None;
    } else if let Some((site, other)) = site_of_function(source, chosen) {
        return Some(Problem::OtherJudge { function: other.names[0], judge: site.judge });
    }
    let unsupported =
        UNSUPPORTED_CALLS.into_iter().find(|(name, _)| syntax.defines(&tokens, &[name]));
    let may_import_it = tokens.has("Solution") || tokens.find(&["import", "*"]).next().is_some();
    match unsupported {
        Some((function, site)) => Some(Problem::UnsupportedFunction { function, site }),
        None => {
            (syntax.can_be_program(&tokens) && !may_import_it).then_some(Problem::NoFunction(call))
        }
    }
}

/// A file that defines a judge's function may have nothing else, or that function may be only a
/// helper of the same name. So it is taken for a function only if it does not act as a program.
fn as_program(source: Source, settings: Settings) -> Attempt<Program> {
    let program = load_or_check_toolchain(source, None, settings);
    let Some((site, call)) = site_of_function(source, settings.site) else { return program };
    if acts_as_program(source, &program, settings)? {
        return program;
    }
    let is_chosen = site.judge == settings.site.judge;
    if is_chosen && settings.to.is_none() {
        as_function(source, settings)
    } else if !loads_without_error(source, call, Settings { site, to: None, ..settings })? {
        program
    } else if is_chosen {
        Err(Problem::OnlyFunction.into())
    } else {
        Err(Problem::OtherJudge { function: call.names[0], judge: site.judge }.into())
    }
}

/// Whether it reads its input, or has a `main` that fails before it can.
fn acts_as_program(
    source: Source,
    program: &Attempt<Program>,
    settings: Settings,
) -> Attempt<bool> {
    let syntax = &source.language.syntax;
    let tokens = syntax.tokens(source.code);
    let has_main = syntax.defines(&tokens, &["main"]) || tokens.has("__name__");
    // A program that opens its input by name is not seen to read it.
    if tokens.0.iter().any(|token| token.text.contains("dev/stdin")) {
        return Ok(true);
    }
    match program {
        Ok(Program::Whole(whole)) => {
            let (_, board) = settings.site.judge.suite().swap_remove(0);
            let outcomes = whole.subject().run(&[board], Run::ongoing(settings.timeout))?;
            let has_failed = matches!(outcomes[0].reply, Reply::Crash(_) | Reply::Timeout);
            Ok(whole.record().has_read_input || (has_main && has_failed))
        }
        Err(RunError::NotRun(failure)) if failure.blame() == Blame::Solution => Ok(has_main),
        _ => Ok(true),
    }
}

fn loads_without_error(source: Source, call: &'static Call, settings: Settings) -> Attempt<bool> {
    if !source.language.can_make(call) {
        return Ok(false);
    }
    let loaded = unless_not_run(load_whole_or_marked(source, Some(call), settings))?;
    Ok(loaded.is_some_and(|program| failed_load(&program).is_none()))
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
