//! A folder or a zip, as a list of entries that can be read.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::names::is_moodles;
use super::refusal::Refusal;
use crate::error::{Error, Result};
use crate::files::has_extension;
use crate::text::shown;

/// What systems and tools leave in a folder, beside the hidden files. No student wrote these.
const CLUTTER: [&str; 8] = [
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "node_modules",
    "venv",
    "site-packages",
    "CMakeFiles",
];

pub enum Download {
    /// A folder, or a single file.
    Disk(PathBuf),
    Zip(ZipArchive<File>),
}

#[derive(Clone)]
pub struct Entry {
    /// The parts of its path, at least one.
    pub path: Vec<String>,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Folder,
    OnDisk(PathBuf),
    InZip { index: usize, size: u64 },
    Refused(Refusal),
}

fn is_clutter(name: &str) -> bool {
    // A group's name may begin with a dot. macOS puts `._` before the name of any file's notes.
    let is_students = is_moodles(name) && !name.starts_with("._");
    (name.starts_with('.') && name != ".." && !is_students) || CLUTTER.contains(&name)
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip"])
}

impl Download {
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self::Disk(path.to_owned()));
        }
        let file = File::open(path).map_err(Error::cannot("read", path))?;
        let not_zip =
            |error| Error::new(format!("{} is neither a folder nor a zip: {error}", shown(path)));
        Ok(Self::Zip(ZipArchive::new(file).map_err(not_zip)?))
    }

    /// Opens one of the entries as a zip. One inside a zip is copied out first, up to `most_bytes`.
    pub fn open_zip(&mut self, content: &Content, most_bytes: u64) -> io::Result<Self> {
        if let Content::OnDisk(path) = content {
            return Ok(Self::Zip(ZipArchive::new(File::open(path)?)?));
        }
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut self.read(content)?.take(most_bytes), &mut copy)?;
        Ok(Self::Zip(ZipArchive::new(copy)?))
    }

    /// The entries, without clutter or virtual environments. In their place is the folder round them, so
    /// that a student who has nothing else still has a row.
    pub fn entries(&mut self) -> Vec<Entry> {
        let mut entries = match self {
            Self::Disk(root) => entries_on_disk(root),
            Self::Zip(zip) => (0..zip.len()).map(|index| entry_in_zip(zip, index)).collect(),
        };
        let settings = entries.iter().filter_map(|entry| entry.path.split_last());
        let settings = settings.filter(|(name, _)| *name == "pyvenv.cfg");
        let environments: HashSet<Vec<String>> =
            settings.map(|(_, folder)| folder.to_vec()).collect();
        for Entry { path, content } in &mut entries {
            let is_left_out = |&depth: &usize| {
                is_clutter(&path[depth]) || (depth > 0 && environments.contains(&path[..depth]))
            };
            let points_outside = path.iter().any(|part| part == "..");
            if let Some(depth) = (0..path.len()).find(is_left_out).filter(|_| !points_outside) {
                path.truncate(depth);
                *content = Content::Folder;
            }
        }
        entries.retain(|entry| !entry.path.is_empty());
        entries
    }

    pub fn read(&mut self, content: &Content) -> io::Result<Box<dyn Read + '_>> {
        match (self, content) {
            (Self::Zip(zip), Content::InZip { index, .. }) => Ok(Box::new(zip.by_index(*index)?)),
            (_, Content::OnDisk(path)) => Ok(Box::new(File::open(path)?)),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

/// A byte that is not UTF-8 shows its value, so that names that differ stay different.
fn name_of(bytes: &[u8]) -> String {
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        name.extend(chunk.invalid().iter().map(|byte| format!("\u{fffd}{byte:02X}")));
    }
    name
}

fn entries_on_disk(root: &Path) -> Vec<Entry> {
    let top = if root.is_dir() { root } else { root.parent().unwrap_or(root) };
    let parts = |path: &Path| -> Vec<String> {
        let inside = path.strip_prefix(top).unwrap_or(path);
        inside.iter().map(|part| name_of(part.as_encoded_bytes())).collect()
    };
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
    });
    let entry = |found: walkdir::Result<walkdir::DirEntry>| {
        let at =
            found.as_ref().map_or_else(|error| error.path().unwrap_or(root), |entry| entry.path());
        let path = parts(at);
        let name = path.join("/");
        let content = match found {
            Ok(entry) if entry.file_type().is_dir() => Content::Folder,
            Ok(entry) if entry.file_type().is_file() => Content::OnDisk(entry.into_path()),
            Ok(_) => Content::Refused(Refusal::Link(name)),
            Err(error) => Content::Refused(Refusal::Unreadable { name, error: error.to_string() }),
        };
        Entry { path, content }
    };
    walk.map(entry).collect()
}

fn entry_in_zip(zip: &mut ZipArchive<File>, index: usize) -> Entry {
    let decoded = zip.name_for_index(index).and_then(|name| name.ok());
    let name = decoded.unwrap_or_default().replace('\\', "/");
    let file = zip.by_index_raw(index);
    let parts = name.split('/').filter(|part| !matches!(*part, "" | "."));
    let path: Vec<String> = parts.map(str::to_owned).collect();
    let is_outside = name.starts_with('/') || path.iter().any(|part| part == "..");
    let content = match file {
        Err(error) => Content::Refused(Refusal::Unreadable { name, error: error.to_string() }),
        Ok(file) if is_outside || file.enclosed_name().is_none() => {
            Content::Refused(Refusal::PointsOutside(name))
        }
        Ok(file) if file.is_symlink() => Content::Refused(Refusal::Link(name)),
        Ok(_) if name.ends_with('/') => Content::Folder,
        Ok(file) => Content::InZip { index, size: file.size() },
    };
    Entry { path, content }
}
