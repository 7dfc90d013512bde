//! A class's marks as a table, CSV or JSON, a row at a time, and one student's for Gradescope.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::json;
use super::row::Row;
use crate::class::Submission;
use crate::text::escaped;
use crate::verdict::{Part, Tally};

const COLUMNS: &str = "file,verdict,passed,total,mistake,note,student,points,max_points";
/// They follow the parts, whose places were released first.
const LAST_COLUMNS: &str = "id,late";
const NOT_RUN: &str = "Your submission could not be run, so it has not been marked. This is not a zero: \
    read why above, and tell your teacher if it is nothing that you can change.";

impl Row {
    /// The notes, after `opening`.
    fn note(&self, opening: Option<String>) -> Option<String> {
        let sentences: Vec<String> = opening.into_iter().chain(self.notes.clone()).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn passed(&self) -> Option<usize> {
        self.was_run().then(|| self.mark.passed())
    }

    fn total(&self) -> usize {
        self.mark.parts.iter().map(|tally| tally.total).sum()
    }

    fn points(&self) -> Option<usize> {
        self.was_run().then(|| self.mark.points())
    }

    fn json(&self) -> Value {
        let mut parts = json::parts(&self.mark.parts);
        for part in parts.as_array_mut().into_iter().flatten().filter(|_| !self.was_run()) {
            part["passed"] = Value::Null;
        }
        let student = self.student.as_ref();
        json!({
            "file": self.file, "verdict": self.verdict, "passed": self.passed(), "total": self.total(),
            "mistake": self.mistake, "note": self.note(self.finding.clone()), "student": student.map(|student| &student.name),
            "points": self.points(), "max_points": self.mark.parts.len(), "parts": parts,
            "id": student.and_then(|student| student.id.as_ref()), "late": student.is_some_and(|student| student.is_late),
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
        let mut cells: Vec<String> = COLUMNS.split(',').map(text).map(as_text).collect();
        cells.extend(self.mark.earned().into_iter().map(point));
        cells.extend(LAST_COLUMNS.split(',').map(text).map(as_text));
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
        let letters: String = self.mark.parts.iter().zip(self.mark.earned()).map(letter).collect();
        // A mistake's name stands for what it does.
        let stop = if self.notes.is_empty() { "" } else { "." };
        let finding = self.mistake.map(|name| format!("{name}{stop}")).or(self.finding.clone());
        [
            self.student.as_ref().map(|student| student.name.clone()).unwrap_or_default(),
            self.file.clone(),
            self.verdict.to_owned(),
            out_of(self.passed(), self.total()).unwrap_or_default(),
            out_of(self.points(), self.mark.parts.len()).unwrap_or_default(),
            if self.was_run() { letters } else { String::new() },
            self.note(finding).unwrap_or_default(),
        ]
        .map(|text| cell(&text))
    }

    /// Gradescope's `results.json`.
    pub fn gradescope(&self) -> String {
        let test = |(tally, is_earned): (&Tally, bool)| {
            let Tally { part, passed, total } = *tally;
            let output = match (self.was_run(), is_earned) {
                (false, _) => "Not run.".to_owned(),
                (true, false) if passed == total => {
                    "All passed. But always answering -1 would pass them too, so this part earns its point only together with another.".to_owned()
                }
                (true, _) => format!("Passed {passed} of {total}."),
            };
            json!({ "name": part.name(), "score": u8::from(is_earned), "max_score": 1, "output": output })
        };
        let tests: Value = self.mark.parts.iter().zip(self.mark.earned()).map(test).collect();
        let mut output = self.report.clone();
        if !self.was_run() {
            output += &format!("\n{NOT_RUN}\n");
        }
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
        let width = |text: &str, heading: &str| cell(text).width().max(heading.len());
        let students = submissions.iter().flat_map(|submission| &submission.student);
        let student = students.map(|student| width(&student.name, "Student")).max().unwrap_or(0);
        let candidates = submissions.iter().flat_map(|submission| &submission.work.candidates);
        let files =
            candidates.map(|candidate| width(&candidate.place.name().to_string_lossy(), "File"));
        let file = files.max().unwrap_or("File".len());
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
                let parts: Vec<&str> = parts.iter().map(|part| part.name()).collect();
                format!("{COLUMNS},{},{LAST_COLUMNS}\n", parts.join(","))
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
