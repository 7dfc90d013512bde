//! A case as GeeksforGeeks shows it: `n = 5, lad[] = [4, 12], sn[] = [23, 2]`.
//!
//! Its box for custom input has the same three values with no names, a line for each.

use std::io::Read;

use snl_core::{Board, MAX_SIDE, MIN_SIDE};

use super::Sink;
use super::lists::Listing;
use super::pasted::{Kind, Lexer};
use crate::error::{Error, Result};
use crate::text::quoted;

const EXAMPLE: &str = "give a case such as n = 5, lad[] = [4, 12], sn[] = [23, 2]";

pub fn write(board: &Board) -> String {
    let [ladders, snakes] = [true, false].map(|upwards| {
        let portals = board.portals().filter(|(from, to)| (to > from) == upwards);
        portals.map(|(from, to)| format!("{from}, {to}")).collect::<Vec<String>>().join(", ")
    });
    format!("n = {}, lad[] = [{ladders}], sn[] = [{snakes}]\n", board.side())
}

#[derive(Clone, Copy, PartialEq)]
enum Name {
    Side,
    Ladders,
    Snakes,
}

/// Some numbers, and the name that they were given.
struct Value {
    name: Option<Name>,
    numbers: Vec<i64>,
    line: u64,
}

pub fn read(file: &str, text: &mut dyn Read, sink: Sink) -> Result<()> {
    let mut lexer = Lexer::new(text);
    let mut side: Option<Value> = None;
    let mut ladders: Option<Value> = None;
    let mut snakes: Option<Value> = None;
    let mut has_board = false;
    while let Some(value) = next_value(&mut lexer)? {
        let by_place = if ladders.is_none() { Name::Ladders } else { Name::Snakes };
        let name =
            value.name.unwrap_or(if value.numbers.len() == 1 { Name::Side } else { by_place });
        if value.name.is_none() && name != Name::Side && side.is_none() {
            return Err(incomplete(value.line));
        }
        // An answer or an explanation may look like a side, so only a list must be in a case.
        let earlier = match name {
            Name::Side => side.replace(value).filter(|_| ladders.is_some() || snakes.is_some()),
            Name::Ladders => ladders.replace(value),
            Name::Snakes => snakes.replace(value),
        };
        if let Some(earlier) = earlier {
            return Err(incomplete(earlier.line));
        } else if let (Some(n), Some(lad), Some(sn)) = (&side, &ladders, &snakes) {
            listing(n, lad, sn)?.give(file, true, sink)?;
            has_board = true;
            (side, ladders, snakes) = (None, None, None);
        }
    }
    match ladders.or(snakes) {
        Some(list) => Err(incomplete(list.line)),
        None if has_board => Ok(()),
        None => Err(Error::new(format!("{file}: no board found: {EXAMPLE}"))),
    }
}

fn incomplete(line: u64) -> Error {
    Error::at(line, format!("this case lacks n, lad or sn: {EXAMPLE}"))
}

fn listing(side: &Value, ladders: &Value, snakes: &Value) -> Result<Listing> {
    let mut listing = match side.numbers[..] {
        [n] if (MIN_SIDE as i64..=MAX_SIDE as i64).contains(&n) => {
            Listing::new(n as usize, side.line)
        }
        _ => return Err(Error::at(side.line, format!("n must be from {MIN_SIDE} to {MAX_SIDE}"))),
    };
    for (list, is_ladder) in [(ladders, true), (snakes, false)] {
        let square = |number: i64| {
            u32::try_from(number)
                .map_err(|_| Error::at(list.line, format!("{number} is no square")))
        };
        for pair in list.numbers.chunks(2) {
            let &[from, to] = pair else {
                return Err(Error::at(
                    list.line,
                    format!("{} starts a portal with no end", pair[0]),
                ));
            };
            listing.add(square(from)?, square(to)?, is_ladder, list.line)?;
        }
    }
    Ok(listing)
}

/// The next value that has a name, or that fills a line. Other numbers are prose.
fn next_value(lexer: &mut Lexer) -> Result<Option<Value>> {
    let mut value = Value { name: None, numbers: Vec::new(), line: lexer.line };
    let mut is_assigned = false;
    let mut is_in_list = false;
    let mut is_prose = false;
    loop {
        let token = lexer.next()?;
        match &token.kind {
            Kind::Number(number) if is_assigned || !is_prose => value.numbers.push(*number),
            Kind::End if is_in_list => return Err(Error::at(token.line, "this list is cut off")),
            Kind::Word(_) if is_in_list => {
                let problem = format!("this list has {}, which is no square", token.quoted());
                return Err(Error::at(token.line, problem));
            }
            Kind::Word(word) => {
                let (before, after) = word.rsplit_once(['=', ':']).unwrap_or((word, ""));
                if !before.is_empty() {
                    let name = name_of(before.rsplit([':', '=']).next().unwrap_or(before));
                    value = Value { name, numbers: Vec::new(), line: token.line };
                }
                is_prose = true;
                is_assigned = value.name.is_some() && before != &**word;
                if is_assigned && !after.is_empty() {
                    let problem =
                        || Error::at(token.line, format!("{} is no number", quoted(after)));
                    value.numbers.push(after.parse().map_err(|_| problem())?);
                }
            }
            Kind::Open(closer) => is_in_list = is_assigned || (*closer == b']' && !is_prose),
            Kind::Close(_) if is_in_list => return Ok(Some(value)),
            Kind::End | Kind::Punctuation(b'\n') if !is_in_list => {
                if !value.numbers.is_empty() {
                    return Ok(Some(value));
                } else if matches!(token.kind, Kind::End) {
                    return Ok(None);
                }
                is_prose = false;
                value.line = lexer.line;
            }
            _ => {}
        }
        if value.name == Some(Name::Side) && !value.numbers.is_empty() {
            return Ok(Some(value));
        } else if value.numbers.len() > 2 * MAX_SIDE * MAX_SIDE {
            return Err(Error::at(value.line, "this list is far too long"));
        }
    }
}

fn name_of(word: &str) -> Option<Name> {
    match word.to_lowercase().as_str() {
        "n" => Some(Name::Side),
        "lad" | "ladders" => Some(Name::Ladders),
        "sn" | "snakes" => Some(Name::Snakes),
        _ => None,
    }
}
