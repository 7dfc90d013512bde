//! Pairs in a table: which columns hold them, and whether they run down it or across.

use super::lines::Line;
use super::words::{self, Role, Words};
use crate::error::{Error, Result};

/// A line of words, which may name the columns of the rows below it.
pub struct Header {
    line: Line,
    /// The columns of the start and of the end, if it names one of each.
    columns: Option<(usize, usize)>,
    /// Whether neither a row nor a heading has come since.
    pub is_directly_above: bool,
}

impl Header {
    pub fn new(line: &Line) -> Self {
        let named = line.cells.iter().enumerate();
        let named = named.filter_map(|(column, cell)| Some((column, Words::new(cell).role()?)));
        let columns = match named.collect::<Vec<(usize, Role)>>()[..] {
            [(from, Role::Start), (to, Role::End)] if line.has_separators || to == from + 1 => {
                Some((from, to))
            }
            [(to, Role::End), (from, Role::Start)] if line.has_separators => Some((from, to)),
            _ => None,
        };
        Self { line: line.clone(), columns, is_directly_above: true }
    }

    /// The numbers in the two columns, if the row fits the header. Its last cells may be empty.
    pub fn pair_in(&self, row: &Line) -> Option<(u32, u32)> {
        let (from, to) = self.columns?;
        let (cells, names) = (row.cells.len(), self.line.cells.len());
        let fits = row.has_separators == self.line.has_separators
            && (cells == names || (row.has_separators && cells < names));
        let square = |column: usize| row.cells.get(column)?.parse().ok();
        square(from).zip(square(to)).filter(|_| fits)
    }

    /// A header is the line directly above the rows, and it cannot overrule an arrow. One that only
    /// ends in a word for the start, as `Finish,Start` does, must also be laid out as the row is.
    pub fn refuse_ends_first(&mut self, row: &Line) -> Result<()> {
        let is_first_row = std::mem::take(&mut self.is_directly_above);
        let Some(second) = row.squares.get(1).filter(|_| is_first_row) else { return Ok(()) };
        let words = Words::new(&self.line.tail);
        let is_laid_out_alike = second.before.trim().is_empty()
            && !row.has_brackets
            && row.has_separators == self.line.has_separators
            && (row.has_separators || row.cells.len() == self.line.cells.len());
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
        let cells = line.cells.iter().filter(|cell| !cell.is_empty());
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
