//! Finds what there is to mark: single files, or each student's work in a course site's download.

mod choice;
mod download;
mod files;
mod names;
mod unpack;

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::runner::Place;
pub use choice::Wanted;
use download::Download;
use unpack::Unpacker;

/// One row of the marks.
pub struct Submission {
    pub student: Option<String>,
    /// The file to mark, or why there is none, in words that follow "It".
    pub place: Result<Place, String>,
    /// Says which file was marked, if several could have been.
    pub note: Option<String>,
}

impl Submission {
    pub fn file(&self) -> String {
        let name = self.place.as_ref().map(|place| place.name().to_string_lossy().into_owned());
        name.unwrap_or_default()
    }
}

pub fn files(paths: &[PathBuf]) -> Result<Vec<Submission>> {
    let alone =
        |path: &PathBuf| Submission { student: None, place: Ok(Place::alone(path)), note: None };
    Ok(files::find_sources(paths)?.iter().map(alone).collect())
}

/// One for each student in the download, by name. Their work is unpacked inside `folder`.
pub fn students(path: &Path, folder: &Path, wanted: Wanted) -> Result<Vec<Submission>> {
    let mut download = Download::open(path)?;
    let students = names::students(download.entries());
    if students.is_empty() {
        return Err(Error::new(format!("{} has no submissions in it", crate::text::shown(path))));
    }
    let mut submissions = Vec::new();
    for (number, (student, entries)) in students.into_iter().enumerate() {
        let root = folder.join(number.to_string());
        let unpacked = Unpacker::new(&root).unpack(&mut download, entries)?;
        submissions
            .push(Submission { student: Some(student), ..choice::choose(&root, unpacked, wanted) });
    }
    Ok(submissions)
}

/// The work of one student, who has the whole of the folder, zip or file.
pub fn student(path: &Path, folder: &Path, wanted: Wanted) -> Result<Submission> {
    let mut download = Download::of_one_student(path)?;
    let entries = download.entries();
    let unpacked = Unpacker::new(folder).unpack(&mut download, entries)?;
    Ok(choice::choose(folder, unpacked, wanted))
}

/// A file name for each one's report.
pub fn report_names(submissions: &[Submission]) -> Vec<String> {
    let name =
        |submission: &Submission| submission.student.clone().unwrap_or(submission.file()).into();
    files::report_names(&submissions.iter().map(name).collect::<Vec<PathBuf>>())
}
