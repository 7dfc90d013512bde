//! Finds what there is to mark: single files, or each student's work in a course site's download.

mod candidates;
mod download;
mod files;
mod names;
mod refusal;
mod students;
mod unpack;
mod uploads;

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::text::shown;
pub use candidates::{Candidate, Wanted, Work};
use download::Download;
pub use names::Student;
pub use refusal::Refusal;
pub use students::Class;

/// One row of the marks.
pub struct Submission {
    pub student: Option<Student>,
    pub work: Work,
}

pub fn files(paths: &[PathBuf]) -> Result<Vec<Submission>> {
    let alone = |path: &PathBuf| Submission { student: None, work: Work::alone(path) };
    Ok(files::find_sources(paths)?.iter().map(alone).collect())
}

/// The students' work is unpacked inside `folder`.
pub fn students(path: &Path, folder: &Path, wanted: Wanted) -> Result<Class> {
    let class = students::find(Download::open(path)?, folder, wanted)?;
    if class.submissions.is_empty() {
        return Err(Error::new(format!("{} has no submissions in it", shown(path))));
    }
    Ok(class)
}

/// The work of one student, who has the whole of the folder, zip or file.
pub fn student(path: &Path, folder: &Path, wanted: Wanted) -> Result<Submission> {
    path.metadata().map_err(Error::cannot("read", path))?;
    // A zip is one of the student's files here, so that its faults cost only the student's mark.
    let mut download = Download::Disk(path.to_owned());
    let entries = download.entries();
    let unpacked = unpack::unpack(&mut download, &entries, folder)?;
    Ok(Submission { student: None, work: Work::of(unpacked, wanted).narrowed(wanted, &[]) })
}

/// A file name for each one's report.
pub fn report_names(submissions: &[Submission]) -> Vec<String> {
    let name =
        |submission: &Submission| match (&submission.student, &submission.work.candidates[..]) {
            (Some(student), _) => PathBuf::from(&student.name),
            (None, [first, ..]) => first.place.name().to_owned(),
            (None, []) => PathBuf::new(),
        };
    files::report_names(&submissions.iter().map(name).collect::<Vec<PathBuf>>())
}
