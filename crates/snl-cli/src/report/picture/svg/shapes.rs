//! The ladders, snakes, trails and lettering that a picture is made of.

use std::f64::consts::PI;
use std::fmt::{Display, Formatter, Result};
use std::ops::{Add, Mul};

use crate::report::picture::Portal;

#[derive(Clone, Copy)]
pub struct Point(pub f64, pub f64);

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{:.1} {:.1}", self.0, self.1)
    }
}

pub fn colour(portal: Portal) -> &'static str {
    match portal {
        Portal::Ladder => "#2b7a3d",
        Portal::Snake => "#c2362f",
        Portal::Loop => "#8a5a00",
    }
}

/// Each shape is drawn along the x axis, then turned into place.
pub fn portal(f: &mut Formatter, kind: Portal, from: Point, to: Point) -> Result {
    let Point(x, y) = to + from * -1.0;
    let (length, angle, colour) = (x.hypot(y), y.atan2(x).to_degrees(), colour(kind));
    write!(f, r#"<g transform="translate({from}) rotate({angle:.2})" color="{colour}">"#)?;
    match kind {
        Portal::Ladder => ladder(f, length)?,
        Portal::Snake => snake(f, length)?,
        Portal::Loop => write!(
            f,
            r#"<path d="M15 0A15 15 0 1 1 8-13m-2-7l3 7.5-8 1" fill="none" stroke="currentColor" stroke-width="3"/>"#
        )?,
    }
    writeln!(f, "</g>")
}

fn ladder(f: &mut Formatter, length: f64) -> Result {
    write!(
        f,
        r#"<path stroke="currentColor" stroke-width="3" d="M0-8H{length:.1}M0 8H{length:.1}"#
    )?;
    let rungs = (length / 14.0).round();
    for rung in 0..rungs as u32 {
        write!(f, "M{:.1}-8v16", (f64::from(rung) + 0.5) * length / rungs)?;
    }
    write!(f, r#""/>"#)
}

/// The head is on the start, and the body winds and narrows to a point on the end.
fn snake(f: &mut Formatter, length: f64) -> Result {
    let bends = (length / 70.0).round().clamp(2.0, 12.0);
    let sway = (length / 9.0).min(12.0);
    let steps = 8 * bends as u32;
    let edge = |step: u32, side: f64| {
        let along = f64::from(step) / f64::from(steps);
        let half_width = 0.5 + 5.0 * (1.0 - along.powi(3));
        Point(along * length, sway * (along * bends * PI).sin() + side * half_width)
    };
    write!(f, r#"<path fill="currentColor" d="M"#)?;
    let outline = (0..=steps).map(|s| edge(s, 1.0)).chain((0..=steps).rev().map(|s| edge(s, -1.0)));
    outline.into_iter().try_for_each(|point| write!(f, " {point}"))?;
    write!(
        f,
        r#"Z"/><path d="M-10 0h-7l-3-3m3 3l-3 3" fill="none" stroke="currentColor" stroke-width="1.5"/><ellipse rx="12" ry="9" fill="currentColor"/><path d="M-5-4v0M-5 4v0" stroke="white" stroke-width="4"/>"#
    )
}

pub fn trail(f: &mut Formatter, points: &[Point], colour: &str, dotted: bool) -> Result {
    let dots = if dotted { r#" stroke-dasharray="0.1 8""# } else { "" };
    write!(f, r#"<polyline fill="none" stroke="{colour}" stroke-width="4"{dots} points=""#)?;
    points.iter().try_for_each(|point| write!(f, "{point} "))?;
    writeln!(f, r#""/>"#)
}

/// Text with a pale rim, which stays legible over a portal.
pub fn label(
    f: &mut Formatter,
    at: Point,
    anchor: &str,
    size: u32,
    fill: &str,
    text: &str,
) -> Result {
    let Point(x, y) = at;
    writeln!(
        f,
        r##"<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}" fill="{fill}" stroke="#fffaf0" stroke-width="3" paint-order="stroke">{text}</text>"##
    )
}

pub fn badge(f: &mut Formatter, at: Point, fill: &str, text: &str) -> Result {
    let half = (4.5 * text.chars().count() as f64 + 3.0).max(11.0);
    writeln!(
        f,
        r#"<g transform="translate({at})"><rect x="-{half}" y="-11" width="{}" height="22" rx="11" fill="{fill}" stroke="white" stroke-width="2"/><text y="4.5" text-anchor="middle" font-size="13" font-weight="bold" fill="white">{text}</text></g>"#,
        2.0 * half
    )
}
