//! Sorts the entries at the top of a download by student, and gives each its own name back.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use super::download::{Content, Entry};
use super::names::{Label, Student, canvas_labels, moodle, plain};

/// One student's part of a download.
pub struct Upload {
    pub student: Student,
    pub is_from_site: bool,
    entries: Vec<(Label, Entry)>,
}

impl Upload {
    /// The entries as the download has them.
    pub fn entries(&self) -> Vec<Entry> {
        self.entries.iter().map(|(_, entry)| entry.clone()).collect()
    }

    /// The entries with the paths that the student gave them. Files that would then clash keep the name that
    /// they had on the site, or failing that, the one in the download.
    pub fn as_handed_in(&self) -> Vec<Entry> {
        let renamed = |entry: &Entry, name: Option<String>| {
            let mut entry = entry.clone();
            entry.path.splice(..1, name);
            entry
        };
        let first = |(label, entry): &(Label, Entry)| renamed(entry, label.given_name());
        let mut entries: Vec<Entry> = self.entries.iter().map(first).collect();
        for index in clashing(&entries) {
            let (label, entry) = &self.entries[index];
            entries[index] = renamed(entry, label.original.clone());
        }
        for index in clashing(&entries) {
            entries[index] = self.entries[index].1.clone();
        }
        entries
    }

    /// The paths, as handed in, of the files that the student or the site gave this name.
    pub fn files_once_called(&self, name: &str) -> Vec<PathBuf> {
        let has_name = |label: &Label| {
            let mut names = [label.given_name(), label.original.clone()].into_iter().flatten();
            names.any(|own| own.to_lowercase() == name.to_lowercase())
        };
        let labels = self.entries.iter().map(|(label, _)| label);
        let named = labels.zip(self.as_handed_in()).filter(|(label, _)| has_name(label));
        named.map(|(_, entry)| entry.path.iter().collect()).collect()
    }
}

/// The places of the files that have the same path as another, on some file system.
fn clashing(entries: &[Entry]) -> Vec<usize> {
    let mut places: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, entry) in entries.iter().enumerate() {
        if !matches!(entry.content, Content::Folder) {
            places.entry(entry.path.join("/").to_lowercase()).or_default().push(index);
        }
    }
    places.into_values().filter(|places| places.len() > 1).flatten().collect()
}

pub fn by_student(entries: Vec<Entry>) -> Vec<Upload> {
    let is_file =
        |entry: &Entry| entry.path.len() == 1 && !matches!(entry.content, Content::Folder);
    // Canvas gives only files, and a folder such as `task_2026_1_name` would pass for one of them.
    let files = entries.iter().filter(|entry| is_file(entry));
    let canvas = canvas_labels(files.map(|entry| entry.path[0].as_str()));
    let mut uploads: BTreeMap<(String, bool), Upload> = BTreeMap::new();
    for entry in entries {
        let name = &entry.path[0];
        let from_site = moodle(name).or_else(|| canvas.get(name).cloned());
        let is_from_site = from_site.is_some();
        let label = from_site.unwrap_or(plain(name, is_file(&entry)));
        let student = label.student.clone();
        let upload = uploads.entry((student.full_name.clone(), is_from_site));
        let upload = upload.or_insert(Upload { student, is_from_site, entries: Vec::new() });
        upload.student.is_late |= label.student.is_late;
        upload.entries.push((label, entry));
    }
    uploads.into_values().collect()
}
