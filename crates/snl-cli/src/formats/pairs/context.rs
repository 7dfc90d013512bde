//! The pairs on a line, as the headings and the header above it have them read.

use super::lines::{Form, Line};
use super::table::Header;
use super::words::{self, Label, Words};
use crate::error::{Error, Result};
use crate::text::quoted;

/// A line with more pairs than this is a list, whatever it is called.
const MOST_IN_A_TITLE: usize = 2;
const SECOND_GAME: &str = "a second game's lists begin here: give each game a file of its own";

pub struct Pair {
    pub from: u32,
    pub to: u32,
    pub line: u64,
    pub form: Form,
}

/// What earlier lines say about the next.
#[derive(Default)]
pub struct Context {
    heading: Option<Label>,
    /// Whether that heading opens a list, as `Snakes:` does, and has had no pair yet.
    opens_list: bool,
    /// The kind and the line of each list whose kind is not that of the one before.
    lists: Vec<(Label, u64)>,
    /// The keys of the lists so far that stand inside brackets, as those of JSON do.
    keys: Vec<String>,
    /// The last line of words, if it stands above the rows that are being read.
    header: Option<Header>,
    /// Whether a header has named both columns, so that any other word is in a column of its own.
    pub has_columns: bool,
    /// The last line's own number, as in `Ladder 2: 45 -> 92`.
    index: u32,
}

impl Context {
    pub fn pairs_in(&mut self, mut line: Line) -> Result<Vec<Pair>> {
        let number = line.number;
        let at_line = |problem: String| Error::at(number, problem);
        if line.squares.is_empty() {
            self.read_words(&line);
            return Ok(Vec::new());
        } else if let Some(header) = &self.header
            && let Some((from, to)) = header.pair_in(&line).map_err(at_line)?
        {
            let words = Words::new(&line.text);
            let label = if words.has_own_label() { words.label() } else { self.heading };
            Label::check(label, from, to).map_err(at_line)?;
            self.count_list(number)?;
            return Ok(vec![Pair { from, to, line: number, form: Form::Other }]);
        }
        self.drop_index(&mut line).map_err(at_line)?;
        if let Some(header) = &mut self.header {
            header.refuse_ends_first(&line)?;
        }
        let pairs = self.read_pairs(&line)?;
        refuse_titles_and_columns(&line, self.has_columns).map_err(at_line)?;
        Ok(pairs)
    }

    /// A line with no number may be a heading, a header or neither.
    fn read_words(&mut self, line: &Line) {
        let words = Words::new(&line.tail);
        // As in `type: ladder`, which may belong to the pair above it.
        let is_value = line
            .tail
            .split_once([':', '='])
            .is_some_and(|(_, value)| Words::new(value).has_own_label());
        if words.has_labels() || words.unknown().is_some() {
            let is_heading = !is_value && (words.unknown().is_none() || line.has_brackets);
            self.heading = words.label().filter(|_| is_heading);
            self.opens_list = !words.has_own_label() && !words.continues_list();
        }
        self.has_columns |= words.names_both_ends();
        // A heading such as `Snakes` may stand between two parts of one table.
        if !words.is_only_labels() {
            self.header = Some(Header::new(line));
        } else if let Some(header) = self.header.as_mut().filter(|_| words.has_labels()) {
            header.is_directly_above = false;
        }
    }

    fn read_pairs(&mut self, line: &Line) -> Result<Vec<Pair>> {
        let at_line = |problem: String| Error::at(line.number, problem);
        let tail = Words::new(&line.tail);
        let do_labels_follow =
            tail.has_own_label() && !Words::new(&line.squares[0].before).has_own_label();
        let mut pairs = Vec::new();
        for (index, first) in line.squares.iter().enumerate().step_by(2) {
            let (from, to) = line.pair(index).map_err(at_line)?;
            let before = Words::new(&first.before);
            let after =
                Words::new(line.squares.get(index + 2).map_or(&line.tail, |next| &next.before));
            if (before.has_labels() || before.unknown().is_some()) && !before.has_own_label() {
                self.heading = before.label();
                self.opens_list = first.before.contains([':', '=']) && !before.continues_list();
                if first.are_words_in_brackets {
                    self.count_key(&first.before, line.number)?;
                }
            }
            let own = if do_labels_follow { after } else { before };
            let label = if own.has_own_label() { own.label() } else { self.heading };
            Label::check(label, from, to).map_err(at_line)?;
            self.count_list(line.number)?;
            pairs.push(Pair { from, to, line: line.number, form: line.form(index) });
        }
        if tail.has_labels() && !tail.has_own_label() {
            self.heading = tail.label();
        }
        Ok(pairs)
    }

    /// A second game lists both kinds again.
    fn count_list(&mut self, line: u64) -> Result<()> {
        let opens_list = std::mem::take(&mut self.opens_list);
        self.lists.extend(self.heading.filter(|_| opens_list).map(|kind| (kind, line)));
        self.lists.dedup_by_key(|&mut (kind, _)| kind);
        match self.lists[..] {
            [_, _, (_, line), _] => Err(Error::at(line, SECOND_GAME)),
            _ => Ok(()),
        }
    }

    /// One object has no key twice, so that too is a second game.
    fn count_key(&mut self, before: &str, line: u64) -> Result<()> {
        let Some(before) = before.trim_end().strip_suffix(':') else { return Ok(()) };
        let key = before.split_whitespace().last().filter(|key| Words::new(key).has_labels());
        let Some(key) = key else { return Ok(()) };
        if self.keys.iter().any(|earlier| earlier == key) {
            return Err(Error::at(line, SECOND_GAME));
        }
        self.keys.push(key.to_owned());
        Ok(())
    }

    /// A first number that only counts the lines is no square.
    fn drop_index(&mut self, line: &mut Line) -> Result<(), String> {
        let Some(first) = line.squares.first() else { return Ok(()) };
        let is_labelled = Words::new(&first.before).has_own_label();
        let is_next = first.value == self.index + 1 || first.value == 1;
        match &line.squares[1..] {
            [from, to]
                if is_next
                    && (is_labelled || !to.before.trim().is_empty())
                    && !words::is_arrow(&from.before) =>
            {
                let index = line.squares.remove(0);
                self.index = index.value;
                line.squares[0].before.insert_str(0, &format!("{} ", index.before));
            }
            [only]
                if is_labelled
                    && first.value == self.index + 1
                    && only.before.trim() == ":"
                    && self.index > 0 =>
            {
                return Err(format!("{} has no partner on its line", only.value));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Two numbers that pair up may still be a range in a title, or part of a list of only starts.
fn refuse_titles_and_columns(line: &Line, has_columns: bool) -> Result<(), String> {
    let opening = Words::new(&line.squares[0].before);
    let joiner = line.squares[1].before.trim();
    if joiner.is_empty() && opening.names_one_end() {
        return Err("this line lists only starts or only ends: give each start, and then its end"
            .to_owned());
    }
    let is_range = words::is_range(joiner);
    let later = line.squares[1..].iter().map(|square| &square.before).chain([&line.tail]);
    let later_word = later.filter_map(|text| Words::new(text).unknown()).find(|_| is_range);
    let pairs = line.squares.len() / 2;
    let is_labelled_list =
        pairs > 1 && later_word.is_none() && line.squares[0].before.trim().ends_with(':');
    let is_code_or_row = joiner == "=" || (!is_range && (line.has_brackets || has_columns));
    let is_sure =
        words::is_arrow(joiner) || is_code_or_row || is_labelled_list || pairs > MOST_IN_A_TITLE;
    match opening.unknown().or(later_word).filter(|_| !is_sure) {
        Some(word) => {
            let (from, to) = (line.squares[0].value, line.squares[1].value);
            Err(format!(
                "beside {}, {from} and {to} may be no portal: write {from}->{to}, or begin the line with # to skip it",
                quoted(word)
            ))
        }
        None => Ok(()),
    }
}
