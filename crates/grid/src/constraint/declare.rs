//! The macros that turn the rules' structs, and the list of them, into the crate's enums.

use super::{Field, KeyType};
use crate::Position;

/// A value that may name cells.
pub(crate) trait Cells {
    const TYPE: KeyType = KeyType::Other;

    fn each_cell(&self, _visit: &mut impl FnMut(Position)) {}

    fn move_cells(&mut self, _to: &impl Fn(Position) -> Position) {}

    /// What a sentence can say of it.
    fn field(&self) -> Field {
        Field::List(Vec::new())
    }
}

macro_rules! without_cells {
    ($($type:ty: $key:ident),+) => {$(
        impl Cells for $type {
            const TYPE: KeyType = KeyType::$key;

            fn field(&self) -> Field {
                Field::Text(format!("{self:?}"))
            }
        }
    )+};
}
without_cells!(bool: Flag, u8: Number, u32: Number, i32: Number, String: Text);

impl Cells for Position {
    const TYPE: KeyType = KeyType::Cell;

    #[inline]
    fn each_cell(&self, visit: &mut impl FnMut(Position)) {
        visit(*self);
    }

    fn move_cells(&mut self, to: &impl Fn(Position) -> Position) {
        *self = to(*self);
    }

    fn field(&self) -> Field {
        Field::Cell(*self)
    }
}

macro_rules! cells_of_items {
    ($([$($parameters:tt)*] $list:ty = $key:expr),+) => {$(
        impl<$($parameters)*> Cells for $list {
            const TYPE: KeyType = $key;

            fn each_cell(&self, visit: &mut impl FnMut(Position)) {
                self.iter().for_each(|item| item.each_cell(visit));
            }

            fn move_cells(&mut self, to: &impl Fn(Position) -> Position) {
                self.iter_mut().for_each(|item| item.move_cells(to));
            }

            fn field(&self) -> Field {
                Field::List(self.iter().map(Cells::field).collect())
            }
        }
    )+};
}
cells_of_items!(
    [T: Cells] Vec<T> = KeyType::List(&T::TYPE, None),
    [T: Cells] Option<T> = T::TYPE,
    [T: Cells, const N: usize] [T; N] = KeyType::List(&T::TYPE, Some(N))
);

/// The value of a number that JSON leaves out.
#[cfg(feature = "serde")]
pub(crate) fn usual<const VALUE: u8>() -> u8 {
    VALUE
}

/// Whether a field has its type's default, and so need not be written.
#[cfg(feature = "serde")]
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a rule: its struct, its `meaning` as a player would be told it, and any `spellings` in
/// other programs. A rule for the whole grid has no fields.
///
/// The fields are the keys of its JSON, and its cells are found in them. JSON may leave out a field
/// that has `#[optional]`, or that ends in a default such as `= "usual::<5>"`.
macro_rules! rule {
    (@words $name:ident meaning: $meaning:literal, $(spellings: [$($spelling:expr),+ $(,)?],)?) => {
        impl $name {
            pub(crate) const MEANING: &str = $meaning;
            pub(crate) const SPELLINGS: &[Spelling] = &[$($($spelling),+)?];
        }
    };
    ($(#[doc = $doc:literal])+ pub struct $name:ident; $($words:tt)+) => {
        $(#[doc = $doc])+
        #[derive(Debug)]
        pub struct $name;

        rule!(@words $name $($words)+);
    };
    (
        $(#[doc = $doc:literal])+
        pub struct $name:ident {
            $($(#[optional$($optional:lifetime)?])? $field:ident: $type:ty $(= $usual:literal)?),+ $(,)?
        }
        $($words:tt)+
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
        #[allow(missing_docs, reason = "the rule's description covers its fields")]
        pub struct $name {$(
            $(#[cfg_attr(feature = "serde", serde($($optional)? default, skip_serializing_if = "is_default"))])?
            $(#[cfg_attr(feature = "serde", serde(default = $usual))])?
            pub $field: $type,
        )+}

        rule!(@words $name $($words)+);

        impl $name {
            pub(crate) const KEYS: &[crate::Key] = &[$(crate::Key {
                name: stringify!($field),
                holds: <$type as Cells>::TYPE,
                is_optional: !concat!($(stringify!(optional $($optional)?),)? $($usual)?).is_empty(),
            },)+];

            pub(crate) fn fields(&self) -> Vec<(&'static str, crate::constraint::Field)> {
                vec![$((stringify!($field), self.$field.field()),)+]
            }
        }

        impl Draft for $name {
            fn draft(from: &mut Drafter<'_>) -> Self {
                Self { $($field: Draft::draft(from),)+ }
            }
        }

        impl Cells for $name {
            fn each_cell(&self, visit: &mut impl FnMut(Position)) {
                $(self.$field.each_cell(visit);)+
            }

            fn move_cells(&mut self, to: &impl Fn(Position) -> Position) {
                $(self.$field.move_cells(to);)+
            }
        }
    };
}
pub(crate) use rule;

/// Declares `Constraint`, `Rule` and `ConstraintKind`, from the rules' structs and their names.
macro_rules! list_rules {
    (
        on_cells { $($local:ident = $local_name:literal,)+ }
        houses { $($(#[$doc:meta])+ $house:ident = $house_name:literal: $house_meaning:literal,)+ }
        everywhere { $($global:ident = $global_name:literal,)+ }
    ) => {
        /// A rule on particular cells. [`Rule`] names those that need no cells.
        ///
        /// ```
        /// use nonet_grid::{Layout, Position, Puzzle, rules::Cage};
        ///
        /// let cells = vec![Position::new(0, 0), Position::new(0, 1)];
        /// let layout = Layout::builder(4).constraint(Cage { cells, sum: Some(4) }.into()).build()?;
        /// let grid = [1, 2, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 2, 3];
        /// let fault = Puzzle::empty(layout).view().verify(&grid).unwrap_err();
        /// assert_eq!(fault.to_string(), "the cage rule is broken at r1c1 r1c2");
        /// # Ok::<(), nonet_grid::LayoutError>(())
        /// ```
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(tag = "type"))]
        pub enum Constraint {$(
            #[doc = concat!("Written `", $local_name, "`.")]
            #[cfg_attr(feature = "serde", serde(rename = $local_name))]
            $local($local),
        )+}

        crate::named_enum! {
            /// A rule that covers the whole grid, and so needs only a name. Some add houses, and the
            /// others are [constraints](Self::constraint_kind).
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
            #[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
            pub enum Rule {
                $($(#[$doc])+ $house = $house_name,)+
                $($global = $global_name,)+
            }
        }

        crate::named_enum! {
            /// A rule that is not a set of houses: a [`Constraint`] of the same name, or a [`Rule`].
            /// A solver says which kinds it handles.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum ConstraintKind {
                $($local = $local_name,)+
                $($global = $global_name,)+
            }
        }

        $(impl From<$local> for Constraint {
            fn from(rule: $local) -> Self {
                Self::$local(rule)
            }
        })+

        impl Constraint {
            /// Which rule it is.
            pub fn kind(&self) -> ConstraintKind {
                match self { $(Self::$local(_) => ConstraintKind::$local,)+ }
            }

            pub(crate) fn fields(&self) -> Vec<(&'static str, crate::constraint::Field)> {
                match self { $(Self::$local(rule) => rule.fields(),)+ }
            }

            pub(crate) fn definition(&self) -> &dyn Definition {
                match self { $(Self::$local(rule) => rule,)+ }
            }
        }

        impl Cells for Constraint {
            fn each_cell(&self, visit: &mut impl FnMut(Position)) {
                match self { $(Self::$local(rule) => rule.each_cell(visit),)+ }
            }

            fn move_cells(&mut self, to: &impl Fn(Position) -> Position) {
                match self { $(Self::$local(rule) => rule.move_cells(to),)+ }
            }
        }

        impl Rule {
            /// What a solver must handle to honour it, or `None` if it only adds houses.
            pub const fn constraint_kind(self) -> Option<ConstraintKind> {
                match self {
                    $(Self::$house => None,)+
                    $(Self::$global => Some(ConstraintKind::$global),)+
                }
            }

            /// What it asks, as a player would be told.
            pub fn meaning(self) -> &'static str {
                match self {
                    $(Self::$house => $house_meaning,)+
                    $(Self::$global => $global::MEANING,)+
                }
            }

            pub(crate) fn definition(self) -> Option<&'static dyn GlobalDefinition> {
                match self {
                    $(Self::$house => None,)+
                    $(Self::$global => Some(&$global),)+
                }
            }
        }

        impl ConstraintKind {
            /// What it asks and how it looks, as a player would be told.
            pub fn meaning(self) -> &'static str {
                match self {
                    $(Self::$local => $local::MEANING,)+
                    $(Self::$global => $global::MEANING,)+
                }
            }

            /// The keys of its JSON, beside `type`. A rule for the whole grid has none.
            pub const fn keys(self) -> &'static [crate::Key] {
                match self {
                    $(Self::$local => $local::KEYS,)+
                    _ => &[],
                }
            }

            /// A random constraint, which may not fit. `None` for a kind that has no cells.
            pub(crate) fn draft(self, from: &mut Drafter<'_>) -> Option<Constraint> {
                match self {
                    $(Self::$local => Some($local::draft(from).into()),)+
                    _ => None,
                }
            }

            /// How other programs write it, where one of their usual forms holds it.
            pub fn spellings(self) -> &'static [Spelling] {
                match self {
                    $(Self::$local => $local::SPELLINGS,)+
                    $(Self::$global => $global::SPELLINGS,)+
                }
            }
        }
    };
}
pub(crate) use list_rules;
