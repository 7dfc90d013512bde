//! The board in the terminal. Colour only repeats what the characters say.

use anstyle::{AnsiColor, Style};

use super::{Picture, PortalKind};

const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
const FRAME: Style = Style::new().dimmed();
const LEAST_WIDTH: usize = 6;
const KEY: [(char, &str); 7] = [
    ('↑', " ladder"),
    ('↓', " snake"),
    ('=', " self-loop"),
    ('*', " ridden"),
    ('#', "k move k ends here"),
    ('•', " a move can end here"),
    ('x', " the wall"),
];

/// One line of a cell: text on the left, and a mark of the route on the right.
#[derive(Default)]
struct Half {
    text: String,
    style: Style,
    mark: String,
}

impl Half {
    fn characters(&self) -> usize {
        self.text.chars().count() + self.mark.chars().count()
    }
}

fn cell(picture: &Picture, square: u32) -> [Half; 2] {
    let numbers = (1..).zip(&picture.route).filter(|(_, step)| step.ended() == square);
    let numbers: Vec<String> = numbers.map(|(number, _): (usize, _)| number.to_string()).collect();
    let ends_here = match &numbers[..] {
        [] if picture.can_reach(square) == Some(true) => "•".to_owned(),
        [] => String::new(),
        [first, .., _, last] => format!("#{first}…{last}"),
        _ => format!("#{}", numbers.join(",")),
    };
    let mut portal = Half::default();
    if let Some(to) = picture.track.portal(square) {
        let (symbol, colour) = match PortalKind::between(square, to) {
            PortalKind::Ladder => ('↑', AnsiColor::Green),
            PortalKind::Snake => ('↓', AnsiColor::Red),
            PortalKind::Loop => ('=', AnsiColor::Yellow),
        };
        portal.text = format!("{symbol}{to}");
        portal.style = colour.on_default();
    }
    if picture.rides_from(square) {
        portal.mark.push('*');
    } else if picture.is_wall(square) {
        portal.mark.push('x');
    }
    [Half { text: square.to_string(), style: Style::new(), mark: ends_here }, portal]
}

pub fn draw(picture: &Picture) -> String {
    let layout = picture.layout();
    let cell_at =
        |row: u32, column: u32| layout.square(row, column).map(|square| cell(picture, square));
    let rows: Vec<Vec<[Half; 2]>> = (0..layout.rows)
        .map(|row| {
            (0..layout.columns).map(|column| cell_at(row, column).unwrap_or_default()).collect()
        })
        .collect();
    // Each column has its own width, so that one crowded cell does not widen the whole board.
    let width_of = |column: usize| {
        let halves = rows.iter().flat_map(|row| &row[column]);
        halves.map(|half| half.characters() + 1).fold(LEAST_WIDTH, usize::max)
    };
    let widths: Vec<usize> = (0..layout.columns as usize).map(width_of).collect();
    let rule = |[left, middle, right]: [&str; 3]| {
        let bars: Vec<String> = widths.iter().map(|&width| "─".repeat(width)).collect();
        format!("{FRAME}{left}{}{right}{FRAME:#}\n", bars.join(middle))
    };

    let mut grid = String::new();
    for (index, row) in rows.iter().enumerate() {
        grid += &rule(if index == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] });
        for line in 0..2 {
            for (cell, width) in row.iter().zip(&widths) {
                let Half { text, style, mark } = &cell[line];
                let gap = " ".repeat(width - cell[line].characters());
                grid +=
                    &format!("{FRAME}│{FRAME:#}{style}{text}{style:#}{gap}{ROUTE}{mark}{ROUTE:#}");
            }
            grid += &format!("{FRAME}│{FRAME:#}\n");
        }
    }
    grid += &rule(["└", "┴", "┘"]);

    let is_drawn = |sign: char| {
        let mut halves = rows.iter().flatten().flatten();
        halves.any(|half| half.text.starts_with(sign) || half.mark.starts_with(sign))
    };
    let key = KEY.iter().filter(|(sign, _)| is_drawn(*sign));
    let key: Vec<String> = key.map(|(sign, words)| format!("{sign}{words}")).collect();
    if key.is_empty() { grid } else { grid + &key.join("   ") + "\n" }
}
