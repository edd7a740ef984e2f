//! Who won, in a few sentences.

use crate::group::group_by;
use crate::ranking::{Ranking, Rankings};
use crate::{tables, text};
use std::collections::HashSet;

/// Times closer than this can swap in a second run.
const TIE: f64 = 1.05;

/// The winner of the ranking with the most strategies, and those of the datasets that it leaves
/// out.
pub(crate) fn of(rankings: &Rankings) -> Option<String> {
    let main = rankings.overall.first()?;
    let (winner, second) = (main.winner()?, main.ranked().nth(1)?);
    let mut sentences = format!(
        "{} comes first {}on {} ({}). Next is {}, which takes {} as long{}.",
        winner.strategy,
        if main.datasets.len() > 1 { "by geometric mean " } else { "" },
        text::list(&main.datasets),
        main.conditions,
        second.strategy,
        tables::relative(second),
        if second.relative < Some(TIE) { ": too close to call" } else { "" },
    );
    let covered: HashSet<&str> = main.datasets.iter().copied().collect();
    let is_left_out = |ranking: &&Ranking| {
        ranking.conditions == main.conditions && !covered.contains(ranking.datasets[0])
    };
    let left_out = rankings.by_dataset.iter().filter(is_left_out);
    let wins =
        left_out.filter_map(|ranking| Some((ranking.winner()?.strategy, ranking.datasets[0])));
    for (strategy, wins) in group_by(wins, |&(strategy, _)| strategy) {
        let datasets: Vec<&str> = wins.iter().map(|&(_, dataset)| dataset).collect();
        sentences += &format!(
            " On {}, where fewer strategies have a place, {strategy} comes first.",
            text::list(&datasets)
        );
    }
    Some(sentences)
}
