//! Gathering the labels of a column, such as ratings, into a few groups.

/// The most groups that numbers make, unless the user says.
pub const BINS: usize = 10;

/// Gathers different `labels`, each with how many puzzles have it. It gives each group's name, and
/// the places of its labels. Numbers come first, in order.
///
/// A word is a group of its own. So is each number, if there are at `most` so many, or that is 0.
/// Otherwise the numbers make at most so many ranges, with about as many puzzles in each.
///
/// ```
/// let labels = [("hard", 1), ("2", 2), ("1.0", 1), ("9", 2), ("1", 1), ("7", 2)];
/// let groups = nonet_collections::bins(&labels, 2);
/// assert_eq!(groups[0], ("1 to 2".to_owned(), vec![4, 2, 1]));
/// assert_eq!([&groups[1].0, &groups[2].0], ["7 to 9", "hard"]);
/// ```
pub fn bins(labels: &[(&str, u64)], most: usize) -> Vec<(String, Vec<usize>)> {
    let number = |at: usize| labels[at].0.parse::<f64>().ok().filter(|number| number.is_finite());
    let mut numbers = Vec::from_iter((0..labels.len()).filter_map(|at| Some((number(at)?, at))));
    numbers.sort_by(|a, b| a.0.total_cmp(&b.0).then(labels[a.1].0.cmp(labels[b.1].0)));
    let values = Vec::from_iter(numbers.chunk_by(|a, b| a.0 == b.0));
    let count = |value: &[(f64, usize)]| value.iter().map(|&(_, at)| labels[at].1).sum::<u64>();
    let is_binned = (1..values.len()).contains(&most);

    // A float may have 17 figures. Four decimals will do, or as many as tell it from its neighbours.
    let end_of_range = |at: usize| {
        let (number, label) = (values[at][0].0, labels[values[at][0].1].0);
        let near = &values[at.saturating_sub(1)..values.len().min(at + 2)];
        let rounded = (4..label.len()).find_map(|decimals| {
            let round = |number: f64| format!("{number:.decimals$}");
            let alike = near.iter().filter(|other| round(other[0].0) == round(number));
            (alike.count() == 1).then(|| round(number))
        });
        match rounded.filter(|text| text.len() < label.len()) {
            Some(text) => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
            None => label.to_owned(),
        }
    };

    let (mut groups, mut left, mut rest) = (Vec::new(), count(&numbers), &values[..]);
    while !rest.is_empty() {
        // One number that most puzzles have must not use up the other ranges.
        let fair = if is_binned { left.div_ceil((most - groups.len()) as u64) } else { 0 };
        let (mut taken, mut size) = (1, count(rest[0]));
        while is_binned
            && taken < rest.len()
            && (groups.len() + 1 == most || 2 * size + count(rest[taken]) <= 2 * fair)
        {
            (size, taken) = (size + count(rest[taken]), taken + 1);
        }
        let start = values.len() - rest.len();
        let name = match taken {
            1 => labels[rest[0][0].1].0.to_owned(),
            _ => format!("{} to {}", end_of_range(start), end_of_range(start + taken - 1)),
        };
        groups.push((name, rest[..taken].concat().into_iter().map(|(_, at)| at).collect()));
        (left, rest) = (left - size, &rest[taken..]);
    }
    let words = (0..labels.len()).filter(|&at| number(at).is_none());
    groups.extend(words.map(|at| (labels[at].0.to_owned(), vec![at])));
    groups
}
