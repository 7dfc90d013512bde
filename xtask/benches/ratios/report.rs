//! The closing tables, in Markdown so that they can go straight into the docs.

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
    ratios: [f64; RATIOS.len()],
}

#[derive(Default)]
pub struct Report {
    workloads: Vec<Timing>,
    measures: Vec<Vec<String>>,
}

impl Report {
    pub fn workload(&mut self, name: String, seconds: f64, ratios: [f64; RATIOS.len()]) {
        self.workloads.push(Timing { name, seconds, ratios });
    }

    pub fn at_least(&mut self, name: &str, figure: f64, target: f64, unit: &str) {
        let target = format!("≥ {target}{unit}{}", missed(figure >= target));
        self.note(name, &format!("{figure:.1}{unit}"), &target);
    }

    pub fn at_most(&mut self, name: &str, figure: f64, target: f64, unit: &str) {
        let digits = if target <= 2.0 { 2 } else { 1 };
        let target = format!("≤ {target}{unit}{}", missed(figure <= target));
        self.note(name, &format!("{figure:.digits$}{unit}"), &target);
    }

    pub fn memory(&mut self, name: &str, figure: Option<f64>, target: f64, unit: &str) {
        match figure {
            Some(figure) => self.at_most(name, figure, target, unit),
            None => self.note(name, "skipped: needs Linux", ""),
        }
    }

    pub fn growth(&mut self, what: &str, ratio: f64) {
        self.at_most(&format!("Time per square, side 4096 over 400: {what}"), ratio, 3.0, "×");
    }

    pub fn note(&mut self, name: &str, figure: &str, target: &str) {
        self.measures.push([name, figure, target].map(str::to_owned).to_vec());
    }

    pub fn print(&self) {
        table(&["Measure", "Figure", "Target"], &self.measures);

        let times = |ratio: f64| format!("{ratio:.1}×");
        let mut rows = Vec::new();
        for Timing { name, seconds, ratios } in &self.workloads {
            rows.push(
                [vec![name.clone(), format!("{:.0}", seconds * 1e9)], ratios.map(times).to_vec()]
                    .concat(),
            );
        }
        let names = ["Lowest", "  its target", "Geometric mean", "  its target"];
        let mut summary = names.map(|name| vec![name.to_owned(), String::new()]);
        for (index, (_, least_target, mean_target)) in RATIOS.into_iter().enumerate() {
            let column = self.workloads.iter().map(|timing| timing.ratios[index]);
            let lowest = column.clone().fold(f64::INFINITY, f64::min);
            let mean = (column.map(f64::ln).sum::<f64>() / self.workloads.len() as f64).exp();
            let against = |figure: f64, target: Option<f64>| {
                target
                    .map(|target| format!("≥ {target}×{}", missed(figure >= target)))
                    .unwrap_or_default()
            };
            let cells = [
                times(lowest),
                against(lowest, least_target),
                times(mean),
                against(mean, mean_target),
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

fn missed(met: bool) -> &'static str {
    if met { "" } else { " MISSED" }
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
