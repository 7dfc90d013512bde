//! Values as text, JSON, CSV and pictures.

pub mod picture;
