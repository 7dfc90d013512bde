//! Values as text, JSON, CSV and pictures.

pub mod failure;
pub mod json;
pub mod marks;
pub mod outcome;
pub mod picture;
pub mod retry;
