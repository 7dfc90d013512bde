//! Finding source files that each stand alone, and naming reports.

use std::collections::HashSet;
use std::path::{Component, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};
use crate::languages::Language;
use crate::output::note;
use crate::text::shown;

/// What file systems allow, less room for a number and an extension.
const LONGEST_NAME: usize = 230;

/// The source files, in the order of the arguments, and by name within a folder.
pub fn find_sources(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_hidden = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut sources = Vec::new();
    for path in paths {
        path.metadata().map_err(Error::cannot("read", path))?;
        for entry in WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !is_hidden(entry))
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry)
                    if entry.file_type().is_file() && Language::of(entry.path()).is_some() =>
                {
                    sources.push(entry.into_path())
                }
                Ok(entry) => note(format_args!(
                    "Skipped {}: it is in no language that snl builds.",
                    shown(entry.path())
                )),
                Err(error) => note(format_args!("Skipped: {}", shown(error.to_string()))),
            }
        }
    }
    let mut seen = HashSet::new();
    sources.retain(|source| {
        seen.insert(std::path::absolute(source).unwrap_or_else(|_| source.clone()))
    });
    if sources.is_empty() {
        return Err(Error::new(format!(
            "no solution found: looked for {} files",
            Language::all_extensions()
        )));
    }
    Ok(sources)
}

/// A name for each report: its path from where they differ, such as `ada-main.py.txt`, numbered if need be.
pub fn report_names(sources: &[PathBuf]) -> Vec<String> {
    let shared = sources[0]
        .ancestors()
        .skip(1)
        .find(|folder| sources.iter().all(|source| source.starts_with(folder)));
    let is_unsafe = |c: char| c.is_control() || r#"\:*?"<>|"#.contains(c);
    let mut taken = HashSet::new();
    let name = |source: &PathBuf| {
        let own = shared.and_then(|folder| source.strip_prefix(folder).ok()).unwrap_or(source);
        let parts = own.components().filter(|part| matches!(part, Component::Normal(_)));
        let mut stem = parts
            .map(|part| part.as_os_str().to_string_lossy().replace(is_unsafe, "_"))
            .collect::<Vec<String>>()
            .join("-");
        while stem.len() > LONGEST_NAME {
            stem.remove(0);
        }
        // A name that begins with a dot would be hidden.
        if stem.is_empty() || stem.starts_with('.') {
            stem.insert(0, '_');
        }
        let mut name = format!("{stem}.txt");
        // Some file systems take upper and lower case to be the same.
        for number in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}-{number}.txt");
        }
        name
    };
    sources.iter().map(name).collect()
}
