//! Who the students of a download are.
//!
//! At first each entry at the top is a student, and so are the entries that a site's names give one
//! owner. But a reading that gives one student all of the solutions, when there are several, has
//! taken the class for a student. That student's entries are then read again: without the site's
//! names, or else one level down.

use std::path::Path;

use super::candidates::{Files, Sign, Wanted, Work};
use super::download::{Content, Download, Entry, is_zip};
use super::names::{self, Share, Student};
use super::unpack::{MOST_ZIP_MB, unpack};
use crate::error::Result;

/// In the order of their names.
pub fn find(mut download: Download, folder: &Path, wanted: Wanted) -> Result<Vec<(Student, Work)>> {
    let mut found: Vec<(Student, Work)> = Vec::new();
    let mut roots = (0..).map(|number: u64| folder.join(number.to_string()));
    let mut shares = names::share_out(download.entries(), true);
    while !shares.is_empty() {
        let mut reading: Vec<(Share, Files)> = Vec::new();
        for (share, root) in shares.into_iter().zip(&mut roots) {
            let files = wanted.survey(unpack(&mut download, &share.as_handed_in(), &root)?);
            reading.push((share, files));
        }
        shares = Vec::new();
        if let Some(index) = holder_of_class(&reading) {
            shares = read_again(&reading[index].0, &mut download);
            if !shares.is_empty() {
                reading.remove(index);
            }
        }
        found.extend(reading.into_iter().map(|(share, files)| (share.student, files.into_work())));
    }

    let names: Vec<String> = found.iter().map(|(student, _)| student.name.clone()).collect();
    for (student, _) in &mut found {
        if names.iter().filter(|&name| *name == student.name).count() > 1 {
            student.name = student.full_name.clone();
        }
    }
    found.sort_by_cached_key(|(student, _)| student.name.clone());
    Ok(found)
}

/// The one student who has all of the solutions, if there are several. A site's name inside a
/// student's work shows as much, even if no more than one of the class has handed in code.
fn holder_of_class(reading: &[(Share, Files)]) -> Option<usize> {
    // A teacher's tests or scripts beside the class count only if nothing surer is there.
    let has_any = |signs: &&[Sign]| reading.iter().any(|(_, files)| files.count(signs) > 0);
    let kinds: [&[Sign]; 3] = [&[Sign::Solution, Sign::Replaced], &[Sign::Mention], &[Sign::Test]];
    let signs = kinds.into_iter().find(has_any).unwrap_or_default();
    let total: usize = reading.iter().map(|(_, files)| files.count(signs)).sum();
    reading.iter().position(|(share, files)| {
        let mut inner_names = files.paths().flat_map(Path::iter);
        let has_site_inside = !share.is_from_site
            && inner_names.any(|name| names::is_from_site(&name.to_string_lossy()));
        files.count(signs) == total && (total > 1 || has_site_inside)
    })
}

/// Empty for a single file, which has no other reading. An opened zip becomes the download.
fn read_again(share: &Share, download: &mut Download) -> Vec<Share> {
    let entries = share.entries();
    if share.is_from_site {
        return names::share_out(entries, false);
    }
    if let [Entry { path, content }] = &entries[..]
        && let [name] = &path[..]
        && !matches!(content, Content::Folder)
        && is_zip(Path::new(name))
        && let Ok(zip) = download.open_zip(content, MOST_ZIP_MB << 20)
    {
        *download = zip;
        return names::share_out(download.entries(), true);
    }
    let inner = entries.into_iter().filter(|entry| entry.path.len() > 1);
    names::share_out(
        inner.map(|entry| Entry { path: entry.path[1..].to_vec(), ..entry }).collect(),
        true,
    )
}
