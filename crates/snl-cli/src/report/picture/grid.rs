//! The board in the terminal. Colour only repeats what the characters say.

use std::fmt::{Formatter, Result};

use clap::builder::styling::{AnsiColor, Style};
use snl_core::square_of;

use super::{Picture, Portal};

const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
const FRAME: Style = Style::new().dimmed();

/// One line of a cell: text on the left, and a mark of the route on the right.
struct Half {
    text: String,
    style: Style,
    mark: String,
}

impl Half {
    fn width(&self) -> usize {
        self.text.chars().count() + self.mark.chars().count()
    }
}

fn symbol(portal: Portal) -> (char, Style) {
    match portal {
        Portal::Ladder => ('↑', AnsiColor::Green.on_default()),
        Portal::Snake => ('↓', AnsiColor::Red.on_default()),
        Portal::Loop => ('=', AnsiColor::Yellow.on_default()),
    }
}

fn cell(picture: &Picture, square: u32) -> [Half; 2] {
    let reached = (picture.can_reach(square) == Some(true)).then(|| "•".to_owned());
    let mark = picture.moves_ending_on(square).map(|moves| format!("#{moves}")).or(reached);
    let (text, style) = picture.board.portal(square).map_or_else(Default::default, |to| {
        let (symbol, style) = symbol(Portal::between(square, to));
        (format!("{symbol}{to}"), style)
    });
    let ridden = if picture.rides_from(square) { "*" } else { "" };
    [
        Half { text: square.to_string(), style: Style::new(), mark: mark.unwrap_or_default() },
        Half { text, style, mark: ridden.to_owned() },
    ]
}

pub fn draw(picture: &Picture, f: &mut Formatter) -> Result {
    let side = picture.board.side();
    let squares = (0..side * side).filter_map(|index| square_of(side, index / side, index % side));
    let cells: Vec<[Half; 2]> = squares.map(|square| cell(picture, square)).collect();
    // Each column has its own width, so that one crowded cell does not widen the whole board.
    let column = |index: usize| cells.iter().skip(index).step_by(side).flatten();
    let widths: Vec<usize> =
        (0..side).map(|i| column(i).map(Half::width).fold(6, usize::max)).collect();
    let rule = |f: &mut Formatter, [left, middle, right]: [&str; 3]| {
        let bars: Vec<String> = widths.iter().map(|&width| "─".repeat(width)).collect();
        writeln!(f, "{FRAME}{left}{}{right}{FRAME:#}", bars.join(middle))
    };

    for (index, row) in cells.chunks(side).enumerate() {
        rule(f, if index == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] })?;
        for line in 0..2 {
            for (cell, width) in row.iter().zip(&widths) {
                let half @ Half { text, style, mark } = &cell[line];
                let gap = " ".repeat(width - half.width());
                write!(f, "{FRAME}│{FRAME:#}{style}{text}{style:#}{gap}{ROUTE}{mark}{ROUTE:#}")?;
            }
            writeln!(f, "{FRAME}│{FRAME:#}")?;
        }
    }
    rule(f, ["└", "┴", "┘"])?;

    let drawn = |sign: char| {
        cells.iter().flatten().any(|h| h.text.starts_with(sign) || h.mark.starts_with(sign))
    };
    let key = [
        ('↑', " ladder"),
        ('↓', " snake"),
        ('=', " self-loop"),
        ('*', " ridden"),
        ('#', "k move k ends here"),
        ('•', " a move can end here"),
    ];
    let key =
        key.iter().filter(|(sign, _)| drawn(*sign)).map(|(sign, words)| format!("{sign}{words}"));
    writeln!(f, "{}", key.collect::<Vec<String>>().join("   "))
}
