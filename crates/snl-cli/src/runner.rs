//! Builds a program, gives it boards, and returns its replies. It solves no board.
//!
//! From the top down: `subject` is all that a diagnosis sees. `loading` makes a `program` of a
//! file, and `blame` says whose fault a failure is. A `session` gives boards to a `driver` or to a
//! `whole` program, and `ending` says how each went. `build` and `process` are under them all, and
//! `sandbox` says what each process may reach.

mod blame;
mod build;
mod capture;
mod clock;
mod control;
mod dialect;
mod driver;
mod ending;
mod folder;
mod growth;
mod leftovers;
mod loading;
mod markers;
mod messages;
mod place;
mod process;
mod program;
mod reply;
mod run;
pub mod sandbox;
mod session;
mod settings;
mod subject;
mod toolchains;
mod usage;
mod whole;
mod work;

pub use folder::Folder;
pub use loading::{load, rejection};
pub use place::{Neighbours, Place};
pub use program::Program;
pub use reply::{Outcome, Reply};
#[cfg(test)]
pub use run::Processes;
pub use run::{Detail, Run};
pub use settings::Settings;
pub use subject::{Profile, RealSubject, Subject};
