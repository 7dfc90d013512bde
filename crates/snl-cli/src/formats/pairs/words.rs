//! What the words round a pair say about it.

const ARROWS: [&str; 7] = ["->", "-->", "=>", ">", "→", "⟶", "➜"];
/// A range such as "ages 3 to 99" has these too.
const RANGES: [&str; 3] = ["-", "—", "to"];
const STARTS: [&str; 9] =
    ["from", "start", "head", "mouth", "foot", "base", "source", "src", "begin"];
const ENDS: [&str; 6] = ["to", "end", "tail", "destination", "dest", "target"];
/// They say neither "start" nor "end" until the kind of portal is known.
const HEIGHTS: [&str; 2] = ["bottom", "top"];
const NEUTRAL: [&str; 13] = [
    "a", "and", "at", "down", "up", "the", "square", "type", "kind", "portal", "jump", "pair",
    "move",
];

/// Words that make a title of a line such as "Game start", which could otherwise be a header.
const TITLES: [&str; 6] = ["board", "game", "level", "play", "quick", "round"];
/// Words with which a later list, such as "More ladders", goes on with the same game.
const CONTINUATIONS: [&str; 6] = ["additional", "continued", "extra", "further", "more", "other"];

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Ladder,
    Snake,
}

impl Label {
    /// Whether the pair leads the way that its label, if it has one, says.
    pub fn check(label: Option<Self>, from: u32, to: u32) -> Result<(), String> {
        let (kind, way) = match label {
            Some(Self::Ladder) if to < from => ("ladder", "down"),
            Some(Self::Snake) if to > from => ("snake", "up"),
            _ => return Ok(()),
        };
        Err(format!(
            "{from}→{to} is given as a {kind}, but leads {way}: give the square that is landed on first"
        ))
    }
}

/// Which end of a portal a key or a column is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Start,
    End,
    /// It depends on the kind of portal, or both are named.
    Either,
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

pub fn is_arrow(text: &str) -> bool {
    ARROWS.contains(&&*without_spaces(text))
}

pub fn is_range(text: &str) -> bool {
    RANGES.contains(&&*without_spaces(text))
}

/// Whether it may stand between partners. A key may, as in `{"from": 4, "to": 14}`.
pub fn is_joiner(text: &str) -> bool {
    let text = without_spaces(text);
    let key = text.trim_end_matches([':', '=']);
    is_arrow(&text)
        || is_range(&text)
        || ["", ":", "="].contains(&&*text)
        || ENDS.contains(&key)
        || HEIGHTS.contains(&key)
}

/// The runs of letters in some text.
pub struct Words<'a>(Vec<&'a str>);

/// Whether it is one of the list, or the plural of one.
fn is_in(list: &[&str], word: &str) -> bool {
    list.contains(&word.strip_suffix('s').unwrap_or(word))
}

fn is_label(word: &str) -> bool {
    ["ladder", "snake", "chute"].iter().any(|label| word.contains(label))
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect())
    }

    fn has(&self, part: &str) -> bool {
        self.0.iter().any(|word| word.contains(part))
    }

    /// `None` if it names both kinds, or neither.
    pub fn label(&self) -> Option<Label> {
        match (self.has("ladder"), self.has("snake") || self.has("chute")) {
            (true, false) => Some(Label::Ladder),
            (false, true) => Some(Label::Snake),
            _ => None,
        }
    }

    pub fn has_labels(&self) -> bool {
        self.0.iter().any(|word| is_label(word))
    }

    /// A label in the singular is for one pair, and any other is a heading.
    pub fn has_own_label(&self) -> bool {
        self.0.iter().any(|word| matches!(*word, "ladder" | "snake" | "chute"))
    }

    /// The first that has nothing to do with portals.
    pub fn unknown(&self) -> Option<&'a str> {
        let lists = [&STARTS[..], &ENDS, &HEIGHTS, &NEUTRAL];
        self.0
            .iter()
            .copied()
            .find(|word| !is_label(word) && !lists.iter().any(|list| is_in(list, word)))
    }

    pub fn ends_with_unknown(&self) -> bool {
        self.0.last().is_some_and(|last| Words(vec![last]).unknown().is_some())
    }

    /// Whether it heads more of an earlier list. The word may be run together with a label.
    pub fn continues_list(&self) -> bool {
        self.0.iter().any(|word| CONTINUATIONS.iter().any(|start| word.starts_with(start)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_only_labels(&self) -> bool {
        self.0.iter().all(|word| is_label(word))
    }

    pub fn role(&self) -> Option<Role> {
        let has = |list: &[&str]| self.0.iter().any(|word| is_in(list, word));
        match (has(&STARTS), has(&ENDS), has(&HEIGHTS)) {
            (false, false, false) => None,
            (true, false, false) => Some(Role::Start),
            (false, true, false) => Some(Role::End),
            _ => Some(Role::Either),
        }
    }

    fn first_end(&self) -> Option<&'a str> {
        self.0.iter().copied().find(|word| is_in(&STARTS, word) || is_in(&ENDS, word))
    }

    /// As a header such as `to,from` does.
    pub fn begins_with_end(&self) -> bool {
        let is_in_front = |first: &str| self.unknown().is_none() || first == self.0[0];
        self.first_end().is_some_and(|first| is_in(&ENDS, first) && is_in_front(first))
    }

    /// As a header does whose last column is the start, whatever it calls the end.
    pub fn ends_with_start(&self) -> bool {
        let is_column =
            |word: &&str| !is_label(word) && !is_in(&NEUTRAL, word) && !is_in(&TITLES, word);
        let columns: Vec<&str> = self.0.iter().copied().filter(is_column).collect();
        matches!(columns[..], [_, .., last] if is_in(&STARTS, last) && self.first_end() == Some(last))
    }

    /// As the name of a list of only starts, or only ends, does. It may be run together with a label.
    pub fn names_one_end(&self) -> bool {
        let count = |list: &[&str]| {
            let is_named = |word: &&&str| {
                is_in(list, word.trim_start_matches("ladder").trim_start_matches("snake"))
            };
            self.0.iter().filter(is_named).count()
        };
        count(&STARTS) + count(&ENDS) + count(&HEIGHTS) == 1
    }

    pub fn names_both_ends(&self) -> bool {
        [&STARTS[..], &ENDS].iter().all(|list| self.0.iter().any(|word| is_in(list, word)))
    }

    pub fn is_start_key(&self) -> bool {
        matches!(self.0[..], [word] if STARTS.contains(&word))
    }

    pub fn ends_with_end_key(&self) -> bool {
        self.0.last().is_some_and(|word| ENDS.contains(word))
    }
}
