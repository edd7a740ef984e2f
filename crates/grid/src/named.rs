/// Declares an enum in which each variant has a name, as in `Rotate180 = "rotate180",`.
///
/// The enum gets `ALL`, `name` and `from_name`, and displays as its name. It must derive `Copy`. If
/// it is followed by `parsed as "level", "levels";`, it also parses, and fails with an [`UnknownName`].
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$about:meta])*
        pub enum $enum:ident {
            $($(#[$doc:meta])* $variant:ident = $name:literal,)+
        }
        $(parsed as $noun:literal, $plural:literal;)?
    ) => {
        $(#[$about])*
        pub enum $enum {
            $($(#[$doc])* #[doc = concat!("Written `", $name, "`.")] $variant,)+
        }

        impl $enum {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// How it is written in files, options and messages.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The variant with this [name](Self::name), in either case.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|one| one.name().eq_ignore_ascii_case(name.trim()))
            }
        }

        impl ::std::fmt::Display for $enum {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        $(/// Reads a [name](Self::name) in either case.
        impl ::std::str::FromStr for $enum {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let names = Self::ALL.iter().map(|one| one.name());
                Self::from_name(text).ok_or_else(|| Self::Err::new(text, [$noun, $plural], names))
            }
        })?
    };
}

/// Text that names no variant of a [`named_enum!`]. The message lists the names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

impl UnknownName {
    #[doc(hidden)]
    pub fn new(
        text: &str,
        [noun, plural]: [&str; 2],
        names: impl Iterator<Item = &'static str>,
    ) -> Self {
        let names = Vec::from_iter(names).join(", ");
        Self(format!("{text:?} is not a {noun}; the {plural} are {names}"))
    }
}

/// Whether `text` is `name`, whatever its case and its hyphens.
pub(crate) fn is_spelled(name: &str, text: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.trim().bytes().filter(|b| !b"-_".contains(b)).map(|b| b.to_ascii_lowercase())
    }
    letters(name).eq(letters(text))
}
