//! Pairs in a table: which columns hold them, and whether they run down it or across.

use super::lines::Line;
use super::words::{self, Role, Words};
use crate::error::{Error, Result};

/// A line of words, which may name the columns of the rows below it.
pub struct Header {
    line: Line,
    /// It alone divides the rows too, so that a cell may hold any other.
    separator: Option<char>,
    width: usize,
    /// The columns of the start and of the end, if it names one of each.
    columns: Option<(usize, usize)>,
    /// Whether neither a row nor a heading has come since.
    pub is_directly_above: bool,
}

/// How many cells there are, up to the last that is not empty.
fn width(cells: &[&str]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

impl Header {
    pub fn new(line: &Line) -> Self {
        let separator = line.separator();
        let cells = line.cells(separator);
        let named = cells.iter().enumerate();
        let named = named.filter_map(|(column, cell)| Some((column, Words::new(cell).role()?)));
        let columns = match named.collect::<Vec<(usize, Role)>>()[..] {
            [(from, Role::Start), (to, Role::End)] if separator.is_some() || to == from + 1 => {
                Some((from, to))
            }
            [(to, Role::End), (from, Role::Start)] if separator.is_some() => Some((from, to)),
            _ => None,
        };
        let width = width(&cells);
        Self { line: line.clone(), separator, width, columns, is_directly_above: true }
    }

    /// The numbers in the two columns, if the line is a row of this table. It fails for a row whose
    /// other columns could be taken for squares.
    pub fn pair_in(&self, row: &Line) -> Result<Option<(u32, u32)>, String> {
        let Some((from, to)) = self.columns else { return Ok(None) };
        let cells = row.cells(self.separator);
        let is_too_wide = width(&cells) > self.width;
        let has_other_columns = self.separator.is_some() && self.width > 2;
        if has_other_columns && cells.len() >= self.width && !row.has_brackets {
            if is_too_wide && row.squares.len() > 2 {
                return Err("this row has more cells than its header".to_owned());
            } else if !is_too_wide && (cells[from].is_empty() || cells[to].is_empty()) {
                return Err("this row's start or end is empty".to_owned());
            }
        }
        let fits = match self.separator {
            Some(_) => !is_too_wide,
            None => row.separator().is_none() && cells.len() == self.width,
        };
        let square = |column: usize| cells.get(column)?.parse().ok();
        Ok(square(from).zip(square(to)).filter(|_| fits))
    }

    /// A header is the line directly above the rows, and it cannot overrule an arrow. One that only
    /// ends in a word for the start, as `Finish,Start` does, must also be laid out as the row is.
    pub fn refuse_ends_first(&mut self, row: &Line) -> Result<()> {
        let is_first_row = std::mem::take(&mut self.is_directly_above);
        let Some(second) = row.squares.get(1).filter(|_| is_first_row) else { return Ok(()) };
        let words = Words::new(&self.line.tail);
        let is_laid_out_alike = second.before.trim().is_empty()
            && !row.has_brackets
            && row.separator().is_some() == self.separator.is_some()
            && (self.separator.is_some() || row.cells(None).len() == self.width);
        let has_ends_first =
            words.begins_with_end() || (words.ends_with_start() && is_laid_out_alike);
        if has_ends_first && !words::is_arrow(&second.before) {
            let problem = "this line puts the ends first: give each start, and then its end";
            return Err(Error::at(self.line.number, problem));
        }
        Ok(())
    }
}

/// The latest run of lines that hold nothing but four numbers or more.
#[derive(Default)]
pub struct BareRows {
    first_line: u64,
    rows: Vec<Vec<u32>>,
}

impl BareRows {
    pub fn add(&mut self, line: &Line, has_columns: bool) -> Result<()> {
        let cells = line.cells(line.separator()).into_iter().filter(|cell| !cell.is_empty());
        match cells.map(|cell| cell.parse().ok()).collect::<Option<Vec<u32>>>() {
            Some(row) if row.len() >= 4 && !has_columns => {
                if self.rows.is_empty() {
                    self.first_line = line.number;
                }
                self.rows.push(row);
                Ok(())
            }
            _ => self.end(),
        }
    }

    /// Two such rows of one length may be the starts above the ends, unless as pairs they make a row
    /// of ladders and a row of snakes.
    pub fn end(&mut self) -> Result<()> {
        let rows = std::mem::take(&mut self.rows);
        let [upper, lower] = &rows[..] else { return Ok(()) };
        let rises = |row: &[u32]| row.chunks_exact(2).all(|pair| pair[0] < pair[1]);
        let falls = |row: &[u32]| row.chunks_exact(2).all(|pair| pair[0] > pair[1]);
        let is_sorted = (rises(upper) && falls(lower)) || (falls(upper) && rises(lower));
        if upper.len() == lower.len() && !is_sorted {
            let problem =
                "this row and the next may be the starts and the ends: write each pair as 4->14";
            return Err(Error::at(self.first_line, problem));
        }
        Ok(())
    }
}

/// The sums of the latest table's columns, to tell a row of totals from a portal.
#[derive(Default)]
pub struct Totals {
    rows: usize,
    sums: (u64, u64),
    /// The line of the latest row, if it has a label and holds the sums of the rows above it.
    suspect: Option<u64>,
}

impl Totals {
    /// Takes each line of a table, with the pairs that were read from it.
    pub fn add(&mut self, line: &Line, pairs: impl Iterator<Item = (u32, u32)>) -> Result<()> {
        let words = Words::new(&line.text);
        if line.squares.is_empty() && !words.is_empty() {
            self.end()?;
            if words.names_both_ends() {
                *self = Self::default();
            }
        }
        let has_arrow = line.squares.iter().any(|square| words::is_arrow(&square.before));
        // A row that is called only a snake or a ladder is one, whatever its numbers add up to.
        let is_labelled_row = !words.is_only_labels() && !line.has_brackets && !has_arrow;
        for (from, to) in pairs {
            let pair = (u64::from(from), u64::from(to));
            let is_total = is_labelled_row && self.rows >= 2 && pair == self.sums;
            self.suspect = is_total.then_some(line.number);
            self.sums = (self.sums.0 + pair.0, self.sums.1 + pair.1);
            self.rows += 1;
        }
        Ok(())
    }

    /// Fails if the last row may be the totals.
    pub fn end(&self) -> Result<()> {
        let problem = "this row holds the sums of the rows above it: delete it, or if it is a portal, move it up";
        self.suspect.map_or(Ok(()), |line| Err(Error::at(line, problem)))
    }
}
