//! Drawings with their captions and one key, as an SVG that needs nothing from elsewhere.

use snl_core::Move;
use svg::node::element::{Group, Rectangle, Title};
use svg::{Document, Node};

use super::drawing::{Drawing, UNREACHED, wall};
use super::shapes::{self, INK, Point};
use super::{Picture, PortalKind};

/// Any more would be too small to read on one page.
pub const MOST_PER_SHEET: usize = 30;

const MARGIN: f64 = 24.0;
const CAPTION: f64 = 34.0;
/// Each further line of a caption.
const LINE: f64 = 22.0;
/// The room for a page's title, and for the rules below that of an exercise.
const TITLE_ROOM: f64 = 44.0;
const RULES_ROOM: f64 = 86.0;
const RULES: [&str; 2] = [
    "A move is a roll of your choice, from 1 to 6, that does not pass the last square. Reach that square in the fewest moves.",
    "If you land on a ladder's foot or a snake's head, ride it to its other end, and stop there. If no route wins, write -1.",
];
const ROLLS_PER_LINE: usize = 40;
/// A smaller board is enlarged to this, which also leaves room for the key.
const LEAST_WIDTH: f64 = 480.0;
/// Room for one character, as a share of the font's size.
const CHARACTER: f64 = 0.53;
const KEY_ENTRY: Point = Point(160.0, 40.0);
/// A4, at six units to the millimetre.
const PAGE: Point = Point(1260.0, 1782.0);

pub fn svg(pictures: &[Picture]) -> String {
    let document = match pictures {
        [only] if !only.is_question => single(only),
        several => page(several),
    };
    let styled = document
        .set("version", "1.1")
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round");
    format!("{styled}\n")
}

fn blank(title: String, size: Point) -> Document {
    let background =
        Rectangle::new().set("width", size.0).set("height", size.1).set("fill", "white");
    Document::new()
        .set("viewBox", (0.0, 0.0, size.0, size.1))
        .add(Title::new(title))
        .add(background)
}

fn single(picture: &Picture) -> Document {
    let Point(columns, rows) = Drawing::new(picture).size();
    let width = columns.max(LEAST_WIDTH);
    let room = Point(width, CAPTION + rows * width / columns);
    let (key, key_height) = key(std::slice::from_ref(picture), width);
    let size = Point(width + 2.0 * MARGIN, room.1 + key_height + 1.5 * MARGIN);
    blank(format!("A Snakes and Ladders board. {}", picture.verdict), size)
        .set("width", size.0)
        .set("height", size.1.ceil())
        .add(moved(
            panel(picture, std::slice::from_ref(&picture.verdict), room),
            Point(MARGIN, MARGIN / 2.0),
        ))
        .add(moved(key, Point(MARGIN, room.1 + MARGIN)))
}

/// Numbered boards on one page, in as many columns as make them largest.
fn page(pictures: &[Picture]) -> Document {
    let border = 2.5 * MARGIN;
    let (key, key_height) = key(pictures, PAGE.0 - 2.0 * border);
    let is_exercise = pictures.iter().all(|picture| picture.is_question);
    let top = border + TITLE_ROOM + if is_exercise { RULES_ROOM } else { 0.0 };
    let area = Point(PAGE.0 - 2.0 * border + MARGIN, PAGE.1 - top - border - key_height);
    let slot = |columns: usize| {
        Point(area.0 / columns as f64, area.1 / pictures.len().div_ceil(columns) as f64)
    };
    let board_size = |columns: &usize| slot(*columns).0.min(slot(*columns).1 - CAPTION) as u32;
    let columns = (1..=pictures.len()).max_by_key(board_size).unwrap_or(1);
    let step = slot(columns);

    let mut document = blank(format!("{} Snakes and Ladders boards", pictures.len()), PAGE);
    let heading = if is_exercise {
        exercise_heading(PAGE.0 - 2.0 * border)
    } else {
        title("Snakes and Ladders: the answers")
    };
    document.append(moved(heading, Point(border, border)));
    for (index, picture) in pictures.iter().enumerate() {
        let mut caption = vec![format!("{}. {}", index + 1, picture.verdict)];
        caption.extend(rolls(picture));
        let panel = panel(picture, &caption, step - Point(MARGIN, MARGIN));
        let place = Point((index % columns) as f64 * step.0, (index / columns) as f64 * step.1);
        document.append(moved(panel, Point(border, top) + place));
    }
    document
        .set("width", "210mm")
        .set("height", "297mm")
        .add(moved(key, Point(border, top + area.1)))
}

fn title(words: &str) -> Group {
    Group::new()
        .add(shapes::text(Point(0.0, 24.0), "start", 30.0, INK, words).set("font-weight", "bold"))
}

fn exercise_heading(width: f64) -> Group {
    let mut group = title("Snakes and Ladders")
        .add(shapes::text(Point(width - 430.0, 24.0), "end", 20.0, INK, "Name:"))
        .add(shapes::line(format!("M{} 28H{width}", width - 420.0), INK, 1.5));
    for (rule, y) in RULES.into_iter().zip([72.0, 98.0]) {
        group.append(shapes::text(Point(0.0, y), "start", 18.0, INK, rule));
    }
    group
}

/// The lines of a caption that list the route's rolls.
fn rolls(picture: &Picture) -> Vec<String> {
    let line = |(index, moves): (usize, &[Move])| {
        let rolls: Vec<String> = moves.iter().map(|step| step.roll().to_string()).collect();
        format!("{}{}", if index == 0 { "Rolls: " } else { "" }, rolls.join(", "))
    };
    picture.route.chunks(ROLLS_PER_LINE).enumerate().map(line).collect()
}

/// The lines of a caption above a drawing, each as large as `room` allows.
fn panel(picture: &Picture, caption: &[String], room: Point) -> Group {
    let longest = caption.iter().map(String::len).max().unwrap_or(0) as f64;
    let font = (room.0 / (longest * CHARACTER))
        .min(room.1 / (3.0 * caption.len() as f64))
        .clamp(1.0, 18.0)
        .floor();
    let line = LINE * font / 18.0;
    let top = CAPTION + line * (caption.len() - 1) as f64;
    let drawing = Drawing::new(picture);
    let size = drawing.size();
    let scale = (room.0 / size.0).min((room.1 - top) / size.1);
    let left = (room.0 - scale * size.0) / 2.0;
    let mut group = Group::new();
    for (index, words) in caption.iter().enumerate() {
        let at = Point(room.0 / 2.0, CAPTION - 14.0 + line * index as f64);
        group.append(shapes::text(at, "middle", font, INK, words));
    }
    group.add(
        drawing
            .group()
            .set("transform", format!("translate({}) scale({scale:.4})", Point(left, top))),
    )
}

/// What the pictures use, in rows no wider than `width`, and the height of those rows.
fn key(pictures: &[Picture], width: f64) -> (Group, f64) {
    let any = |holds: &dyn Fn(&Picture) -> bool| pictures.iter().any(holds);
    let has = |kind: PortalKind| {
        any(&|picture| {
            picture.track.portals().any(|(from, to)| PortalKind::between(from, to) == kind)
        })
    };
    let is_impossible = any(&|picture| picture.reachable.is_some());
    let rides = any(&|picture| picture.route.iter().any(|step| step.ended() != step.landed()));
    let (left, middle, right) = (Point(0.0, 0.0), Point(28.0, 0.0), Point(56.0, 0.0));
    let swatch = Point(30.0, -13.0);
    let below = Point(0.0, 8.0);
    let entries = [
        (has(PortalKind::Ladder), shapes::portal(PortalKind::Ladder, left, right), "ladder, up"),
        (
            has(PortalKind::Snake),
            shapes::portal(PortalKind::Snake, Point(16.0, 0.0), right),
            "snake, down",
        ),
        (has(PortalKind::Loop), shapes::portal(PortalKind::Loop, middle, middle), "self-loop"),
        (true, Group::new().add(shapes::dot(Point(44.0, 0.0), 5.0, shapes::ROLL)), "the player"),
        (
            any(&|picture| !picture.route.is_empty()),
            shapes::hop(left + below, right + below).add(shapes::move_number(
                left + below,
                right + below,
                1,
            )),
            "move 1",
        ),
        (rides, shapes::ride(Point(-10.0, 0.0), Point(62.0, 0.0)), "ride"),
        (is_impossible, Group::new().add(shapes::tile(swatch, 26.0, UNREACHED[1])), "not reached"),
        (is_impossible, Group::new().add(wall(swatch, 26.0)), "the wall"),
    ];
    let per_row = (width / KEY_ENTRY.0) as usize;
    let mut key = Group::new();
    let mut height = 0.0;
    for (index, (_, sample, name)) in
        entries.into_iter().filter(|(is_used, ..)| *is_used).enumerate()
    {
        let at = Point(
            (index % per_row) as f64 * KEY_ENTRY.0,
            ((index / per_row) as f64 + 0.5) * KEY_ENTRY.1,
        );
        key.append(moved(sample.add(Title::new(name)), at));
        key.append(shapes::text(at + Point(66.0, 5.0), "start", 13.0, INK, name));
        height = at.1 + KEY_ENTRY.1 / 2.0;
    }
    (key, height)
}

fn moved(group: Group, to: Point) -> Group {
    Group::new().set("transform", format!("translate({to})")).add(group)
}
