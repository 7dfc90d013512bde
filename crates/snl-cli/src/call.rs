//! The function that a judge calls, described so that one driver serves every judge.

use std::io::Write;

use snl_core::Board;

pub struct Call {
    /// The names that the function may have. The judge's own comes first.
    pub names: &'static [&'static str],
    /// The parameters, each with the name that the judge gives it.
    pub parameters: &'static [(&'static str, Parameter)],
}

#[derive(Clone, Copy)]
pub enum Parameter {
    Side,
    Rows,
    /// `[from, to]` for each portal.
    Pairs(PortalList),
    /// One list of numbers: from, to, from, to.
    Flat(PortalList),
}

#[derive(Clone, Copy, PartialEq)]
pub enum PortalList {
    Ladders,
    Snakes,
}

impl PortalList {
    fn on(self, board: &Board) -> Vec<Vec<i32>> {
        let portals = board.portals().filter(|(from, to)| (to > from) == (self == Self::Ladders));
        portals.map(|(from, to)| vec![from as i32, to as i32]).collect()
    }
}

impl Call {
    /// For each parameter, how many lists deep its numbers are.
    pub fn depths(&self) -> impl Iterator<Item = u8> {
        self.parameters.iter().map(|(_, parameter)| match parameter {
            Parameter::Side => 0,
            Parameter::Flat(_) => 1,
            Parameter::Rows | Parameter::Pairs(_) => 2,
        })
    }

    /// The names and the depths, as two words for a driver.
    pub fn words(&self) -> String {
        let depths: String = self.depths().map(|depth| depth.to_string()).collect();
        format!("{} {depths}", self.names.join(","))
    }

    /// The call as a person would write it, such as `minThrows(n, lad, sn)`.
    pub fn signature(&self) -> String {
        let parameters: Vec<&str> = self.parameters.iter().map(|&(name, _)| name).collect();
        format!("{}({})", self.names[0], parameters.join(", "))
    }

    /// The arguments for a board, as a line for a driver.
    pub fn line(&self, board: &Board) -> Vec<u8> {
        let mut numbers: Vec<i32> = Vec::new();
        for &(_, parameter) in self.parameters {
            match parameter {
                Parameter::Side => numbers.push(board.side() as i32),
                Parameter::Rows => push_lists(&mut numbers, &board.to_rows()),
                Parameter::Pairs(portals) => push_lists(&mut numbers, &portals.on(board)),
                Parameter::Flat(portals) => push_list(&mut numbers, &portals.on(board).concat()),
            }
        }
        let mut line = Vec::new();
        for number in numbers {
            write!(line, "{number} ").expect("memory takes any write");
        }
        line.pop();
        line.push(b'\n');
        line
    }
}

fn push_list(numbers: &mut Vec<i32>, list: &[i32]) {
    numbers.push(list.len() as i32);
    numbers.extend(list);
}

fn push_lists(numbers: &mut Vec<i32>, lists: &[Vec<i32>]) {
    numbers.push(lists.len() as i32);
    lists.iter().for_each(|list| push_list(numbers, list));
}
