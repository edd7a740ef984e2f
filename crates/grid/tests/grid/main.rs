//! The model, through its public interface.

#[cfg(feature = "serde")]
mod bit_set;
mod constraints;
mod model;
