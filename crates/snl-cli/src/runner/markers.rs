//! The comments with which editor plug-ins mark the code that goes to the judge.

use std::ops::RangeInclusive;

pub struct Marked {
    /// With every other line blanked, so that none moves.
    pub code: String,
    pub lines: RangeInclusive<u32>,
}

pub fn find(source: &str) -> Option<Marked> {
    let mut code = String::new();
    let mut kept: Vec<u32> = Vec::new();
    let mut is_inside = false;
    for (number, line) in (1..).zip(source.lines()) {
        is_inside &= !line.contains("@lc code=end");
        if is_inside {
            code += line;
            kept.push(number);
        }
        code.push('\n');
        is_inside |= line.contains("@lc code=start") || line.contains("@lc code=begin");
    }
    Some(Marked { code, lines: *kept.first()?..=*kept.last()? })
}

#[cfg(test)]
mod tests {
    #[test]
    fn markers_keep_line_numbers() {
        let marked = super::find("a\n# @lc code=begin\nb\n# @lc code=end\nc").unwrap();
        assert_eq!((&*marked.code, marked.lines), ("\n\nb\n\n\n", 3..=3));
        assert!(super::find("a\nb").is_none());
    }
}
