//! Whose work an entry at the top of a download is, by the names that course sites give.

use std::collections::BTreeMap;

use super::download::{Content, Entry};

/// Where a file goes once a later one has taken its name.
pub const REPLACED: &str = "replaced";

struct Owner {
    name: String,
    /// What tells two students with one name apart.
    full_name: String,
    /// The student's own name for the entry, unless it is only the site's folder.
    original: Option<String>,
    /// Higher for a later upload.
    upload: u64,
}

/// `name_[LATE_]studentid_fileid_original`, with `-1` before the extension of a resubmission. A text
/// or a link has no file id.
fn canvas(entry: &str) -> Option<Owner> {
    let fields: Vec<&str> = entry.split('_').collect();
    let (at, upload, original) = (1..fields.len()).find_map(|at| match fields[at..] {
        [id, ..] if id.parse::<u64>().is_err() => None,
        [_, text @ ("text.html" | "link.html")] => Some((at, 0, text.to_owned())),
        [_, upload, _, ..] => Some((at, upload.parse().ok()?, fields[at + 2..].join("_"))),
        _ => None,
    })?;
    let name = fields[..at].join("_").trim_end_matches("_LATE").to_owned();
    let (stem, extension) = original.split_at(original.rfind('.').unwrap_or(original.len()));
    let first_name = stem.rsplit_once('-').filter(|(_, count)| count.parse::<u8>().is_ok());
    let original = Some(format!("{}{extension}", first_name.map_or(stem, |(stem, _)| stem)));
    Some(Owner { full_name: format!("{name}_{}", fields[at]), name, original, upload })
}

/// `Full Name_id_assignsubmission_file`, as a folder or before a file's own name.
fn moodle(entry: &str) -> Option<Owner> {
    let (full_name, rest) = entry.split_once("_assignsubmission_")?;
    let (name, _) = full_name.rsplit_once('_')?;
    let original = rest.split_once('_').map(|(_, original)| original.to_owned());
    let original = original.filter(|original| !original.is_empty());
    Some(Owner { name: name.to_owned(), full_name: full_name.to_owned(), original, upload: 0 })
}

fn is_folder(entry: &Entry, depth: usize) -> bool {
    entry.path.len() > depth + 1 || matches!(entry.content, Content::Folder)
}

fn owner(entry: &Entry) -> Owner {
    let top = &entry.path[0];
    // Canvas gives only files, and a folder such as `task_2026_1_name` would pass for one of them.
    moodle(top).or_else(|| canvas(top).filter(|_| !is_folder(entry, 0))).unwrap_or_else(|| {
        let stem = top.rsplit_once('.').filter(|_| !is_folder(entry, 0)).map(|(stem, _)| stem);
        let original = (!is_folder(entry, 0)).then(|| top.clone());
        Owner { name: stem.unwrap_or(top).to_owned(), full_name: top.clone(), original, upload: 0 }
    })
}

/// Whether all is in one folder that holds the class, as when a folder of submissions is zipped.
fn is_wrapped(entries: &[Entry]) -> bool {
    let is_from_site = |name: &str| moodle(name).or_else(|| canvas(name)).is_some();
    let inside: Vec<&Entry> = entries.iter().filter(|entry| entry.path.len() > 1).collect();
    let Some(first) = inside.first() else { return false };
    let has_only_folders =
        inside.iter().all(|entry| is_folder(entry, 1) || entry.path[1].ends_with(".zip"))
            && inside.iter().any(|entry| entry.path[1] != first.path[1])
            && !inside.iter().any(|entry| ["src", "test", "tests"].contains(&&*entry.path[1]));
    entries.iter().all(|entry| entry.path[0] == first.path[0])
        && !is_from_site(&first.path[0])
        && (has_only_folders || inside.iter().any(|entry| is_from_site(&entry.path[1])))
}

/// Each student's name and entries, with the paths that the student gave them.
pub fn students(mut entries: Vec<Entry>) -> Vec<(String, Vec<Entry>)> {
    if is_wrapped(&entries) {
        entries.retain(|entry| entry.path.len() > 1);
        for entry in &mut entries {
            entry.path.remove(0);
        }
    }
    entries.sort_by_cached_key(|entry| std::cmp::Reverse(owner(entry).upload));
    let mut students: BTreeMap<(String, String), Vec<Entry>> = BTreeMap::new();
    for mut entry in entries {
        let Owner { name, full_name, original, upload } = owner(&entry);
        let own = students.entry((name, full_name)).or_default();
        entry.path.splice(..1, original);
        if upload > 0 && own.iter().any(|later| later.path == entry.path) {
            entry.path.splice(..0, [REPLACED.to_owned(), upload.to_string()]);
        }
        own.push(entry);
    }
    let names: Vec<String> = students.keys().map(|(name, _)| name.clone()).collect();
    let named = students.into_iter().map(|((name, full_name), entries)| {
        let is_shared = names.iter().filter(|other| **other == name).count() > 1;
        (if is_shared { full_name } else { name }, entries)
    });
    named.collect()
}
