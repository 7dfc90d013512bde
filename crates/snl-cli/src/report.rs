//! Values as text, JSON, CSV and pictures.

mod clues;
pub mod failure;
mod finding;
pub mod grade;
pub mod json;
mod landings;
pub mod marks;
pub mod outcome;
pub mod picture;
pub mod problem;
pub mod retry;
pub mod row;
