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
            .measurement_time(Duration::from_millis(if quick { 50 } else { 200 }));
        Self { criterion, rounds: if quick { 1 } else { 4 } }
    }

    /// Seconds per input, in the fastest pass through them all. A busy machine only ever adds time,
    /// and its quiet spells may be shorter than a sample.
    pub fn time<T>(&mut self, group: &str, name: &str, inputs: &[T], f: impl Fn(&T) -> i32) -> f64 {
        let mut fastest = f64::INFINITY;
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            bencher.iter(|| {
                let began = Instant::now();
                for input in inputs {
                    black_box(f(black_box(input)));
                }
                fastest = fastest.min(began.elapsed().as_secs_f64());
            });
        });
        fastest / inputs.len() as f64
    }
}

/// The least of each figure over some rounds. Rivals take turns, so a slow spell hits them all.
pub fn best_of<const N: usize>(
    rounds: usize,
    mut round: impl FnMut(usize) -> [f64; N],
) -> [f64; N] {
    (1..=rounds).fold([f64::INFINITY; N], |best, number| {
        let figures = round(number);
        std::array::from_fn(|index| best[index].min(figures[index]))
    })
}
