//! The ways to pick a guess. Each engine has its own weighted choice, and they share the plain ones.

use nonet_grid::Random;

nonet_grid::named_enum! {
    /// Where the search guesses. All but the first try the smallest candidate of the cell.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Guessing {
        /// Where either answer strikes most and, once the search is struggling, where it has failed
        /// most. That may be among a cell's candidates or among a digit's places.
        Weighted = "weighted",
        /// In the first cell with the fewest candidates, as Norvig's solver does.
        Fewest = "fewest",
        /// In the first open cell, left to right and top to bottom.
        Reading = "reading",
        /// In any open cell, with equal chances.
        Random = "random",
    }
}

impl Guessing {
    /// Picks one of the `open` cells, each given with its number of candidates. `None` if there is
    /// none, or if the choice is [weighted](Self::Weighted).
    pub(crate) fn plain_choice(
        self,
        mut open: impl Iterator<Item = (usize, usize)> + Clone,
        random: &mut Random,
    ) -> Option<usize> {
        let chosen = match self {
            Self::Weighted => None,
            Self::Fewest => open.min_by_key(|&(_, candidates)| candidates),
            Self::Reading => open.next(),
            Self::Random => open.nth(random.below(open.clone().count())),
        };
        chosen.map(|(cell, _)| cell)
    }
}
