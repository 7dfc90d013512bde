//! The process groups and temporary folders that must not outlive us, even if we are killed.
//!
//! A small shell waits on a pipe, down which we send the whole list each time that it changes. The
//! pipe closes however we end, and the shell then clears away what was on the last list.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use crate::platform;

const CLEANER: &str = r#"
while read -r line; do last=$line; done
for word in $last; do
    case $word in -*) kill -s KILL -- "$word";; *) rm -rf "./$word";; esac
done"#;

static LIST: LazyLock<Mutex<List>> =
    LazyLock::new(|| Mutex::new(List { words: BTreeSet::new(), cleaner: start_cleaner() }));

struct List {
    /// A group is its id after a minus sign, and so sorts before the name of any folder.
    words: BTreeSet<String>,
    /// `None` on a system that has no shell.
    cleaner: Option<ChildStdin>,
}

/// An entry of the list, until it is dropped.
pub struct Leftover(String);

impl Leftover {
    pub fn group(id: u32) -> Self {
        Self::new(format!("-{id}"))
    }

    /// The folder must be directly in the system's temporary folder, and have a plain name.
    pub fn folder(path: &Path) -> Self {
        Self::new(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }

    fn new(word: String) -> Self {
        change_list(|words| words.insert(word.clone()));
        Self(word)
    }
}

impl Drop for Leftover {
    fn drop(&mut self) {
        change_list(|words| words.remove(&self.0));
    }
}

fn change_list(change: impl FnOnce(&mut BTreeSet<String>) -> bool) {
    let List { words, cleaner } = &mut *LIST.lock().expect("no panic holds the lock");
    if change(words)
        && let Some(cleaner) = cleaner
    {
        let line = Vec::from_iter(words.iter().cloned()).join(" ") + "\n";
        let _ = cleaner.write_all(line.as_bytes());
    }
}

fn start_cleaner() -> Option<ChildStdin> {
    if !cfg!(unix) {
        return None;
    }
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", CLEANER]).env_clear().current_dir(std::env::temp_dir());
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // In a group of its own, it is spared by a signal to ours.
    let mut cleaner = platform::in_own_group(shell).spawn().ok()?;
    cleaner.stdin().take()
}
