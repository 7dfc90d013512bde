//! Whose work an entry at the top of a download is, by the names that course sites give.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::download::{Content, Entry};

/// Where a file goes once a later one has taken its name.
pub const REPLACED: &str = "replaced";
const UUID_LENGTH: usize = 36;

#[derive(Clone)]
pub struct Student {
    pub name: String,
    /// What tells two students with one name apart.
    pub(super) full_name: String,
    /// The one that the site's gradebook knows them by.
    pub id: Option<String>,
    pub is_late: bool,
}

/// What an entry's name says.
#[derive(Clone)]
struct Label {
    student: Student,
    /// The student's own name for the entry, unless it is only a folder round their work.
    original: Option<String>,
    /// Canvas's id for the file, which is higher for a later upload.
    upload: Option<u64>,
}

/// One student's part of a download.
pub struct Share {
    pub student: Student,
    pub is_from_site: bool,
    /// Latest first.
    entries: Vec<(Label, Entry)>,
}

impl Share {
    /// As the download has them.
    pub fn entries(&self) -> Vec<Entry> {
        self.entries.iter().map(|(_, entry)| entry.clone()).collect()
    }

    /// With the paths that the student gave them.
    pub fn as_handed_in(&self) -> Vec<Entry> {
        let mut taken: HashSet<Vec<String>> = HashSet::new();
        let mut entries = self.entries();
        for (entry, (label, _)) in entries.iter_mut().zip(&self.entries) {
            entry.path.splice(..1, label.original.clone());
            let is_replaced = !taken.insert(entry.path.clone());
            if let Some(upload) = label.upload.filter(|_| is_replaced) {
                entry.path.splice(..0, [REPLACED.to_owned(), upload.to_string()]);
            }
        }
        entries
    }
}

pub fn is_from_site(name: &str) -> bool {
    moodle(name).is_some() || !canvas(name).is_empty()
}

/// Without `has_site_names`, every name is taken as it stands.
pub fn share_out(entries: Vec<Entry>, has_site_names: bool) -> Vec<Share> {
    let is_file =
        |entry: &Entry| entry.path.len() == 1 && !matches!(entry.content, Content::Folder);
    // Canvas gives only files, and a folder such as `task_2026_1_name` would pass for one of them.
    let readings = |entry: &Entry| match moodle(&entry.path[0]) {
        Some(label) if has_site_names => vec![label],
        None if has_site_names && is_file(entry) => canvas(&entry.path[0]),
        _ => Vec::new(),
    };
    let all_readings: Vec<Vec<Label>> = entries.iter().map(readings).collect();
    let mut shares: BTreeMap<(String, bool), Share> = BTreeMap::new();
    for (entry, readings) in entries.into_iter().zip(&all_readings) {
        let is_from_site = !readings.is_empty();
        let label =
            likeliest(readings, &all_readings).unwrap_or(plain(&entry.path[0], is_file(&entry)));
        let student = label.student.clone();
        let share = shares.entry((student.full_name.clone(), is_from_site));
        let share = share.or_insert(Share { student, is_from_site, entries: Vec::new() });
        share.student.is_late |= label.student.is_late;
        share.entries.push((label, entry));
    }
    for share in shares.values_mut() {
        share.entries.sort_by_key(|(label, _)| Reverse(label.upload));
    }
    shares.into_values().collect()
}

fn plain(entry: &str, is_file: bool) -> Label {
    let stem = entry.rsplit_once('.').filter(|_| is_file).map_or(entry, |(stem, _)| stem);
    let student =
        Student { name: stem.to_owned(), full_name: entry.to_owned(), id: None, is_late: false };
    Label { student, original: is_file.then(|| entry.to_owned()), upload: None }
}

/// `Full Name_id_assignsubmission_file`, as a folder or before a file's own name.
fn moodle(entry: &str) -> Option<Label> {
    let (full_name, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = full_name.rsplit_once('_')?;
    let original = rest.split_once('_').map(|(_, original)| original.to_owned());
    let student = Student {
        name: name.to_owned(),
        full_name: full_name.to_owned(),
        id: Some(id.to_owned()),
        is_late: false,
    };
    Some(Label { student, original: original.filter(|name| !name.is_empty()), upload: None })
}

/// Every way to read `name_[LATE_]studentid_fileid_original` or `[LATE_]anon_code_fileid_original`.
/// There may be several, since a group's name may end in a number and a file's may begin with one.
fn canvas(entry: &str) -> Vec<Label> {
    let fields: Vec<&str> = entry.split('_').collect();
    let is_anonymous =
        matches!(fields[..], ["anon", code, ..] | ["LATE", "anon", code, ..] if code.len() == 5);
    let reading = |at: usize| {
        let (name, id, is_late) = match fields[..=at] {
            ["anon", code] if is_anonymous => (format!("anon_{code}"), None, false),
            ["LATE", "anon", code] => (format!("anon_{code}"), None, true),
            [.., id] if is_anonymous || id.parse::<u64>().is_err() => return None,
            [ref name @ .., "LATE", id] => (name.join("_"), Some(id.to_owned()), true),
            [ref name @ .., id] if !name.contains(&"LATE") => {
                (name.join("_"), Some(id.to_owned()), false)
            }
            _ => return None,
        };
        let (upload, original) = match fields[at + 1..] {
            // A text or a link has no file id.
            [text @ ("text.html" | "link.html")] => (None, text.to_owned()),
            [upload, _, ..] => {
                (Some(upload.parse().ok()?), first_name(&fields[at + 2..].join("_")))
            }
            _ => return None,
        };
        let full_name = id.as_ref().map_or(name.clone(), |id| format!("{name}_{id}"));
        Some(Label {
            student: Student { name, full_name, id, is_late },
            original: Some(original),
            upload,
        })
    };
    (1..fields.len()).filter_map(reading).collect()
}

/// No two files have one file id, and those of one download are close together. Where that does
/// not decide, the ids are the longest numbers.
fn likeliest(readings: &[Label], all_readings: &[Vec<Label>]) -> Option<Label> {
    if readings.len() < 2 {
        return readings.first().cloned();
    }
    let doubts = |label: &&Label| {
        let upload = label.upload?;
        let uses = all_readings.iter().flatten().filter(|other| other.upload == Some(upload));
        let sure = all_readings.iter().filter(|others| others.len() == 1);
        let distance = sure.filter_map(|others| Some(others[0].upload?.abs_diff(upload))).min();
        let digits = upload.to_string().len() + label.student.id.as_ref().map_or(0, String::len);
        Some((uses.count() > 1, distance, Reverse(digits)))
    };
    readings.iter().min_by_key(doubts).cloned()
}

/// Without what Canvas adds to a name that was uploaded before: `-1` to `-7`, or `-` and a UUID,
/// before the extension or before the first dot.
fn first_name(name: &str) -> String {
    let is_mark = |mark: &str| match mark.len() {
        1 => ("1"..="7").contains(&mark),
        UUID_LENGTH => mark.chars().all(|c| c == '-' || c.is_ascii_hexdigit()),
        _ => false,
    };
    for end in [name.rfind('.'), name.find('.')] {
        let (stem, rest) = name.split_at(end.unwrap_or(name.len()));
        if let Some((dash, _)) = stem.rmatch_indices('-').find(|&(at, _)| is_mark(&stem[at + 1..]))
        {
            return format!("{}{rest}", &stem[..dash]);
        }
    }
    name.to_owned()
}
