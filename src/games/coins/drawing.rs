//! The coins as stacks in perspective.

use crate::games::canvas::Canvas;

const PER_STACK: u32 = 5;
const PER_ROW: u32 = 5;
/// A front row and a back row fill the screen.
pub const MOST_DRAWN: u32 = 2 * PER_ROW * PER_STACK;

/// The drawing is plain ASCII, in at most nine lines of 80 columns.
pub fn draw(coins: u32) -> String {
    const SPACING: usize = 16;
    const FRONT_FLOOR: usize = PER_STACK as usize + 3;
    let coins = coins.min(MOST_DRAWN);
    let mut canvas = Canvas::default();
    // The back row comes first, so that the front row covers it.
    for stack in (0..coins.div_ceil(PER_STACK)).rev() {
        let height = (coins - stack * PER_STACK).min(PER_STACK) as usize;
        let depth = (stack / PER_ROW) as usize;
        let place = (stack % PER_ROW) as usize;
        // The back row stands higher, and in the gaps of the front row.
        let floor = FRONT_FLOOR - 2 * depth;
        let left = SPACING * place + SPACING / 2 * depth;
        let top = floor - height - 1;
        canvas.put(top, left + 1, ".---.");
        canvas.put(top + 1, left, "(  1  )");
        for row in top + 2..floor {
            canvas.put(row, left, "|`---'|");
        }
        canvas.put(floor, left, " `---'");
    }
    canvas.render()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_coin_shows_its_edge_and_the_drawing_fits() {
        for coins in (1..=MOST_DRAWN + 1).chain([super::super::MOST_COINS]) {
            let drawing = draw(coins);
            assert_eq!(
                drawing.matches("`---'").count() as u32,
                coins.min(MOST_DRAWN)
            );
            assert!(drawing.is_ascii() && drawing.lines().count() <= 9);
            assert!(drawing.lines().all(|line| line.len() <= 80));
        }
    }
}
