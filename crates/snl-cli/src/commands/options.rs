//! The arguments that several subcommands share.

use std::ffi::OsString;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::formats::Format;
use crate::judges::{LEETCODE, SITES, Site};
use crate::languages::Language;
use crate::solution::Settings;

const TIMEOUT_SECONDS: u64 = 2;
const MEMORY_MB: u64 = 1024;

#[derive(clap::Args)]
pub struct SiteChoice {
    /// The site whose format and constraints apply
    #[arg(long = "judge", value_name = "JUDGE", default_value = "leetcode", value_parser = sites())]
    pub site: Site,
}

fn sites() -> impl TypedValueParser<Value = Site> {
    let named = |name: String| {
        SITES.into_iter().find(|site| site.judge.to_string() == name).ok_or("no such judge")
    };
    PossibleValuesParser::new(SITES.map(|site| site.judge.to_string())).try_map(named)
}

/// How a solution is run.
#[derive(clap::Args)]
pub struct Running {
    #[command(flatten)]
    pub chosen: SiteChoice,
    /// Seconds per board, without start-up time. A build may take 30 times this, and at least 60
    #[arg(long, value_name = "T", default_value = "2", value_parser = seconds)]
    pub timeout: Duration,
    /// The most memory that it may use, counting the files that it writes
    #[arg(long, value_name = "MB", default_value_t = MEMORY_MB, value_parser = clap::value_parser!(u64).range(1..=1 << 24))]
    memory: u64,
    /// It is a whole program, which reads a board in this format
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Build and run the solution with all of your own rights
    #[arg(long)]
    pub no_sandbox: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds from 0.001 to 86400")
}

pub fn source_help() -> String {
    format!("A solution as written for the judge: {}", Language::all_extensions())
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Running {
    /// Whether a source file may be a whole program.
    pub fn takes_programs(&self) -> bool {
        self.to.is_some() || self.chosen.site.takes_programs
    }

    /// `workers` is how many of its processes may run at once.
    pub fn settings(&self, workers: usize) -> Settings {
        let site = self.chosen.site;
        Settings {
            timeout: self.timeout,
            memory_mb: self.memory,
            site,
            to: self.to,
            has_sanitizers: site.has_sanitizers,
            may_take_shortcut: true,
            // On one core, the check would slow the report of a failure.
            checks_shortcut: cores() > 1,
            is_confined: !self.no_sandbox,
            workers,
        }
    }

    /// Those that differ from their defaults, as they would be typed.
    pub fn flags(&self) -> Vec<OsString> {
        let site = self.chosen.site;
        let mut flags = String::new();
        if site.judge != LEETCODE.judge {
            flags += &format!(" --judge {}", site.judge);
        }
        if let Some(format) = self.to {
            flags += if format == Format::Grid { " --to grid" } else { " --to json" };
        }
        if self.timeout != Duration::from_secs(TIMEOUT_SECONDS) {
            flags += &format!(" --timeout {}", self.timeout.as_secs_f64());
        }
        if self.memory != MEMORY_MB {
            flags += &format!(" --memory {}", self.memory);
        }
        if self.no_sandbox {
            flags += " --no-sandbox";
        }
        flags.split_whitespace().map(OsString::from).collect()
    }
}
