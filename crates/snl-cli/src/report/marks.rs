//! A class's marks as a table, CSV or JSON, a row at a time, and one student's for Gradescope.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::json;
use super::row::Row;
use crate::class::Submission;
use crate::text::escaped;
use crate::verdict::Tally;
use crate::verdict::marks::Mark;

const COLUMNS: &str = "file,verdict,passed,total,mistake,note,student,points,max_points";
/// They follow the parts, whose places were released first.
const LAST_COLUMNS: &str = "id,late";
const NOT_MARKED: &str = "Your submission has not been marked. This is not a zero: \
    read why above, and tell your teacher if it is nothing that you can change.";

/// A row, with the tests of each part, which it shows even if it has no mark.
struct Entry<'a> {
    row: &'a Row,
    tests: &'a [Tally],
}

impl Entry<'_> {
    /// The notes, after `opening`.
    fn note(&self, opening: Option<String>) -> Option<String> {
        let sentences: Vec<String> = opening.into_iter().chain(self.row.notes.clone()).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn parts(&self) -> &[Tally] {
        self.row.mark.as_ref().map_or(self.tests, |mark| &mark.parts)
    }

    /// For each part, whether it earns its point, if there is a mark.
    fn earned(&self) -> Vec<Option<bool>> {
        match &self.row.mark {
            Some(mark) => mark.earned().into_iter().map(Some).collect(),
            None => vec![None; self.tests.len()],
        }
    }

    fn passed(&self) -> Option<usize> {
        self.row.mark.as_ref().map(Mark::passed)
    }

    fn total(&self) -> usize {
        self.parts().iter().map(|tally| tally.total).sum()
    }

    fn points(&self) -> Option<usize> {
        self.row.mark.as_ref().map(Mark::points)
    }

    fn json(&self) -> Value {
        let Row { file, verdict, mistake, finding, student, mark, .. } = self.row;
        let mut parts = json::parts(self.parts());
        for part in parts.as_array_mut().into_iter().flatten().filter(|_| mark.is_none()) {
            part["passed"] = Value::Null;
        }
        let student = student.as_ref();
        json!({
            "file": file, "verdict": verdict, "passed": self.passed(), "total": self.total(),
            "mistake": mistake, "note": self.note(finding.clone()), "student": student.map(|student| &student.name),
            "points": self.points(), "max_points": self.tests.len(), "parts": parts,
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
        let point = |earned: Option<bool>| {
            earned.map(|is_earned| u8::from(is_earned).to_string()).unwrap_or_default()
        };
        let mut cells: Vec<String> = COLUMNS.split(',').map(text).map(as_text).collect();
        cells.extend(self.earned().into_iter().map(point));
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
        let Row { file, verdict, mistake, finding, student, notes, .. } = self.row;
        let out_of =
            |count: Option<usize>, most: usize| count.map(|count| format!("{count}/{most}"));
        let letter = |(tally, earned): (&Tally, Option<bool>)| {
            earned.map(|is_earned| if is_earned { &tally.part.name()[..1] } else { "-" })
        };
        // A mistake's name stands for what it does.
        let stop = if notes.is_empty() { "" } else { "." };
        let finding = mistake.map(|name| format!("{name}{stop}")).or(finding.clone());
        [
            student.as_ref().map(|student| student.name.clone()).unwrap_or_default(),
            file.clone(),
            verdict.to_string(),
            out_of(self.passed(), self.total()).unwrap_or_default(),
            out_of(self.points(), self.tests.len()).unwrap_or_default(),
            self.parts().iter().zip(self.earned()).filter_map(letter).collect(),
            self.note(finding).unwrap_or_default(),
        ]
        .map(|text| cell(&text))
    }

    /// Gradescope's `results.json`.
    fn gradescope(&self) -> String {
        let test = |(tally, earned): (&Tally, Option<bool>)| {
            let Tally { part, passed, total } = *tally;
            let output = match earned {
                None => "Not marked.".to_owned(),
                Some(false) if passed == total => {
                    "All passed. But always answering -1 would pass them too, so this part earns its point only together with another.".to_owned()
                }
                Some(_) => format!("Passed {passed} of {total}."),
            };
            json!({ "name": part.name(), "score": u8::from(earned == Some(true)), "max_score": 1, "output": output })
        };
        let tests: Value = self.parts().iter().zip(self.earned()).map(test).collect();
        let mut output = self.row.report.clone();
        if self.row.mark.is_none() {
            output += &format!("\n{NOT_MARKED}\n");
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
    Gradescope,
}

impl Layout {
    pub fn table(submissions: &[Submission], tests: usize) -> Self {
        let width = |text: &str, heading: &str| cell(text).width().max(heading.len());
        let students = submissions.iter().flat_map(|submission| &submission.student);
        let student = students.map(|student| width(&student.name, "Student")).max().unwrap_or(0);
        let works = submissions.iter().map(|submission| &submission.work);
        let places = works.filter(|work| work.refusal.is_none()).flat_map(|work| &work.candidates);
        let files = places.map(|one| width(&one.place.name().to_string_lossy(), "File"));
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

    pub fn heading(&self, tests: &[Tally]) -> String {
        match self {
            Self::Table(widths) => line(
                widths,
                ["Student", "File", "Verdict", "Passed", "Points", "Parts", "Finding"]
                    .map(str::to_owned),
            ),
            Self::Csv => {
                let parts: Vec<&str> = tests.iter().map(|tally| tally.part.name()).collect();
                format!("{COLUMNS},{},{LAST_COLUMNS}\n", parts.join(","))
            }
            Self::Json | Self::Gradescope => String::new(),
        }
    }

    pub fn row(&self, row: &Row, tests: &[Tally]) -> String {
        let entry = Entry { row, tests };
        match self {
            Self::Table(widths) => line(widths, entry.cells()),
            Self::Csv => entry.csv(),
            Self::Json => format!("{}\n", entry.json()),
            Self::Gradescope => entry.gradescope(),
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
