use std::path::PathBuf;

/// Why none of a student's files is run.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// With the files that there are.
    NoSource(Vec<PathBuf>),
    /// With the function that was looked for, if not a `main`.
    NoSolution {
        function: Option<&'static str>,
        sources: Vec<PathBuf>,
    },
    /// So many may be the solution that none is run.
    TooManySolutions(usize),
    /// A site's names for several students are inside it. It has so many solutions.
    HoldsClass(usize),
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
