//! A rating as the columns of a table.

use nonet_formats::Value;
use nonet_logic::{Rating, Ratings, Shortfall};
use nonet_strategy::StatusWord;

/// The names of the [`rating_values`].
pub const RATING_COLUMNS: [&str; 6] =
    ["rating", "technique", "first_placement", "first_step", "level", "at_least"];

/// A lower bound has a column of its own, so that it is never taken for a rating.
pub fn rating_values<'a>(ratings: &Ratings) -> [Value<'a>; 6] {
    let number = |rating: Option<Rating>| rating.map_or(Value::Empty, |one| f64::from(one).into());
    let exact = ratings.shortfall.is_none().then_some(ratings.rating);
    [
        number(exact),
        exact.and(ratings.technique).map_or(Value::Empty, |one| one.name().into()),
        number(ratings.first_placement),
        number(ratings.first_step),
        exact.map_or(Value::Empty, |rating| rating.level().name().into()),
        number(ratings.shortfall.and(Some(ratings.rating))),
    ]
}

/// The status word and the message, if the rating is only a lower bound.
pub fn lower_bound(ratings: &Ratings) -> Option<(StatusWord, String)> {
    let cause = ratings.shortfall?;
    let status =
        if cause == Shortfall::Stopped { StatusWord::Timeout } else { StatusWord::Unsupported };
    Some((status, format!("the rating is at least {}: {cause}", ratings.rating)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use nonet_logic::Technique;

    #[test]
    fn a_lower_bound_fills_only_its_own_column() {
        let ratings = Ratings {
            rating: Rating::from_tenths(95),
            technique: Some(Technique::DynamicChain),
            shortfall: Some(Shortfall::Stopped),
            ..Ratings::default()
        };
        let mut filled = Vec::from_iter(RATING_COLUMNS.into_iter().zip(rating_values(&ratings)));
        filled.retain(|(_, value)| *value != Value::Empty);
        assert_eq!(filled, [("at_least", Value::from(9.5))]);
        assert_eq!(lower_bound(&ratings).map(|(status, _)| status), Some(StatusWord::Timeout));
    }
}
