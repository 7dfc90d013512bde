//! A class's marks as a table, CSV or JSON, a row at a time, and one student's for Gradescope.

use std::time::Duration;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{failure, json, outcome, problem};
use crate::class::Submission;
use crate::languages::Blame;
use crate::text::escaped;
use crate::verdict::marks::Mark;
use crate::verdict::{Examined, Fit, Part, Tally, Verdict};

const COLUMNS: &str = "file,verdict,passed,total,mistake,note,student,points,max_points";
const NOT_RUN: &str = "Your submission could not be run, so it has not been marked. This is not a zero: \
    read why below, and tell your teacher if it is nothing that you can change.";

pub struct Row {
    file: String,
    student: Option<String>,
    verdict: &'static str,
    mark: Mark,
    mistake: Option<&'static str>,
    /// What is wrong with it, in a line.
    finding: Option<String>,
    notes: Vec<String>,
}

impl Row {
    pub fn new(
        submission: &Submission,
        mark: Mark,
        examined: &Examined,
        timeout: Duration,
    ) -> Self {
        let mut mistake = None;
        let (verdict, finding) = match &examined.verdict {
            Verdict::Pass(_) => ("pass", None),
            Verdict::Fail(diagnosis) => {
                mistake = diagnosis.fit.as_ref().and_then(Fit::mistake).map(|known| known.name());
                let reply = mark.first_reply.as_ref().unwrap_or(&diagnosis.failure.outcome.reply);
                (outcome::verdict(reply), Some(failure::summary(diagnosis, timeout)))
            }
            Verdict::Unbuilt(unbuilt) if unbuilt.blame() == Blame::Solution => {
                ("build-error", Some(problem::summary(unbuilt)))
            }
            Verdict::Unbuilt(unbuilt) => ("not-run", Some(problem::summary(unbuilt))),
        };
        let notes = examined.notes.iter().map(problem::note).chain(submission.note.clone());
        Self {
            file: submission.file(),
            student: submission.student.clone(),
            verdict,
            mark,
            mistake,
            finding,
            notes: notes.collect(),
        }
    }

    /// The notes, after `opening`.
    fn note(&self, opening: Option<String>) -> Option<String> {
        let sentences: Vec<String> = opening.into_iter().chain(self.notes.clone()).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == "pass"
    }

    /// One that was not run has no mark, which is not a mark of zero.
    pub fn was_run(&self) -> bool {
        self.verdict != "not-run"
    }

    fn passed(&self) -> Option<usize> {
        self.was_run().then(|| self.mark.parts.iter().map(|tally| tally.passed).sum())
    }

    fn total(&self) -> usize {
        self.mark.parts.iter().map(|tally| tally.total).sum()
    }

    fn points(&self) -> Option<usize> {
        self.was_run()
            .then(|| self.mark.points().into_iter().filter(|&is_earned| is_earned).count())
    }

    fn json(&self) -> Value {
        let mut parts = json::parts(&self.mark.parts);
        for part in parts.as_array_mut().into_iter().flatten().filter(|_| !self.was_run()) {
            part["passed"] = Value::Null;
        }
        json!({
            "file": self.file, "verdict": self.verdict, "passed": self.passed(), "total": self.total(),
            "mistake": self.mistake, "note": self.note(self.finding.clone()), "student": self.student,
            "points": self.points(), "max_points": self.mark.parts.len(), "parts": parts,
        })
    }

    fn csv(&self) -> String {
        let json = self.json();
        let text = |column: &str| match &json[column] {
            Value::Null => String::new(),
            Value::String(text) => cell(text),
            number => number.to_string(),
        };
        // A spreadsheet would run a cell that begins like a formula.
        let as_text = |cell: String| {
            if cell.trim_start().starts_with(['=', '+', '-', '@']) {
                format!("'{cell}")
            } else {
                cell
            }
        };
        let point = |is_earned: bool| {
            if self.was_run() { u8::from(is_earned).to_string() } else { String::new() }
        };
        let cells = COLUMNS
            .split(',')
            .map(text)
            .map(as_text)
            .chain(self.mark.points().into_iter().map(point));
        // Quotes keep a cell whole where the separator is taken to be a semicolon.
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(Vec::new());
        writer.write_record(cells).expect("memory takes any write");
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
    }

    /// The cells of the table. A part that is earned shows its first letter.
    fn cells(&self) -> [String; 7] {
        let out_of =
            |count: Option<usize>, most: usize| count.map(|count| format!("{count}/{most}"));
        let letter = |(tally, is_earned): (&Tally, bool)| {
            if is_earned { &tally.part.name()[..1] } else { "-" }
        };
        let letters: String = self.mark.parts.iter().zip(self.mark.points()).map(letter).collect();
        // A mistake's name stands for what it does.
        let stop = if self.notes.is_empty() { "" } else { "." };
        let finding = self.mistake.map(|name| format!("{name}{stop}")).or(self.finding.clone());
        [
            self.student.clone().unwrap_or_default(),
            self.file.clone(),
            self.verdict.to_owned(),
            out_of(self.passed(), self.total()).unwrap_or_default(),
            out_of(self.points(), self.mark.parts.len()).unwrap_or_default(),
            if self.was_run() { letters } else { String::new() },
            self.note(finding).unwrap_or_default(),
        ]
        .map(|text| cell(&text))
    }

    /// Gradescope's `results.json`, with `report` for the student to read.
    pub fn gradescope(&self, report: &str) -> String {
        let test = |(tally, is_earned): (&Tally, bool)| {
            let Tally { part, passed, total } = *tally;
            let output = match (self.was_run(), is_earned) {
                (false, _) => "Not run.".to_owned(),
                (true, false) if passed == total => {
                    "All passed, but this counts only beside another part.".to_owned()
                }
                (true, _) => format!("Passed {passed} of {total}."),
            };
            json!({ "name": part.name(), "score": u8::from(is_earned), "max_score": 1, "output": output })
        };
        let tests: Value = self.mark.parts.iter().zip(self.mark.points()).map(test).collect();
        let output =
            if self.was_run() { report.to_owned() } else { format!("{NOT_RUN}\n\n{report}") };
        // Gradescope would otherwise read a student's prints as HTML.
        format!("{:#}\n", json!({ "output": output, "output_format": "text", "tests": tests }))
    }
}

fn cell(text: &str) -> String {
    escaped(text).replace('\t', " ")
}

pub enum Layout {
    /// With each column's width, which is known before any row is. One of no width is left out.
    Table([usize; 7]),
    Csv,
    Json,
}

impl Layout {
    pub fn table(submissions: &[Submission], tests: usize) -> Self {
        let widest = |text: fn(&Submission) -> Option<String>, heading: &str| {
            let widths = submissions
                .iter()
                .filter_map(text)
                .map(|text| cell(&text).width().max(heading.len()));
            widths.max().unwrap_or(0)
        };
        let student = widest(|submission| submission.student.clone(), "Student");
        let file = widest(|submission| Some(submission.file()), "File");
        let passed = format!("{tests}/{tests}").len().max("Passed".len());
        Self::Table([
            student,
            file,
            "wrong-answer".len(),
            passed,
            "Points".len(),
            "eomcil".len(),
            1,
        ])
    }

    pub fn heading(&self, parts: &[Part]) -> String {
        match self {
            Self::Table(widths) => line(
                widths,
                ["Student", "File", "Verdict", "Passed", "Points", "Parts", "Finding"]
                    .map(str::to_owned),
            ),
            Self::Csv => {
                parts.iter().fold(COLUMNS.to_owned(), |line, part| line + "," + part.name()) + "\n"
            }
            Self::Json => String::new(),
        }
    }

    pub fn row(&self, row: &Row) -> String {
        match self {
            Self::Table(widths) => line(widths, row.cells()),
            Self::Csv => row.csv(),
            Self::Json => format!("{}\n", row.json()),
        }
    }
}

fn line(widths: &[usize; 7], cells: [String; 7]) -> String {
    const NUMBER_COLUMNS: [usize; 2] = [3, 4];
    let mut line = String::new();
    for (index, (&width, text)) in
        widths.iter().zip(cells).enumerate().filter(|(_, (width, _))| **width > 0)
    {
        let gap = " ".repeat(width.saturating_sub(text.width()));
        line += &if NUMBER_COLUMNS.contains(&index) {
            format!("{gap}{text}  ")
        } else {
            format!("{text}{gap}  ")
        };
    }
    line.trim_end().to_owned() + "\n"
}
