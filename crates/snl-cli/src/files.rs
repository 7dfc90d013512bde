//! Listing folders, and writing files without losing anything.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use svg::parser::Event;
use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::interrupt;
use crate::text::{decoded, shown};

/// A picture's first tag must begin and end within this many bytes.
const SVG_OPENING: u64 = 1 << 16;

/// A plain file or a folder.
pub struct Listed {
    pub path: PathBuf,
    pub is_folder: bool,
}

/// What is directly in the folder, by name. Hidden entries are left out, and so are links, which
/// may lead anywhere.
pub fn list(folder: &Path) -> Vec<Listed> {
    let mut listed = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if let Ok(kind) = entry.file_type()
            && (kind.is_file() || kind.is_dir())
            && !is_hidden
        {
            listed.push(Listed { path: entry.path(), is_folder: kind.is_dir() });
        }
    }
    listed.sort_by(|first, second| first.path.as_os_str().cmp(second.path.as_os_str()));
    listed
}

/// In any letter case.
pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension()
        .is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Whether `path` is the plain file that `other` has open.
fn is_same(path: &Path, other: io::Result<Handle>) -> bool {
    // Opening a pipe to compare it could wait for ever.
    path.is_file()
        && Handle::from_path(path).is_ok_and(|handle| other.is_ok_and(|other| handle == other))
}

/// Fails if `target` is the input under any name. No input means standard input.
pub fn refuse_input(target: &Path, input: Option<&Path>) -> Result<()> {
    let is_input = match input.filter(|&input| input != Path::new("-")) {
        Some(input) => input.is_file() && is_same(target, Handle::from_path(input)),
        None => is_same(target, Handle::stdin()),
    };
    if is_input {
        return Err(Error::new(format!(
            "{} is the input, and would be lost: name another file",
            shown(target)
        )));
    }
    Ok(())
}

/// Fails if writing `target` would replace anything but an empty file or an SVG picture.
pub fn refuse_all_but_svg(target: &Path) -> Result<()> {
    let has_contents = target.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    if has_contents
        && !is_stream(target)
        && !is_svg(target).map_err(Error::cannot("read", target))?
    {
        return Err(Error::new(format!(
            "{} is not an SVG picture, and would be lost: name another file",
            shown(target)
        )));
    }
    Ok(())
}

/// Whether the file is one `<svg>` element. A web page or a program may only contain one.
fn is_svg(path: &Path) -> io::Result<bool> {
    let mut opening = Vec::new();
    decoded(File::open(path)?).take(SVG_OPENING).read_to_end(&mut opening)?;
    let opening = String::from_utf8_lossy(&opening);
    let first = svg::read(&opening)?.find(|event| {
        !matches!(event, Event::Instruction(_) | Event::Declaration(_) | Event::Comment(_))
    });
    if !matches!(first, Some(Event::Tag("svg", ..))) {
        return Ok(false);
    }
    let whole = fs::read(path)?;
    Ok(whole.trim_ascii_end().ends_with(b"</svg>") || whole.trim_ascii_end().ends_with(b"/>"))
}

/// Whether the name stands for a stream that is already open, perhaps on a log.
fn is_stream(path: &Path) -> bool {
    is_same(path, Handle::stdout())
        || is_same(path, Handle::stderr())
        || ["/dev/fd", "/proc/self/fd"]
            .iter()
            .any(|folder| path.parent() == Some(Path::new(folder)))
}

/// Replaces a plain file all at once or not at all. Writes through a link, a device or a pipe.
pub fn write_whole(path: &Path, contents: &str) -> Result<()> {
    let old = path.symlink_metadata().ok();
    if is_stream(path) {
        let append = || File::options().append(true).open(path)?.write_all(contents.as_bytes());
        return append().map_err(Error::cannot("write", path));
    } else if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents).map_err(Error::cannot("write", path));
    }
    let replace = || -> io::Result<()> {
        let draft = draft_beside(path, contents)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    interrupt::held(|| replace().map_err(Error::cannot("write", path)))
}

/// Writes a file that must not exist yet, all at once or not at all, even after Ctrl-C.
pub fn write_new(path: &Path, contents: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        draft_beside(path, contents)?
            .persist_noclobber(path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    write().map_err(Error::cannot("write", path))
}

fn draft_beside(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |at| File::create_new(at))?;
    draft.write_all(contents.as_bytes())?;
    Ok(draft)
}

/// Makes the folder if need be, and fails if it has anything in it.
pub fn claim_folder(folder: &Path) -> Result<()> {
    let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    if entries.map_err(Error::cannot("write into", folder))?.next().is_some() {
        return Err(Error::new(format!(
            "{} is not empty: name a new or empty folder",
            shown(folder)
        )));
    }
    Ok(())
}

/// Writes each `(name, contents)` as a new file in a claimed folder, or else none of them.
pub fn write_all_or_none(folder: &Path, files: &[(String, String)]) -> Result<()> {
    let mut written = Vec::new();
    let result = interrupt::held(|| {
        for (name, contents) in files {
            let path = folder.join(name);
            let mut file = File::create_new(&path).map_err(Error::cannot("write", &path))?;
            written.push(path.clone());
            file.write_all(contents.as_bytes()).map_err(Error::cannot("write", path))?;
        }
        Ok(())
    });
    if result.is_err() {
        for path in written {
            let _ = fs::remove_file(path);
        }
    }
    result
}
