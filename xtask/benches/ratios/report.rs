//! The closing tables, in Markdown. Each figure is the median of its rounds, with their range.

use crate::meter::Spread;

/// Each ratio's heading, with the targets for its lowest figure and for its mean.
const RATIOS: [(&str, Option<f64>, Option<f64>); 5] = [
    ("vs flatten", Some(2.2), Some(5.0)),
    ("(floor)", None, None),
    ("vs textbook", Some(3.5), Some(9.0)),
    ("vs flat", Some(1.5), Some(3.0)),
    ("vs pathfinding", None, Some(20.0)),
];

struct Timing {
    name: String,
    seconds: f64,
    ratios: [Spread; RATIOS.len()],
}

#[derive(Default)]
pub struct Report {
    workloads: Vec<Timing>,
    measures: Vec<Vec<String>>,
}

impl Report {
    pub fn workload(&mut self, name: String, seconds: f64, ratios: [Spread; RATIOS.len()]) {
        self.workloads.push(Timing { name, seconds, ratios });
    }

    pub fn at_least(&mut self, name: &str, figure: &Spread, target: f64) {
        self.note(name, &shown(figure, "×"), &least(figure, Some(target)));
    }

    pub fn at_most(&mut self, name: &str, figure: &Spread, target: f64, unit: &str) {
        let target = format!("≤ {target}{unit}{}", missed(figure, figure.median() <= target));
        self.note(name, &shown(figure, unit), &target);
    }

    pub fn ratio(&mut self, name: &str, figure: &Spread) {
        self.note(name, &shown(figure, "×"), "");
    }

    pub fn memory(&mut self, name: &str, figure: Option<f64>, target: f64, unit: &str) {
        match figure {
            Some(figure) => self.at_most(name, &Spread(vec![figure]), target, unit),
            None => self.note(name, "skipped: needs Linux", ""),
        }
    }

    pub fn growth(&mut self, what: &str, ratio: &Spread) {
        self.at_most(&format!("Time per square, side 4096 over 400: {what}"), ratio, 3.0, "×");
    }

    pub fn note(&mut self, name: &str, figure: &str, target: &str) {
        self.measures.push([name, figure, target].map(str::to_owned).to_vec());
    }

    pub fn print(&self) {
        table(&["Measure", "Figure", "Target"], &self.measures);

        let times = |ratio: &Spread| shown(ratio, "×");
        let mut rows = Vec::new();
        for Timing { name, seconds, ratios } in &self.workloads {
            rows.push(
                [
                    vec![name.clone(), format!("{:.0}", seconds * 1e9)],
                    ratios.each_ref().map(times).to_vec(),
                ]
                .concat(),
            );
        }
        let names = ["Lowest", "  its target", "Geometric mean", "  its target"];
        let mut summary = names.map(|name| vec![name.to_owned(), String::new()]);
        for (index, (_, least_target, mean_target)) in RATIOS.into_iter().enumerate() {
            let column: Vec<&Spread> =
                self.workloads.iter().map(|timing| &timing.ratios[index]).collect();
            let lowest = column
                .iter()
                .min_by(|a, b| a.median().total_cmp(&b.median()))
                .expect("there are workloads");
            let mean = geometric_mean(&column);
            let cells = [
                times(lowest),
                least(lowest, least_target),
                times(&mean),
                least(&mean, mean_target),
            ];
            summary.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        rows.extend(summary);
        table(
            &[&["Workload", "ns per board"], &RATIOS.map(|(heading, ..)| heading)[..]].concat(),
            &rows,
        );
    }
}

/// Of each round, over all the workloads.
fn geometric_mean(workloads: &[&Spread]) -> Spread {
    let mean = |round: usize| {
        let logarithms: f64 = workloads.iter().map(|ratios| ratios.0[round].ln()).sum();
        (logarithms / workloads.len() as f64).exp()
    };
    Spread((0..workloads[0].0.len()).map(mean).collect())
}

fn shown(figure: &Spread, unit: &str) -> String {
    let (low, median, high) = figure.summary();
    let digits = if median < 2.0 { 2 } else { 1 };
    let range = if figure.0.len() > 1 {
        format!(" ({low:.digits$}–{high:.digits$})")
    } else {
        String::new()
    };
    format!("{median:.digits$}{unit}{range}")
}

fn least(figure: &Spread, target: Option<f64>) -> String {
    let text = |target: f64| format!("≥ {target}×{}", missed(figure, figure.median() >= target));
    target.map(text).unwrap_or_default()
}

/// With more digits, since a near miss may have been rounded to its target.
fn missed(figure: &Spread, is_met: bool) -> String {
    if is_met { String::new() } else { format!(" MISSED at {:.3}", figure.median()) }
}

/// The first column is text, and the rest are figures.
fn table(headings: &[&str], rows: &[Vec<String>]) {
    let width = |index: usize| {
        rows.iter().map(|row| row[index].chars().count()).fold(headings[index].len(), usize::max)
    };
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    let print_row = |cells: Vec<&str>| {
        print!("| {:<1$} |", cells[0], widths[0]);
        (1..cells.len()).for_each(|index| print!(" {:>1$} |", cells[index], widths[index]));
        println!();
    };
    println!();
    print_row(headings.to_vec());
    let rules: String =
        widths[1..].iter().map(|width| format!("{}:|", "-".repeat(width + 1))).collect();
    println!("|{}|{rules}", "-".repeat(widths[0] + 2));
    for row in rows {
        print_row(row.iter().map(String::as_str).collect());
    }
}
