//! The baseline for boards past the table: choose a bag that fits every answer,
//! then place its pegs depth first.

/// A guess, how many of its pegs occur, and how many match.
pub type Move = (Vec<u8>, usize, usize);

pub fn score(guess: &[u8], secret: &[u8]) -> (usize, usize) {
    let count = |code: &[u8], colour| code.iter().filter(|&&peg| peg == colour).count();
    let occur = (0..26)
        .map(|colour| count(guess, colour).min(count(secret, colour)))
        .sum();
    (
        occur,
        guess.iter().zip(secret).filter(|(a, b)| a == b).count(),
    )
}

pub struct Search<'a> {
    moves: &'a [Move],
    /// Shuffled, so that the guesses vary.
    colours: Vec<u8>,
    places: usize,
    /// For each move and colour.
    counts: Vec<[usize; 26]>,
    occur: Vec<usize>,
    matching: Vec<usize>,
    bag: [usize; 26],
    code: Vec<u8>,
    /// It gives up when these run out, since a single move may take it hours.
    steps_left: u32,
}

impl<'a> Search<'a> {
    pub fn any_code(moves: &'a [Move], colours: Vec<u8>, places: usize) -> Option<Vec<u8>> {
        let counts = moves.iter().map(|(guess, ..)| {
            std::array::from_fn(|colour| {
                guess
                    .iter()
                    .filter(|&&peg| usize::from(peg) == colour)
                    .count()
            })
        });
        let zeros = vec![0; moves.len()];
        let mut search = Self {
            moves,
            colours,
            places,
            counts: counts.collect(),
            occur: zeros.clone(),
            matching: zeros,
            bag: [0; 26],
            code: Vec::new(),
            steps_left: 5_000_000,
        };
        assert!(search.fill_bag(0, places));
        (search.steps_left > 0).then_some(search.code)
    }

    fn gives_up(&mut self) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.steps_left == 0
    }

    fn fill_bag(&mut self, at: usize, left: usize) -> bool {
        if self.gives_up() {
            return true;
        }
        let reachable = |index: usize| {
            left.min(
                self.colours[at..]
                    .iter()
                    .map(|&colour| self.counts[index][usize::from(colour)])
                    .sum(),
            )
        };
        if (0..self.moves.len()).any(|index| {
            self.occur[index] > self.moves[index].1
                || self.occur[index] + reachable(index) < self.moves[index].1
        }) {
            return false;
        }
        let Some(colour) = self.colours.get(at).map(|&colour| usize::from(colour)) else {
            return left == 0 && self.place();
        };
        // Even bags first, since they hold the most codes.
        let mut amounts = Vec::from_iter(0..=left);
        amounts.sort_by_key(|amount| (amount * (self.colours.len() - at)).abs_diff(left));
        amounts.into_iter().any(|amount| {
            self.bag[colour] = amount;
            self.occur
                .iter_mut()
                .zip(&self.counts)
                .for_each(|(occur, counts)| *occur += counts[colour].min(amount));
            let found = self.fill_bag(at + 1, left - amount);
            self.occur
                .iter_mut()
                .zip(&self.counts)
                .for_each(|(occur, counts)| *occur -= counts[colour].min(amount));
            found
        })
    }

    fn place(&mut self) -> bool {
        if self.gives_up() {
            return true;
        }
        let at = self.code.len();
        let reachable = |guess: &[u8]| {
            guess[at..]
                .iter()
                .filter(|&&peg| self.bag[usize::from(peg)] > 0)
                .count()
        };
        if self
            .moves
            .iter()
            .zip(&self.matching)
            .any(|((guess, _, wanted), &got)| got > *wanted || got + reachable(guess) < *wanted)
        {
            return false;
        }
        at == self.places
            || (0..self.colours.len()).any(|index| {
                let colour = self.colours[(index + 7 * at) % self.colours.len()];
                if self.bag[usize::from(colour)] == 0 {
                    return false;
                }
                self.bag[usize::from(colour)] -= 1;
                self.code.push(colour);
                self.matching
                    .iter_mut()
                    .zip(self.moves)
                    .for_each(|(got, (guess, ..))| *got += usize::from(guess[at] == colour));
                if self.place() {
                    return true;
                }
                self.matching
                    .iter_mut()
                    .zip(self.moves)
                    .for_each(|(got, (guess, ..))| *got -= usize::from(guess[at] == colour));
                self.code.pop();
                self.bag[usize::from(colour)] += 1;
                false
            })
    }
}
