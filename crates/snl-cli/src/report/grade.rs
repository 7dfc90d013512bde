//! Which known mistakes a test set catches.

use std::slice;

use serde_json::json;
use snl_core::Board;
use snl_oracle::Mistake;

use crate::judges::Site;
use crate::text::counted;
use crate::verdict::right_answer;

pub struct Grade {
    pub site: Site,
    pub boards: u64,
    pub caught: Vec<&'static str>,
    pub missed: Vec<Miss>,
    /// Those that no board of the judge's catches.
    pub cannot_show: Vec<&'static str>,
}

pub struct Miss {
    pub mistake: &'static Mistake,
    /// Whether some ways to write it are caught.
    pub is_caught_sometimes: bool,
    /// One that catches every way.
    pub board: Board,
}

impl Grade {
    pub fn json(&self) -> String {
        let missed: Vec<&str> = self.missed.iter().map(|miss| miss.mistake.name()).collect();
        let mut report = json!({ "caught": self.caught, "missed": missed });
        if !self.cannot_show.is_empty() {
            report["cannot_show"] = json!(self.cannot_show);
        }
        format!("{report}\n")
    }

    pub fn text(&self) -> String {
        let mut text = format!(
            "Caught {} of {} known mistakes with {}.\n",
            self.caught.len(),
            self.caught.len() + self.missed.len(),
            counted(self.boards, "board")
        );
        if !self.cannot_show.is_empty() {
            text += &format!(
                "No {} board can show the other {}:\n  {}\n",
                self.site.judge,
                self.cannot_show.len(),
                self.cannot_show.join(", ")
            );
        }
        for Miss { mistake, is_caught_sometimes, board } in &self.missed {
            let when = if *is_caught_sometimes { " as some people write it" } else { "" };
            text += &format!(
                "\n{mistake} gets through{when}. {}\nAdd this board, whose answer is {}:\n{}",
                mistake.fault(),
                right_answer(board),
                self.site.format.input(slice::from_ref(board)),
            );
        }
        text
    }
}
