//! Copies one student's code into a private folder, opening zips, within limits.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::download::{Content, Download, Entry, is_zip};
use crate::error::Result;
use crate::interrupt;
use crate::languages::Language;

/// For one student, with all of their zips.
const MOST_MB: u64 = 100;
const MOST_ENTRIES: usize = 5000;
const DEEPEST_ZIP: usize = 3;
/// What source files may need beside them. Other files are only listed.
const HELPERS: [&str; 8] = ["h", "hh", "hpp", "hxx", "inc", "cjs", "mjs", "json"];

/// The path of every file from the root, or why the work was refused, in words that follow "It".
pub type Unpacked = Result<Vec<PathBuf>, String>;

pub struct Unpacker<'a> {
    root: &'a Path,
    files: Vec<PathBuf>,
    entries: usize,
    bytes: u64,
}

impl<'a> Unpacker<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, files: Vec::new(), entries: 0, bytes: 0 }
    }

    pub fn unpack(mut self, download: &mut Download, entries: Vec<Entry>) -> Result<Unpacked> {
        let unpacked = self.add(download, entries, Path::new(""), 0);
        interrupt::check()?;
        Ok(unpacked.map(|()| self.files))
    }

    fn add(
        &mut self,
        download: &mut Download,
        entries: Vec<Entry>,
        under: &Path,
        depth: usize,
    ) -> Result<(), String> {
        // What the listing shows is refused before anything is read.
        self.entries += entries.len();
        let mut listed_bytes = self.bytes;
        for entry in &entries {
            match &entry.content {
                Content::Refused(why) => return Err(why.clone()),
                Content::InZip { size, .. } => listed_bytes = listed_bytes.saturating_add(*size),
                _ => {}
            }
        }
        if self.entries > MOST_ENTRIES {
            return Err(format!("has more than {MOST_ENTRIES} files and folders"));
        } else if listed_bytes > MOST_MB << 20 {
            return Err(too_large());
        }
        for Entry { path, content } in
            entries.iter().filter(|entry| !matches!(entry.content, Content::Folder))
        {
            let path: PathBuf = under.iter().chain(path.iter().map(AsRef::as_ref)).collect();
            let is_helper = path
                .extension()
                .is_some_and(|extension| HELPERS.iter().any(|known| extension == *known));
            if !path.components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(format!("has an entry that points outside it, {}", path.display()));
            } else if is_zip(&path) || is_helper || Language::of(&path).is_some() {
                let cannot_read =
                    |error| format!("has {}, which cannot be read: {error}", path.display());
                self.copy(download, content, &path).map_err(cannot_read)?;
            }
            if self.bytes > MOST_MB << 20 {
                return Err(too_large());
            } else if is_zip(&path) {
                self.open_zip(&path, depth)?;
            } else {
                self.files.push(path);
            }
        }
        Ok(())
    }

    /// A zip may lie about its sizes, so this counts the bytes as they come.
    fn copy(&mut self, download: &mut Download, content: &Content, path: &Path) -> io::Result<()> {
        let target = self.root.join(path);
        fs::create_dir_all(target.parent().unwrap_or(self.root))?;
        let room = (MOST_MB << 20) - self.bytes;
        self.bytes +=
            io::copy(&mut download.read(content)?.take(room + 1), &mut File::create(target)?)?;
        Ok(())
    }

    /// Its entries go into a folder of its name.
    fn open_zip(&mut self, path: &Path, depth: usize) -> Result<(), String> {
        if depth == DEEPEST_ZIP {
            return Err(format!("has zips inside zips more than {DEEPEST_ZIP} deep"));
        }
        let damaged = |_| format!("has {}, which cannot be opened as a zip", path.display());
        let mut zip = Download::open(&self.root.join(path)).map_err(damaged)?;
        let entries = zip.entries();
        self.add(&mut zip, entries, &path.with_extension(""), depth + 1)
    }
}

fn too_large() -> String {
    format!("unpacks to more than {MOST_MB} MB")
}
