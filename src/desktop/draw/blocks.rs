//! Digits, and the four letters of the title, made of square blocks.

use bevy::prelude::*;

/// Five rows, from the top.
fn glyph(character: char) -> [&'static str; 5] {
    match character {
        '0' => ["###", "# #", "# #", "# #", "###"],
        '1' => ["## ", " # ", " # ", " # ", "###"],
        '2' => ["###", "  #", "###", "#  ", "###"],
        '3' => ["###", "  #", " ##", "  #", "###"],
        '4' => ["# #", "# #", "###", "  #", "  #"],
        '5' => ["###", "#  ", "###", "  #", "###"],
        '6' => ["###", "#  ", "###", "# #", "###"],
        '7' => ["###", "  #", "  #", "  #", "  #"],
        '8' => ["###", "# #", "###", "# #", "###"],
        '9' => ["###", "# #", "###", "  #", "###"],
        'P' => ["####", "#  #", "####", "#   ", "#   "],
        'O' => ["####", "#  #", "#  #", "#  #", "####"],
        'N' => ["#  #", "## #", "# ##", "#  #", "#  #"],
        'G' => ["####", "#   ", "# ##", "#  #", "####"],
        _ => ["  ", "  ", "##", "  ", "  "],
    }
}

/// A text laid out in blocks.
pub struct Blocks {
    /// Columns and rows.
    pub size: Vec2,
    /// Which character each block belongs to, and its column and row from the top left.
    pub cells: Vec<(usize, Vec2)>,
}

impl Blocks {
    pub fn of(text: &str) -> Self {
        let (mut left, mut cells) = (0, Vec::new());
        for (place, rows) in text.chars().map(glyph).enumerate() {
            for (row, line) in rows.into_iter().enumerate() {
                let columns = line.match_indices('#').map(|(column, _)| left + column);
                cells.extend(columns.map(|column| (place, vec2(column as f32, row as f32))));
            }
            left += rows[0].len() + 1;
        }
        Self { size: vec2(left as f32 - 1.0, 5.0), cells }
    }
}
