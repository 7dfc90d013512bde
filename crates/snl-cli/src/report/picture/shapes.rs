//! The ladders, snakes, arrows and lettering that a drawing is made of.

use std::f64::consts::PI;
use std::fmt;
use std::ops::{Add, Mul, Sub};

use svg::node::element::{Circle, Ellipse, Group, Path, Rectangle, Text};

use super::PortalKind;

pub const INK: &str = "#33302b";
pub const PAPER: &str = "#fffaf0";
pub const ROLL: &str = "#1d5fd1";
const RIDE: &str = "#14181f";

#[derive(Clone, Copy)]
pub struct Point(pub f64, pub f64);

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.0, self.1)
    }
}

impl Point {
    fn length(self) -> f64 {
        self.0.hypot(self.1)
    }

    fn unit(self) -> Self {
        self * self.length().recip()
    }

    /// A quarter turn anticlockwise, as it is seen.
    fn left(self) -> Self {
        Self(self.1, -self.0)
    }
}

pub fn colour(portal: PortalKind) -> &'static str {
    match portal {
        PortalKind::Ladder => "#2b7a3d",
        PortalKind::Snake => "#c2362f",
        PortalKind::Loop => "#8a5a00",
    }
}

pub fn line(path: impl Into<String>, colour: &str, width: f64) -> Path {
    Path::new()
        .set("d", path.into())
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", width)
}

pub fn tile(corner: Point, size: f64, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", corner.0)
        .set("y", corner.1)
        .set("width", size)
        .set("height", size)
        .set("fill", fill)
}

pub fn dot(at: Point, radius: f64, fill: &str) -> Circle {
    let centre = Circle::new().set("cx", format!("{:.1}", at.0)).set("cy", format!("{:.1}", at.1));
    centre.set("r", radius).set("fill", fill).set("stroke", "white").set("stroke-width", 1.5)
}

pub fn text(at: Point, anchor: &str, size: f64, fill: &str, words: impl Into<String>) -> Text {
    let placed = Text::new(words).set("x", format!("{:.1}", at.0)).set("y", format!("{:.1}", at.1));
    placed.set("text-anchor", anchor).set("font-size", size).set("fill", fill)
}

/// Text on a pale patch, which keeps it legible over a portal. `anchor` is `start` or `end`.
pub fn label(at: Point, anchor: &str, size: f64, fill: &str, words: String) -> Group {
    let width = 0.54 * size * words.len() as f64;
    let left = if anchor == "end" { at.0 - width } else { at.0 };
    let patch = Rectangle::new()
        .set("x", format!("{:.1}", left - 1.5))
        .set("y", format!("{:.1}", at.1 - 0.85 * size))
        .set("width", format!("{:.1}", width + 3.0))
        .set("height", size)
        .set("rx", 3)
        .set("fill-opacity", 0.85);
    Group::new().add(patch).add(text(at, anchor, size, fill, words))
}

/// Each shape is drawn along the x axis, then turned into place.
pub fn portal(kind: PortalKind, from: Point, to: Point) -> Group {
    let span = to - from;
    let angle = span.1.atan2(span.0).to_degrees();
    let group = Group::new().set("transform", format!("translate({from}) rotate({angle:.2})"));
    match kind {
        PortalKind::Ladder => group.add(ladder(span.length())),
        PortalKind::Snake => group.add(snake(span.length())),
        PortalKind::Loop => {
            group.add(line("M15 0A15 15 0 1 1 8-13m-2-7l3 7.5-8 1", colour(kind), 3.0))
        }
    }
}

fn ladder(length: f64) -> Path {
    let mut path = format!("M0-8H{length:.1}M0 8H{length:.1}");
    let rungs = (length / 14.0).round();
    for rung in 0..rungs as u32 {
        path += &format!("M{:.1}-8v16", (f64::from(rung) + 0.5) * length / rungs);
    }
    line(path, colour(PortalKind::Ladder), 3.0)
}

/// The head is on the start, and the body winds and narrows to a point on the end.
fn snake(length: f64) -> Group {
    let bends = (length / 70.0).round().clamp(2.0, 12.0);
    let sway = (length / 9.0).min(10.0);
    let steps = 8 * bends as u32;
    let edge = |step: u32, side: f64| {
        let along = f64::from(step) / f64::from(steps);
        let half_width = 0.5 + 5.0 * (1.0 - along.powi(3));
        Point(along * length, sway * (along * bends * PI).sin() + side * half_width).to_string()
    };
    let there = (0..=steps).map(|step| edge(step, 1.0));
    let back = (0..=steps).rev().map(|step| edge(step, -1.0));
    let outline: Vec<String> = there.chain(back).collect();
    let red = colour(PortalKind::Snake);
    Group::new()
        .set("fill", red)
        .add(Path::new().set("d", format!("M{}Z", outline.join(" "))))
        .add(line("M-10 0h-7l-3-3m3 3l-3 3", red, 1.5))
        .add(Ellipse::new().set("rx", 12).set("ry", 9))
        .add(line("M-5-4v0M-5 4v0", "white", 4.0))
}

/// A roll, as a hop that bows aside, clear of the squares and portals that it passes.
pub fn hop(from: Point, to: Point) -> Group {
    let bend = bend(from, to);
    let tip = to + (bend - to).unit() * 7.0;
    let path = format!("M{from}Q{bend} {}", tip + (bend - to).unit() * 6.0);
    Group::new()
        .add(line(&path, "white", 6.0))
        .add(line(path, ROLL, 3.0))
        .add(arrowhead(tip, to - bend, ROLL))
        .add(dot(from, 5.0, ROLL))
}

/// A move's number, at the top of its hop.
pub fn move_number(from: Point, to: Point, number: usize) -> Group {
    let top = (from + to) * 0.25 + bend(from, to) * 0.5;
    let digits = number.to_string();
    let radius = 6.0 + 2.5 * digits.len() as f64;
    Group::new().add(dot(top, radius, ROLL)).add(
        text(top + Point(0.0, 4.0), "middle", 11.0, "white", digits).set("font-weight", "bold"),
    )
}

/// The point that a hop's curve is drawn towards.
fn bend(from: Point, to: Point) -> Point {
    let span = to - from;
    // To its left, so that a hop there and one back stay apart. Straight up, that hides a number.
    let aside = if span.0.abs() < 1.0 { Point(1.0, 0.0) } else { span.left().unit() };
    from + span * 0.5 + aside * (27.0 + span.length() / 40.0)
}

/// A ride, as a straight dotted arrow along its portal.
pub fn ride(from: Point, to: Point) -> Group {
    let along = (to - from).unit();
    let path = format!("M{}L{}", from + along * 12.0, to - along * 18.0);
    Group::new()
        .add(line(&path, "white", 6.5).set("stroke-dasharray", "0.1 8"))
        .add(line(path, RIDE, 4.0).set("stroke-dasharray", "0.1 8"))
        .add(arrowhead(to - along * 6.0, along, RIDE))
}

fn arrowhead(tip: Point, direction: Point, fill: &str) -> Path {
    let base = tip - direction.unit() * 13.0;
    let wing = direction.unit().left() * 6.5;
    line(format!("M{tip}L{}L{}Z", base + wing, base - wing), "white", 1.0).set("fill", fill)
}
