//! A menu as plain data, from the top down.

use super::items::Item;
use crate::desktop::Tint;

#[derive(Default)]
pub(super) struct Page {
    /// Written large, in blocks.
    pub emblem: Option<String>,
    pub heading: Option<(String, Tint)>,
    /// Smaller than the heading.
    pub lines: Vec<(String, Tint)>,
    /// Shown as a QR code.
    pub code: Option<String>,
    /// A heading for each column, and then the rows.
    pub table: Vec<[String; 3]>,
    pub items: Vec<Item>,
    /// The item that has the focus at first.
    pub first: usize,
    pub celebrates: bool,
}

impl Page {
    pub fn new(heading: &str, items: impl IntoIterator<Item = Item>) -> Self {
        let heading = Some((heading.into(), Tint::Ink));
        Self { heading, items: items.into_iter().collect(), ..Self::default() }
    }

    pub fn with_line(mut self, words: impl Into<String>, tint: Tint) -> Self {
        self.lines.extend(Some((words.into(), tint)).filter(|(words, _)| !words.is_empty()));
        self
    }
}
