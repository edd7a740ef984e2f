//! Lists as a sentence has them.

use std::fmt::Display;

/// `a`, `a and b`, or `a, b and c`, where `and` is the `conjunction`.
pub fn listed_with(conjunction: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match &items[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}
