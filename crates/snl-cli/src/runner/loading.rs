//! From a file to a program: whether it is a function or a whole program, and for which judge.

use std::sync::Mutex;

use super::build::Build;
use super::driver::Driver;
use super::{Kind, Place, Program, Reply, Settings, blame, markers, whole};
use crate::error::{Blame, Error, Result, Unbuilt};
use crate::judges::{SITES, Site, UNSUPPORTED_CALLS};
use crate::languages::{Call, Language, read_source};
use crate::text::{has_word, shown};

/// A source file that has been read.
pub struct Source<'a> {
    pub place: &'a Place,
    pub language: &'static Language,
    pub code: &'a str,
}

impl Program {
    pub fn from_source(place: &Place, settings: Settings) -> Result<Self> {
        let path = &place.path;
        let Some(language) = Language::of(path) else {
            return Err(Error::new(format!(
                "{} is not a {} file: test any other program with `snl stress -- COMMAND`",
                shown(path),
                Language::all_extensions(),
            )));
        };
        let code = read_source(path).map_err(Error::cannot("read", place.name()))?;
        let source = Source { place, language, code: &code };
        if settings.wants_program() { source.program(settings) } else { source.function(settings) }
    }
}

impl Source<'_> {
    fn names_function_of(&self, site: Site) -> bool {
        site.call.is_some_and(|call| call.names.iter().any(|name| has_word(self.code, name)))
    }

    /// The judge whose function it names, which is `chosen` if that will do.
    fn site(&self, chosen: Site) -> Option<Site> {
        [chosen].into_iter().chain(SITES).find(|&site| self.names_function_of(site))
    }

    fn function(&self, settings: Settings) -> Result<Program> {
        let chosen = settings.site;
        let call = chosen.call.expect("a judge takes a function or a program");
        let unsupported = UNSUPPORTED_CALLS.iter().find(|(name, _)| has_word(self.code, name));
        let may_import_it = self.code.contains("Solution") || self.code.contains("import *");
        match (self.site(chosen), unsupported) {
            (Some(site), _) if site.judge != chosen.judge => Err(for_other_judge(site)),
            (None, Some((name, site))) => {
                let problem = format!("has {name}, the function of {site}, which is not supported");
                Err(Error::unbuilt(Blame::Unsupported, problem))
            }
            (None, None) if !may_import_it => Err(no_function(self.language, chosen)),
            _ if !call.languages.contains(&self.language.name) => {
                let (name, languages) = (call.names[0], call.languages.join(", "));
                let problem = format!(
                    "is in {}, but {name} can be called only in {languages}",
                    self.language.name
                );
                Err(Error::unbuilt(Blame::Unsupported, problem))
            }
            _ => self.load_fairly(Some(call), settings),
        }
    }

    /// A file that names a judge's function may have nothing else. It is a program if it reads its
    /// input, or has a `main` that fails before it can.
    fn program(&self, settings: Settings) -> Result<Program> {
        let Some(site) = self.site(settings.site).filter(|_| !self.code.contains("dev/stdin"))
        else {
            return self.load_fairly(None, settings);
        };
        let has_main = has_word(self.code, "main") || has_word(self.code, "__main__");
        let built =
            if has_main { self.load_fairly(None, settings) } else { self.load(None, settings) };
        match built {
            Ok(program) => {
                let (_, board) = settings.site.judge.suite().swap_remove(0);
                let reply = whole::ask_one(&program, &board, settings.timeout, false)?.reply;
                let has_failed = matches!(reply, Reply::Crash(_) | Reply::Timeout);
                if program.record().has_read_input || (has_main && has_failed) {
                    return Ok(program);
                }
            }
            Err(Error::Unbuilt(unbuilt)) if unbuilt.blame == Blame::Solution && !has_main => {}
            Err(error) => return Err(error),
        }
        if site.judge != settings.site.judge {
            Err(for_other_judge(site))
        } else if settings.to.is_some() {
            let problem = "has only a function, and reads no input: leave out --to".to_owned();
            Err(Error::unbuilt(Blame::Unsupported, problem))
        } else {
            self.function(settings)
        }
    }

    /// A failure is put down to the solution only once the control has passed.
    fn load_fairly(&self, call: Option<&'static Call>, settings: Settings) -> Result<Program> {
        match self.load_whole_or_marked(call, settings) {
            Err(Error::Unbuilt(unbuilt)) if unbuilt.blame == Blame::Solution => {
                let doubt = blame::check_toolchain(self.language, call.is_some(), &settings)?;
                Err(Error::Unbuilt(Unbuilt { doubt, ..unbuilt }))
            }
            loaded => loaded,
        }
    }

    /// Uses the whole file if it builds and loads, and otherwise what is between its markers.
    fn load_whole_or_marked(
        &self,
        call: Option<&'static Call>,
        settings: Settings,
    ) -> Result<Program> {
        let (whole, marked) = match (self.load(call, settings), markers::find(self.code)) {
            (Err(Error::Unbuilt(whole)), Some(marked)) if whole.blame != Blame::Toolchain => {
                (whole, marked)
            }
            (loaded, _) => return loaded,
        };
        match (Source { code: &marked.code, ..*self }).load(call, settings) {
            Ok(program) => {
                program.add_note(marked.note());
                Ok(program)
            }
            // An error in the marked code may not be all that the cut left broken.
            Err(Error::Unbuilt(_))
                if whole.line.is_some_and(|line| marked.lines.contains(&line)) =>
            {
                Err(Error::Unbuilt(whole))
            }
            Err(Error::Unbuilt(mut cut)) => {
                cut.log = format!("{}\n{}", cut.log, marked.note());
                Err(Error::Unbuilt(cut))
            }
            Err(error) => Err(error),
        }
    }

    /// With no `call`, as a whole program.
    pub fn load(&self, call: Option<&'static Call>, settings: Settings) -> Result<Program> {
        let build = Build::new(self.language, self.place, self.code, call, &settings)?;
        let mut notes = build.launch.notes.clone();
        let kind = if call.is_some() {
            let (driver, more) = Driver::start(&build, &settings, settings.is_watched)?;
            notes.extend(more);
            Kind::Function(Box::new(Mutex::new(Some(driver))), build)
        } else {
            Kind::Whole(build)
        };
        let program = Program::new(kind, settings);
        program.record().notes = notes;
        Ok(program)
    }
}

fn for_other_judge(site: Site) -> Error {
    let name = site.call.map_or("", |call| call.names[0]);
    let problem = format!("has {name}, the function of another judge: use --judge {}", site.judge);
    Error::unbuilt(Blame::Unsupported, problem)
}

pub fn no_function(language: &Language, site: Site) -> Error {
    let call = site.call.expect("only a function is looked for");
    let problem = format!("has no function to call: looked for a public {}", call.signature());
    let log = format!(
        "It may be a method or a free function, named {} or {}, with the judge's types.\n\
        For a whole {} program that reads its input, use --judge baekjoon, --judge hackerrank, --to grid or --to json.",
        call.names[0], call.names[1], language.name,
    );
    Error::Unbuilt(Unbuilt { log, ..Unbuilt::new(Blame::Solution, problem) })
}
