use std::path::PathBuf;

/// Why none of a student's files is run.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// There is no source file, only these others.
    NoSource(Vec<PathBuf>),
    /// No source file defines this function, or a `main` if none is given.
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
