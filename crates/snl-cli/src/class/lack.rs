use std::path::PathBuf;

/// Why a student has no file to mark.
#[derive(Clone, Debug)]
pub enum Lack {
    /// With the files that there are.
    NoSource(Vec<PathBuf>),
    /// With the function that was looked for, if not a `main`.
    NoSolution {
        function: Option<&'static str>,
        sources: Vec<PathBuf>,
    },
    Link(String),
    PointsOutside(String),
    Unreadable {
        name: String,
        error: String,
    },
    TooManyFiles(usize),
    TooLarge {
        limit_mb: u64,
    },
    ZipsTooDeep(usize),
}
