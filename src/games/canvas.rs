//! A grid of characters to draw on.

#[derive(Debug, Default)]
pub struct Canvas {
    rows: Vec<Vec<char>>,
}

impl Canvas {
    /// Writes `text` over whatever is there, growing the grid as needed.
    pub fn put(&mut self, row: usize, column: usize, text: &str) {
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        let cells = &mut self.rows[row];
        for (at, character) in (column..).zip(text.chars()) {
            cells.resize(cells.len().max(at + 1), ' ');
            cells[at] = character;
        }
    }

    /// The lines from the first one that was drawn on.
    pub fn render(&self) -> String {
        let drawn = self.rows.iter().skip_while(|cells| cells.is_empty());
        crate::strings::join(drawn.map(String::from_iter), "\n")
    }
}
