//! The closing tables, in Markdown so that they can go straight into the docs.

#[derive(Default)]
pub struct Report {
    workloads: Vec<(String, f64, [f64; 4])>,
    measures: Vec<[String; 3]>,
}

impl Report {
    /// `ratios` are the last four columns of the table.
    pub fn workload(&mut self, name: String, seconds: f64, ratios: [f64; 4]) {
        self.workloads.push((name, seconds, ratios));
    }

    pub fn at_least(&mut self, name: &str, figure: f64, target: f64, unit: &str) {
        let target = format!("≥ {target}{unit}{}", missed(figure >= target));
        self.note(name, &format!("{figure:.1}{unit}"), &target);
    }

    pub fn at_most(&mut self, name: &str, figure: f64, target: f64, unit: &str) {
        let target = format!("≤ {target}{unit}{}", missed(figure <= target));
        self.note(name, &format!("{figure:.1}{unit}"), &target);
    }

    pub fn memory(&mut self, name: &str, figure: Option<f64>, target: f64, unit: &str) {
        match figure {
            Some(figure) => self.at_most(name, figure, target, unit),
            None => self.note(name, "skipped: needs Linux", ""),
        }
    }

    pub fn growth(&mut self, what: &str, ratio: f64) {
        self.at_most(&format!("Time a square, side 4096 over 400: {what}"), ratio, 3.0, "×");
    }

    pub fn note(&mut self, name: &str, figure: &str, target: &str) {
        self.measures.push([name, figure, target].map(str::to_owned));
    }

    pub fn print(&self) {
        let mut measures = vec![["Measure", "Figure", "Target"].map(str::to_owned)];
        measures.extend_from_slice(&self.measures);
        table(&measures);

        let heads =
            ["Workload", "ns a board", "vs textbook", "(floor)", "vs flat", "vs pathfinding"];
        let mut rows = vec![heads.map(str::to_owned)];
        let mut add = |name: &str, time: String, [a, b, c, d]: [String; 4]| {
            rows.push([name.to_owned(), time, a, b, c, d]);
        };
        let times = |ratios: [f64; 4]| ratios.map(|ratio| format!("{ratio:.1}×"));
        for (name, seconds, ratios) in &self.workloads {
            add(name, format!("{:.0}", seconds * 1e9), times(*ratios));
        }
        let column = |index: usize| self.workloads.iter().map(move |workload| workload.2[index]);
        let count = self.workloads.len() as f64;
        let means = [0, 1, 2, 3].map(|i| (column(i).map(f64::ln).sum::<f64>() / count).exp());
        let lowest = [0, 1, 2, 3].map(|i| column(i).fold(f64::INFINITY, f64::min));
        for (name, figures, targets) in [
            ("Lowest", lowest, [Some(3.5), None, Some(1.5), None]),
            ("Geometric mean", means, [Some(6.0), None, Some(3.0), Some(20.0)]),
        ] {
            add(name, String::new(), times(figures));
            let target =
                |i: usize| targets[i].map(|t| format!("≥ {t}×{}", missed(figures[i] >= t)));
            add("  its target", String::new(), [0, 1, 2, 3].map(|i| target(i).unwrap_or_default()));
        }
        table(&rows);
    }
}

fn missed(met: bool) -> &'static str {
    if met { "" } else { " MISSED" }
}

/// The first row is the heading, and the first column is text.
fn table<const N: usize>(rows: &[[String; N]]) {
    let widths: [usize; N] =
        std::array::from_fn(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
    println!();
    for (number, row) in rows.iter().enumerate() {
        print!("| {:<1$} |", row[0], widths[0]);
        (1..N).for_each(|i| print!(" {:>1$} |", row[i], widths[i]));
        println!();
        if number == 0 {
            print!("|{}|", "-".repeat(widths[0] + 2));
            (1..N).for_each(|i| print!("{}:|", "-".repeat(widths[i] + 1)));
            println!();
        }
    }
}
