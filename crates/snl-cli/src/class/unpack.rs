//! Copies one student's work into a private folder, opening zips, within limits.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::download::{Content, Download, Entry, is_zip};
use super::refusal::Refusal;
use crate::error::Result;
use crate::interrupt;
use crate::languages::LANGUAGES;

const MOST_MB: u64 = 100;
/// The limit for all the zips inside zips, which may be mostly what is left out.
pub const MOST_ZIP_MB: u64 = 2000;
const MOST_FILES: usize = 5000;
/// Unpacking goes on this far past a refusal, to show whether the student is really a whole class.
const MOST_FILES_SEEN: usize = 10 * MOST_FILES;
const DEEPEST_ZIP: usize = 3;

pub struct Unpacked {
    pub root: PathBuf,
    /// The paths from the root. A file that is not code, and for which there was no room, is only listed.
    pub files: Vec<PathBuf>,
    /// The first reason not to mark any of it.
    pub refusal: Option<Refusal>,
    /// Each zip, or file in one, that could not be opened, and why.
    pub damage: Vec<(PathBuf, Refusal)>,
    bytes: u64,
    zip_bytes: u64,
}

pub fn unpack(download: &mut Download, entries: &[Entry], root: &Path) -> Result<Unpacked> {
    let mut unpacked = Unpacked {
        root: root.to_owned(),
        files: Vec::new(),
        refusal: None,
        damage: Vec::new(),
        bytes: 0,
        zip_bytes: 0,
    };
    unpacked.add_all(download, entries, Path::new(""), 0);
    interrupt::check()?;
    Ok(unpacked)
}

impl Unpacked {
    /// `depth` counts the zips round the entries.
    fn add_all(&mut self, download: &mut Download, entries: &[Entry], under: &Path, depth: usize) {
        // Code has the first claim on the room, and then zips, which may hold more of it.
        let mut entries: Vec<&Entry> = entries.iter().collect();
        entries.sort_by_cached_key(|entry| {
            let name = Path::new(entry.path.last().map_or("", String::as_str));
            (!is_code(name), !is_zip(name), listed_size(&entry.content))
        });
        let path_of = |entry: &Entry| -> PathBuf {
            under.iter().chain(entry.path.iter().map(AsRef::as_ref)).collect()
        };
        for entry in &entries {
            if self.files.len() + self.damage.len() > MOST_FILES_SEEN || interrupt::check().is_err()
            {
                return;
            }
            let path = path_of(entry);
            let added = match &entry.content {
                Content::Folder => Ok(()),
                Content::Refused(refusal) => Err(refusal.clone()),
                _ if !path.components().all(|part| matches!(part, Component::Normal(_))) => {
                    Err(Refusal::PointsOutside(path.display().to_string()))
                }
                content if is_zip(&path) => {
                    let stem = path.with_extension("");
                    let is_taken = entries.iter().any(|other| path_of(other).starts_with(&stem));
                    self.add_zip(
                        download,
                        content,
                        &path,
                        is_taken || self.root.join(stem).exists(),
                        depth,
                    )
                }
                content => self.add_file(download, content, path.clone()),
            };
            match added {
                // A zip that is damaged or has a password is no reason to refuse the other files.
                Err(why @ Refusal::Unreadable { .. }) if depth > 0 || is_zip(&path) => {
                    self.damage.push((path, why));
                }
                added => self.refusal = self.refusal.take().or(added.err()),
            }
        }
    }

    fn add_file(
        &mut self,
        download: &mut Download,
        content: &Content,
        path: PathBuf,
    ) -> Result<(), Refusal> {
        let room = (MOST_MB << 20).saturating_sub(self.bytes);
        // A zip may lie about a size, so the bytes are counted too.
        let fits = listed_size(content) <= room
            && self.copy(download, content, &path, room + 1).map_err(unreadable(&path))? <= room;
        if !fits && is_code(&path) {
            return Err(Refusal::TooLarge { limit_mb: MOST_MB });
        } else if !fits {
            let _ = fs::remove_file(self.root.join(&path));
        }
        self.files.push(path);
        if self.files.len() > MOST_FILES { Err(Refusal::TooManyFiles(MOST_FILES)) } else { Ok(()) }
    }

    fn copy(
        &mut self,
        download: &mut Download,
        content: &Content,
        path: &Path,
        most_bytes: u64,
    ) -> io::Result<u64> {
        let target = self.root.join(path);
        fs::create_dir_all(target.parent().unwrap_or(&self.root))?;
        let bytes = io::copy(
            &mut download.read(content)?.take(most_bytes),
            &mut File::create_new(target)?,
        )?;
        self.bytes += bytes;
        Ok(bytes)
    }

    /// Unpacks a zip into a folder of its name, with the extension only if the name is taken.
    fn add_zip(
        &mut self,
        download: &mut Download,
        content: &Content,
        path: &Path,
        is_name_taken: bool,
        depth: usize,
    ) -> Result<(), Refusal> {
        let size = listed_size(content);
        if depth == DEEPEST_ZIP {
            return Err(Refusal::ZipsTooDeep(DEEPEST_ZIP));
        } else if size > (MOST_ZIP_MB << 20) - self.zip_bytes {
            return Err(Refusal::TooLarge { limit_mb: MOST_ZIP_MB });
        }
        self.zip_bytes += size;
        let mut zip = download.open_zip(content, size).map_err(unreadable(path))?;
        let entries = zip.entries();
        let stem = path.with_extension("");
        let folder = if is_name_taken { path } else { &stem };
        self.add_all(&mut zip, &entries, folder, depth + 1);
        Ok(())
    }
}

/// Whether it is a source file, or a header or other part of one.
pub fn is_code(path: &Path) -> bool {
    LANGUAGES.iter().any(|language| language.has_part(path))
}

/// The size that the folder or the zip lists.
fn listed_size(content: &Content) -> u64 {
    match content {
        Content::InZip { size, .. } => *size,
        Content::OnDisk(path) => path.metadata().map_or(0, |facts| facts.len()),
        Content::Folder | Content::Refused(_) => 0,
    }
}

fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Refusal {
    move |error| Refusal::Unreadable { name: path.display().to_string(), error: error.to_string() }
}
