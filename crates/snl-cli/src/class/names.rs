//! Whose work an entry at the top of a download is, by the names that course sites give.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;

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
pub struct Label {
    pub student: Student,
    /// The name that the entry had on the site, unless it is only a folder round the work.
    pub original: Option<String>,
    /// Canvas's id for the file.
    file_id: Option<String>,
}

impl Label {
    /// The name that the student gave the entry.
    pub fn given_name(&self) -> Option<String> {
        let is_canvas = self.file_id.is_some();
        self.original.clone().map(|name| if is_canvas { first_name(&name) } else { name })
    }
}

pub fn is_moodles(name: &str) -> bool {
    moodle(name).is_some()
}

/// How many students a site has named among these files and folders.
pub fn count_students<'a>(names: impl Iterator<Item = &'a OsStr>) -> usize {
    let names: BTreeSet<&str> = names.filter_map(OsStr::to_str).collect();
    let mut labels: Vec<Label> = names.iter().filter_map(|name| moodle(name)).collect();
    labels.extend(canvas_labels(names.into_iter()).into_values());
    labels.into_iter().map(|label| label.student.name).collect::<HashSet<String>>().len()
}

/// The labels, if the names agree with each other as Canvas's do: no file id comes twice, each student
/// id has one name, and no id has a leading zero. Dates and numbered exercises seldom do.
pub fn canvas_labels<'a>(names: impl Iterator<Item = &'a str>) -> HashMap<String, Label> {
    let names: Vec<&str> = names.filter(|name| !is_moodles(name)).collect();
    let all_readings: Vec<Vec<Label>> = names.iter().map(|name| canvas(name)).collect();
    let mut labels = HashMap::new();
    let mut file_ids = HashSet::new();
    let mut students: HashMap<String, String> = HashMap::new();
    for (name, readings) in names.into_iter().zip(&all_readings) {
        let Some(label) = likeliest(readings, &all_readings) else { continue };
        let Student { id, name: student, .. } = label.student.clone();
        let is_repeated = label.file_id.clone().is_some_and(|id| !file_ids.insert(id));
        let earlier_name = id.and_then(|id| students.insert(id, student.clone()));
        if is_repeated
            || earlier_name.is_some_and(|earlier| earlier != student)
            || has_leading_zero(&label)
        {
            return HashMap::new();
        }
        labels.insert(name.to_owned(), label);
    }
    labels
}

fn has_leading_zero(label: &Label) -> bool {
    label.file_id.iter().chain(&label.student.id).any(|id| id.starts_with('0'))
}

pub fn plain(entry: &str, is_file: bool) -> Label {
    let stem = entry.rsplit_once('.').filter(|_| is_file).map_or(entry, |(stem, _)| stem);
    let student =
        Student { name: stem.to_owned(), full_name: entry.to_owned(), id: None, is_late: false };
    Label { student, original: is_file.then(|| entry.to_owned()), file_id: None }
}

/// `Full Name_id_assignsubmission_file`, as a folder or before a file's own name.
pub fn moodle(entry: &str) -> Option<Label> {
    let (full_name, rest) = entry.split_once("_assignsubmission_")?;
    // `Default group` has no id.
    let with_id = full_name.rsplit_once('_').filter(|(_, id)| id.parse::<u64>().is_ok());
    let (name, id) = with_id.map_or((full_name, None), |(name, id)| (name, Some(id)));
    let original = rest.split_once('_').map(|(_, original)| original.to_owned());
    let student = Student {
        name: name.to_owned(),
        full_name: full_name.to_owned(),
        id: id.map(str::to_owned),
        is_late: false,
    };
    Some(Label { student, original: original.filter(|name| !name.is_empty()), file_id: None })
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
        let (file_id, original) = match fields[at + 1..] {
            // A text or a link has no file id.
            [text @ ("text.html" | "link.html")] => (None, text.to_owned()),
            [id, _, ..] if id.parse::<u64>().is_ok() => {
                (Some(id.to_owned()), fields[at + 2..].join("_"))
            }
            _ => return None,
        };
        let full_name = id.as_ref().map_or(name.clone(), |id| format!("{name}_{id}"));
        Some(Label {
            student: Student { name, full_name, id, is_late },
            original: Some(original),
            file_id,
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
    let number = |label: &Label| label.file_id.as_ref()?.parse::<u64>().ok();
    let doubts = |label: &&Label| {
        let file_id = number(label)?;
        let uses = all_readings.iter().flatten().filter(|other| number(other) == Some(file_id));
        let sure = all_readings.iter().filter(|others| others.len() == 1);
        let distance = sure.filter_map(|others| Some(number(&others[0])?.abs_diff(file_id))).min();
        let digits = file_id.to_string().len() + label.student.id.as_ref().map_or(0, String::len);
        Some((has_leading_zero(label), uses.count() > 1, distance, Reverse(digits)))
    };
    readings.iter().min_by_key(doubts).cloned()
}

/// The name without what Canvas adds to one that was uploaded before: `-1` to `-7`, or `-` and a UUID,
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
