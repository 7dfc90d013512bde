//! A class's marks as a table, CSV or JSON.

use std::path::Path;
use std::time::Duration;

use comfy_table::{CellAlignment, Table, presets};
use serde_json::json;

use super::failure::Examined;
use super::{failure, outcome};
use crate::error::{Blame, Unbuilt};
use crate::text::{clipped, escaped};
use crate::verdict::marks::Mark;
use crate::verdict::{Fit, Verdict};

const COLUMNS: [&str; 6] = ["file", "verdict", "passed", "total", "mistake", "note"];

pub struct Row {
    file: String,
    verdict: &'static str,
    /// `None` if it was not run, which is not a mark of zero.
    pub passed: Option<usize>,
    pub total: usize,
    mistake: Option<&'static str>,
    note: Option<String>,
}

impl Row {
    pub fn new(
        file: &Path,
        mark: &Mark,
        examined: &Examined,
        total: usize,
        timeout: Duration,
    ) -> Self {
        let file = file.to_string_lossy().into_owned();
        let mut row = Self {
            file,
            verdict: "pass",
            passed: Some(mark.parts.iter().map(|tally| tally.passed).sum()),
            total,
            mistake: None,
            note: None,
        };
        match &examined.verdict {
            Verdict::Pass(_) => row.note.clone_from(&examined.warning),
            Verdict::Fail(diagnosis) => {
                row.verdict = outcome::verdict(
                    mark.first_reply.as_ref().unwrap_or(&diagnosis.failure.outcome.reply),
                );
                let summary = failure::summary(diagnosis, timeout);
                row.note = Some([&[summary], &examined.notes[..]].concat().join(" "));
                row.mistake =
                    diagnosis.fit.as_ref().and_then(Fit::mistake).map(|known| known.name());
            }
            Verdict::Unbuilt(unbuilt) if unbuilt.blame == Blame::Solution => {
                row.verdict = "build-error";
                row.note = Some(first_error(unbuilt));
            }
            Verdict::Unbuilt(unbuilt) => {
                row.verdict = "not-run";
                row.passed = None;
                row.note = Some(first_error(unbuilt));
            }
        }
        row
    }

    fn cells(&self) -> [String; 6] {
        let passed = self.passed.map(|passed| passed.to_string()).unwrap_or_default();
        let (mistake, note) =
            (self.mistake.unwrap_or_default(), self.note.as_deref().unwrap_or_default());
        [&*self.file, self.verdict, &passed, &self.total.to_string(), mistake, note]
            .map(|cell| escaped(cell).replace('\t', " "))
    }
}

fn first_error(unbuilt: &Unbuilt) -> String {
    let error = unbuilt.log.lines().find(|line| line.contains("error") || line.contains("Error"));
    let error = match unbuilt.blame {
        Blame::Solution => error,
        Blame::Unsupported => None,
        Blame::Toolchain => error.or(unbuilt.log.lines().find(|line| !line.trim().is_empty())),
    };
    let cause = error.map(|line| line.split_once("error: ").map_or(line, |(_, cause)| cause));
    let place = unbuilt
        .line
        .filter(|_| unbuilt.blame == Blame::Solution)
        .map(|line| format!(", at line {line}"))
        .unwrap_or_default();
    let ending = cause.map_or(".".to_owned(), |cause| format!(": {cause}"));
    let doubt = unbuilt.doubt.as_ref().map(|doubt| format!(" {doubt}")).unwrap_or_default();
    clipped(&format!("It {}{place}{ending}", unbuilt.problem), 200) + &doubt
}

pub fn table(rows: &[Row]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(["File", "Verdict", "Passed", "Finding"]);
    for row in rows {
        let [file, verdict, passed, total, mistake, note] = row.cells();
        let mark = if passed.is_empty() { passed } else { format!("{passed}/{total}") };
        table.add_row([file, verdict, mark, if mistake.is_empty() { note } else { mistake }]);
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2)).set_cell_alignment(if index == 2 {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    table.trim_fmt() + "\n"
}

pub fn csv(rows: &[Row]) -> String {
    // A spreadsheet would run a cell that begins like a formula.
    let as_text = |cell: String| {
        if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
    };
    // Quotes keep a cell whole where the separator is taken to be a semicolon.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.cells().map(as_text)).expect("memory takes any write");
    }
    let body = writer.into_inner().expect("memory takes any write");
    format!("{}\n{}", COLUMNS.join(","), String::from_utf8_lossy(&body))
}

pub fn json(rows: &[Row]) -> String {
    let line = |Row { file, verdict, passed, total, mistake, note }: &Row| {
        format!(
            "{}\n",
            json!({ "file": file, "verdict": verdict, "passed": passed, "total": total, "mistake": mistake, "note": note })
        )
    };
    rows.iter().map(line).collect()
}
