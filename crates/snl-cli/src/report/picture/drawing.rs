//! One board as SVG, with its top left corner at the origin.

use svg::Node;
use svg::node::element::{Group, Rectangle, Title};

use super::layout::Layout;
use super::shapes::{self, INK, PAPER, Point, ROLL};
use super::{Picture, PortalKind};

const CELL: f64 = 64.0;
const SQUARES: [&str; 2] = [PAPER, "#f3e9d2"];
const WALL: &str = "#f2b8b0";
pub const UNREACHED: [&str; 2] = ["#d9d9d9", "#cecece"];

pub struct Drawing<'a> {
    picture: &'a Picture<'a>,
    layout: Layout,
    /// Room on the left for a player who starts off the board.
    margin: f64,
}

impl<'a> Drawing<'a> {
    pub fn new(picture: &'a Picture<'a>) -> Self {
        let margin = if picture.track.start() == 0 { CELL } else { 0.0 };
        Self { picture, layout: picture.layout(), margin }
    }

    pub fn size(&self) -> Point {
        Point(
            self.margin + f64::from(self.layout.columns) * CELL,
            f64::from(self.layout.rows) * CELL,
        )
    }

    pub fn group(&self) -> Group {
        Group::new().add(self.squares()).add(self.portals()).add(self.labels()).add(self.route())
    }

    fn corner(&self, square: u32) -> Point {
        if square == 0 {
            return Point(0.0, self.size().1 - CELL);
        }
        let (row, column) = self.layout.place(square);
        Point(self.margin + f64::from(column) * CELL, f64::from(row) * CELL)
    }

    /// A little below the middle, to keep clear of the square's number.
    fn centre(&self, square: u32) -> Point {
        self.corner(square) + Point(CELL * 0.53, CELL * 0.61)
    }

    fn fill(&self, square: u32) -> &'static str {
        let fills = if self.picture.can_reach(square) == Some(false) { UNREACHED } else { SQUARES };
        if self.picture.is_wall(square) { WALL } else { fills[square as usize % 2] }
    }

    fn squares(&self) -> Group {
        let mut group = Group::new();
        for square in 1..=self.picture.track.goal() {
            group.append(shapes::tile(self.corner(square), CELL, self.fill(square)));
            if self.picture.is_wall(square) {
                group.append(wall(self.corner(square), CELL));
            }
        }
        // A line between two rows, open at the end where the track turns, shows the zigzag.
        let left = self.margin;
        let Point(right, bottom) = self.size();
        let mut path = format!("M{left} 0H{right}V{bottom}H{left}Z");
        for up in 1..self.layout.rows {
            let x = if up % 2 == 1 { left } else { left + CELL };
            path += &format!("M{x} {}h{}", bottom - f64::from(up) * CELL, right - left - CELL);
        }
        group.add(shapes::line(path, "#8a7f68", 2.0))
    }

    /// Where there is a route, portals off it are paler and go underneath.
    fn portals(&self) -> Group {
        let mut portals: Vec<(u32, u32)> = self.picture.track.portals().collect();
        portals.sort_by_key(|&(from, _)| self.picture.rides_from(from));
        let pale = match (self.picture.route.is_empty(), portals.len()) {
            (true, ..=40) => 0.85,
            (false, ..=20) => 0.5,
            _ => 0.35,
        };
        let mut group = Group::new();
        for (from, to) in portals {
            let kind = PortalKind::between(from, to);
            let shape = shapes::portal(kind, self.centre(from), self.centre(to))
                .set("opacity", if self.picture.rides_from(from) { 1.0 } else { pale })
                .add(Title::new(format!("A {} from {from} to {to}", kind.name())));
            group.append(shape);
        }
        group
    }

    /// Every square's number, and where its portal leads.
    fn labels(&self) -> Group {
        let mut group = Group::new();
        for square in self.picture.track.start()..=self.picture.track.goal() {
            let corner = self.corner(square);
            let name = if square == 0 { "Start".to_owned() } else { square.to_string() };
            let patch = if square == 0 { "white" } else { self.fill(square) };
            let number = shapes::label(corner + Point(4.0, 15.0), "start", 14.0, INK, name);
            group.append(number.set("fill", patch));
            if let Some(to) = self.picture.track.portal(square) {
                let colour = shapes::colour(PortalKind::between(square, to));
                let at = corner + Point(CELL - 3.0, CELL - 4.0);
                group.append(
                    shapes::label(at, "end", 11.0, colour, format!("to {to}")).set("fill", patch),
                );
            }
        }
        group
    }

    fn route(&self) -> Group {
        let mut group =
            Group::new().add(shapes::dot(self.centre(self.picture.track.start()), 5.0, ROLL));
        for step in self.picture.route.iter().filter(|step| step.ended() != step.landed()) {
            group.append(shapes::ride(self.centre(step.landed()), self.centre(step.ended())));
        }
        let mut numbers = Group::new();
        for (number, step) in (1..).zip(&self.picture.route) {
            let (from, to) = (self.centre(step.started()), self.centre(step.landed()));
            let title = Title::new(format!("Move {number}: {step}"));
            group.append(shapes::hop(from, to).add(title.clone()));
            numbers.append(shapes::move_number(from, to, number).add(title));
        }
        // The numbers go on top, where no later hop can hide them.
        group.append(numbers);
        group
    }
}

pub fn wall(corner: Point, size: f64) -> Rectangle {
    shapes::tile(corner + Point(1.5, 1.5), size - 3.0, WALL)
        .set("stroke", "#7a1c17")
        .set("stroke-width", 3)
}
