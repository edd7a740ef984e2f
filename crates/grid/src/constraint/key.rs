//! What a rule's description must state, so that an editor can ask for any rule without knowing it.

/// One key of a constraint's JSON.
///
/// ```
/// use nonet_grid::{ConstraintKind, KeyType};
///
/// let [cells, sum] = ConstraintKind::Cage.keys() else { panic!("a cage has two keys") };
/// assert_eq!((cells.holds, cells.is_optional), (KeyType::List(&KeyType::Cell, None), false));
/// assert_eq!((sum.name, sum.holds, sum.is_optional), ("sum", KeyType::Number, true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// As JSON has it.
    pub name: &'static str,
    /// The type of its value.
    pub holds: KeyType,
    /// Whether it may be left out.
    pub is_optional: bool,
}

/// The type of a [`Key`]'s value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyType {
    /// A cell's name, such as `r3c7`.
    Cell,
    /// A whole number.
    Number,
    /// True or false.
    Flag,
    /// Any text.
    Text,
    /// Values of one type, and their number if that is fixed.
    List(&'static Self, Option<usize>),
    /// Something with parts of its own, such as another constraint.
    Other,
}
