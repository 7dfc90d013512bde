//! Who the students of a download are.
//!
//! Each entry at the top is a student, and so are the entries that a site's names give one owner.
//! But one entry may be only a folder or a zip round the class, and then its entries are read instead.

use std::path::{Path, PathBuf};

use super::Submission;
use super::candidates::{Wanted, Work};
use super::download::{Content, Download, Entry, is_zip};
use super::names::Student;
use super::unpack::{MOST_ZIP_MB, unpack};
use super::uploads::{self, Upload};
use crate::error::Result;

pub struct Class {
    /// The submissions, in the order of the students' names.
    pub submissions: Vec<Submission>,
    /// The folder or zip inside the download that was taken for the class, if any was.
    pub inner: Option<PathBuf>,
}

pub fn find(mut download: Download, folder: &Path, wanted: Wanted) -> Result<Class> {
    let mut found: Vec<(Student, Work)> = Vec::new();
    let mut inner: Option<PathBuf> = None;
    let mut roots = (0..).map(|number: u64| folder.join(number.to_string()));
    let mut entries = download.entries();
    while !entries.is_empty() {
        let mut level: Vec<(Upload, Work)> = Vec::new();
        for (upload, root) in uploads::by_student(entries).into_iter().zip(&mut roots) {
            let work = Work::of(unpack(&mut download, &upload.as_handed_in(), &root)?, wanted);
            level.push((upload, work));
        }
        entries = Vec::new();
        if let Some(index) = holder_of_class(&level) {
            entries = step_into(&level[index].0, &mut download);
            if !entries.is_empty() {
                inner.get_or_insert_default().push(level.remove(index).0.student.full_name);
            }
        }
        for (upload, work) in level {
            let renamed =
                wanted.file.map(|name| upload.files_once_called(name)).unwrap_or_default();
            found.push((upload.student, work.narrowed(wanted, &renamed)));
        }
    }

    let names: Vec<String> = found.iter().map(|(student, _)| student.name.clone()).collect();
    for (student, _) in &mut found {
        // Canvas leaves nothing of a name that has no Latin letters.
        if student.name.is_empty() {
            student.name = student.id.clone().unwrap_or(student.full_name.clone());
        } else if names.iter().filter(|&name| *name == student.name).count() > 1 {
            student.name = student.full_name.clone();
        }
    }
    found.sort_by_cached_key(|(student, _)| student.name.clone());
    let submission = |(student, work)| Submission { student: Some(student), work };
    Ok(Class { submissions: found.into_iter().map(submission).collect(), inner })
}

/// The only entry with solutions, if it has no site's name and holds several, or a site's names.
fn holder_of_class(level: &[(Upload, Work)]) -> Option<usize> {
    let total: usize = level.iter().map(|(_, work)| work.candidates.len()).sum();
    level.iter().position(|(upload, work)| {
        let looks_like_class = total > 1 || work.students_inside > 0;
        !upload.is_from_site && work.candidates.len() == total && looks_like_class
    })
}

/// The entries inside an upload, or none for a plain file. An opened zip becomes the download.
fn step_into(upload: &Upload, download: &mut Download) -> Vec<Entry> {
    let entries = upload.entries();
    if let [Entry { path, content }] = &entries[..]
        && let [name] = &path[..]
        && !matches!(content, Content::Folder)
        && is_zip(Path::new(name))
        && let Ok(zip) = download.open_zip(content, MOST_ZIP_MB << 20)
    {
        *download = zip;
        return download.entries();
    }
    let inner = entries.into_iter().filter(|entry| entry.path.len() > 1);
    inner.map(|entry| Entry { path: entry.path[1..].to_vec(), ..entry }).collect()
}
