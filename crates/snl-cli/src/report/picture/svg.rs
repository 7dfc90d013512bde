//! The board as a picture for a lesson. It uses no font, script or image from elsewhere.

mod shapes;

use std::fmt::{Display, Formatter, Result};

use snl_core::cell_of;

use super::{Picture, Portal};
use shapes::Point;

const CELL: f64 = 64.0;
const MARGIN: f64 = 20.0;
const CAPTION: f64 = 34.0;
const KEY: f64 = 44.0;
/// A smaller board is enlarged to this, which also leaves room for the key.
const LEAST_SIZE: f64 = 420.0;
/// Room for one character of the caption.
const CHARACTER: f64 = 8.5;

const INK: &str = "#33302b";
const ROUTE: &str = "#1d5fd1";
const SQUARES: [&str; 2] = ["#fffaf0", "#f3e9d2"];
const UNREACHED: [&str; 2] = ["#d9d9d9", "#cecece"];

pub struct Svg<'a>(pub &'a Picture<'a>);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let (size, verdict) = (self.size().max(LEAST_SIZE), &self.0.verdict);
        let caption_width = verdict.len() as f64 * CHARACTER;
        let width = size.max(caption_width) + 2.0 * MARGIN;
        let height = CAPTION + size + KEY + MARGIN;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>A Snakes and Ladders board. {verdict}</title>
<rect width="100%" height="100%" fill="white"/>
<text x="{}" y="{}" font-size="16" text-anchor="middle" fill="{INK}">{verdict}</text>
<g transform="translate({} {}) scale({})">"#,
            width / 2.0,
            CAPTION - 4.0,
            (width - size) / 2.0,
            CAPTION + MARGIN / 2.0,
            size / self.size(),
        )?;
        self.squares(f)?;
        self.portals(f)?;
        self.route(f)?;
        self.labels(f)?;
        writeln!(f, "</g>")?;
        self.key(f, Point(width / 2.0 - 205.0, height - KEY / 2.0 - 4.0))?;
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    fn size(&self) -> f64 {
        self.0.board.side() as f64 * CELL
    }

    fn corner(&self, square: u32) -> Point {
        let (row, column) = cell_of(self.0.board.side(), square).unwrap_or_default();
        Point(column as f64 * CELL, row as f64 * CELL)
    }

    /// A little below the middle, to keep clear of the square's number.
    fn centre(&self, square: u32) -> Point {
        self.corner(square) + Point(CELL * 0.53, CELL * 0.58)
    }

    fn squares(&self, f: &mut Formatter) -> Result {
        for square in 1..=self.0.board.goal() {
            let Point(x, y) = self.corner(square);
            let fills = if self.0.can_reach(square) == Some(false) { UNREACHED } else { SQUARES };
            let fill = fills[square as usize % 2];
            writeln!(f, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}"/>"#)?;
        }
        // A wall between two rows, open at the end where the track turns, shows the zigzag.
        let (side, size) = (self.0.board.side(), self.size());
        write!(
            f,
            r##"<path fill="none" stroke="#8a7f68" stroke-width="2" d="M0 0H{size}V{size}H0Z"##
        )?;
        for up in 1..side {
            let x = if up % 2 == 1 { 0.0 } else { CELL };
            write!(f, "M{x} {}h{}", size - up as f64 * CELL, size - CELL)?;
        }
        writeln!(f, r#""/>"#)
    }

    /// Portals that are not ridden are paler and go underneath, more so on a crowded board.
    fn portals(&self, f: &mut Formatter) -> Result {
        let board = self.0.board;
        let crowded = board.portals().count() > 20;
        let pale = if crowded { 0.35 } else { 0.7 };
        for (ridden, opacity) in [(false, pale), (true, 1.0)] {
            for (from, to) in board.portals().filter(|&(from, _)| self.0.rides_from(from) == ridden)
            {
                let kind = Portal::between(from, to);
                writeln!(
                    f,
                    r#"<g opacity="{opacity}"><title>A {} from {from} to {to}</title>"#,
                    kind.name()
                )?;
                shapes::portal(f, kind, self.centre(from), self.centre(to))?;
                writeln!(f, "</g>")?;
            }
        }
        Ok(())
    }

    fn route(&self, f: &mut Formatter) -> Result {
        let Point(x, y) = self.centre(1);
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="6" fill="{ROUTE}"/>"#)?;
        for step in &self.0.route {
            let walk: Vec<Point> =
                (step.landed() - step.roll()..=step.landed()).map(|s| self.centre(s)).collect();
            shapes::trail(f, &walk, ROUTE, false)?;
            if step.ended() != step.landed() {
                shapes::trail(
                    f,
                    &[self.centre(step.landed()), self.centre(step.ended())],
                    ROUTE,
                    true,
                )?;
            }
        }
        Ok(())
    }

    /// Every square's number, where its portal leads, and the moves that end on it.
    fn labels(&self, f: &mut Formatter) -> Result {
        for square in 1..=self.0.board.goal() {
            let corner = self.corner(square);
            shapes::label(f, corner + Point(4.0, 16.0), "start", 14, INK, &square.to_string())?;
            if let Some(to) = self.0.board.portal(square) {
                let colour = shapes::colour(Portal::between(square, to));
                shapes::label(
                    f,
                    corner + Point(CELL - 3.0, CELL - 5.0),
                    "end",
                    11,
                    colour,
                    &format!("to {to}"),
                )?;
            }
            if let Some(moves) = self.0.moves_ending_on(square) {
                shapes::badge(f, self.centre(square), ROUTE, &moves)?;
            }
        }
        Ok(())
    }

    fn key(&self, f: &mut Formatter, at: Point) -> Result {
        let right = |x: f64| at + Point(x, 0.0);
        let name = |f: &mut Formatter, x: f64, text: &str| {
            shapes::label(f, at + Point(x, 5.0), "start", 13, INK, text)
        };
        shapes::portal(f, Portal::Ladder, at, right(40.0))?;
        name(f, 48.0, "ladder")?;
        shapes::portal(f, Portal::Snake, right(134.0), right(184.0))?;
        name(f, 190.0, "snake")?;
        if self.0.reachable.is_some() {
            let (Point(x, y), fill) = (at + Point(256.0, -10.0), UNREACHED[1]);
            writeln!(f, r#"<rect x="{x}" y="{y}" width="20" height="20" fill="{fill}"/>"#)?;
            return name(f, 282.0, "no move ends here");
        }
        shapes::trail(f, &[right(258.0), right(286.0)], ROUTE, false)?;
        shapes::badge(f, right(286.0), ROUTE, "1")?;
        name(f, 304.0, "end of move 1")
    }
}
