//! The limits, and perfect play.

pub const MOST_COINS: u32 = 1_000_000_000;
pub const MOST_PER_MOVE: u32 = 3;

/// The move that leaves a multiple of four, which the opponent cannot do in turn.
pub fn winning_move(coins: u32) -> Option<u32> {
    let take = coins % (MOST_PER_MOVE + 1);
    (take > 0).then_some(take)
}

/// In a lost position, one coin gives the opponent the most chances to slip.
pub fn best_move(coins: u32) -> u32 {
    winning_move(coins).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_won_position_is_never_given_away() {
        // From the rules alone: a position is won if some move leads to a lost one.
        let mut won = vec![false];
        for coins in 1..=1000_usize {
            won.push((1..=coins.min(3)).any(|take| !won[coins - take]));
            let take = best_move(coins as u32) as usize;
            assert!((1..=coins.min(3)).contains(&take));
            assert_eq!(!won[coins - take], won[coins]);
            assert_eq!(winning_move(coins as u32).is_some(), won[coins]);
        }
    }
}
