//! Reads and writes through the public interface alone.

mod answers;
mod arrays;
mod documents;
mod doubt;
mod grids;
mod kinds;
mod lines;
mod properties;
mod rules;
mod shared;
mod streams;
mod support;
mod tables;
mod variants;
