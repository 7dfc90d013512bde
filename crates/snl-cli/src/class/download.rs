//! A folder or a zip, as a list of entries that can be read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::error::{Error, Result};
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

pub struct Entry {
    /// The parts of its path, at least one, as the download gives them.
    pub path: Vec<String>,
    pub content: Content,
}

pub enum Content {
    Folder,
    OnDisk(PathBuf),
    InZip {
        index: usize,
        size: u64,
    },
    /// In words that follow "It".
    Refused(String),
}

fn is_clutter(name: &str) -> bool {
    (name.starts_with('.') && name != "..") || CLUTTER.contains(&name)
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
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

    /// A zip is then one of the student's files, so that its faults cost only the student's mark.
    pub fn of_one_student(path: &Path) -> Result<Self> {
        path.metadata().map_err(Error::cannot("read", path))?;
        Ok(Self::Disk(path.to_owned()))
    }

    /// Without clutter, but with each folder that had some in it.
    pub fn entries(&mut self) -> Vec<Entry> {
        let mut entries = match self {
            Self::Disk(root) => entries_on_disk(root),
            Self::Zip(zip) => (0..zip.len()).map(|index| entry_in_zip(zip, index)).collect(),
        };
        for entry in &mut entries {
            let points_outside = entry.path.iter().any(|part| part == "..");
            if let Some(depth) =
                entry.path.iter().position(|part| is_clutter(part) && !points_outside)
            {
                entry.path.truncate(depth);
                entry.content = Content::Folder;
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

fn link(name: &str) -> Content {
    Content::Refused(format!("has a link, {name}, which is not followed"))
}

fn entries_on_disk(root: &Path) -> Vec<Entry> {
    let top = if root.is_dir() { root } else { root.parent().unwrap_or(root) };
    let parts = |path: &Path| -> Vec<String> {
        let inside = path.strip_prefix(top).unwrap_or(path);
        inside.iter().map(|part| part.to_string_lossy().into_owned()).collect()
    };
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
    });
    let entry = |found: walkdir::Result<walkdir::DirEntry>| match found {
        Ok(entry) if entry.file_type().is_dir() => {
            Entry { path: parts(entry.path()), content: Content::Folder }
        }
        Ok(entry) if entry.file_type().is_file() => {
            Entry { path: parts(entry.path()), content: Content::OnDisk(entry.into_path()) }
        }
        Ok(entry) => {
            Entry { path: parts(entry.path()), content: link(&entry.file_name().to_string_lossy()) }
        }
        Err(error) => Entry {
            path: parts(error.path().unwrap_or(root)),
            content: Content::Refused(format!("cannot be read: {error}")),
        },
    };
    walk.map(entry).collect()
}

fn entry_in_zip(zip: &mut ZipArchive<File>, index: usize) -> Entry {
    let listed = zip.name_for_index(index).unwrap_or_default().to_owned();
    let (name, content) = match zip.by_index_raw(index) {
        // Many tools write UTF-8 and do not say so.
        Ok(file) => {
            let name = str::from_utf8(file.name_raw()).unwrap_or(&listed).replace('\\', "/");
            let content = if file.enclosed_name().is_none()
                || name.starts_with('/')
                || name.split('/').any(|part| part == "..")
            {
                Content::Refused(format!("has an entry that points outside it, {name}"))
            } else if file.is_symlink() {
                link(&name)
            } else if name.ends_with('/') {
                Content::Folder
            } else {
                Content::InZip { index, size: file.size() }
            };
            (name, content)
        }
        Err(error) => (listed, Content::Refused(format!("is damaged: {error}"))),
    };
    let parts = name.split('/').filter(|part| !matches!(*part, "" | "."));
    Entry { path: parts.map(str::to_owned).collect(), content }
}
