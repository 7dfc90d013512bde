//! Times a function with criterion, and keeps the figure for the report.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

pub struct Meter {
    criterion: Criterion,
    /// How often to come back to each set of rivals.
    pub rounds: usize,
}

impl Meter {
    pub fn new(quick: bool) -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(15))
            .measurement_time(Duration::from_millis(if quick { 50 } else { 80 }));
        Self { criterion, rounds: if quick { 1 } else { 7 } }
    }

    /// Seconds per input, over every pass through them all. The fastest pass would flatter whichever
    /// rival gains most from a quiet spell.
    pub fn time<T>(&mut self, group: &str, name: &str, inputs: &[T], f: impl Fn(&T) -> i32) -> f64 {
        let mut seconds = 0.0;
        let mut calls = 0;
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            bencher.iter(|| {
                let began = Instant::now();
                for input in inputs {
                    black_box(f(black_box(input)));
                }
                seconds += began.elapsed().as_secs_f64();
                calls += inputs.len();
            });
        });
        seconds / calls as f64
    }
}

/// One figure, as each round gave it.
#[derive(Clone)]
pub struct Spread(pub Vec<f64>);

/// Rivals take turns within a round, and each ratio is of one round's times. So a slow spell hits both sides of it.
pub fn in_rounds<const N: usize>(
    rounds: usize,
    round: impl FnMut(usize) -> [f64; N],
) -> [Spread; N] {
    let figures: Vec<[f64; N]> = (1..=rounds).map(round).collect();
    std::array::from_fn(|index| Spread(figures.iter().map(|round| round[index]).collect()))
}

impl Spread {
    /// The lowest, the median and the highest.
    pub fn summary(&self) -> (f64, f64, f64) {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len() - 1;
        (sorted[0], sorted[last / 2].midpoint(sorted[last.div_ceil(2)]), sorted[last])
    }

    pub fn median(&self) -> f64 {
        self.summary().1
    }
}
