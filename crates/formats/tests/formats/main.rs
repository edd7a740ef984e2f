//! Reads and writes through the public interface alone.

mod answers;
mod areas;
mod arrays;
mod documents;
mod doubt;
mod grids;
mod kinds;
mod lines;
mod links;
mod patterns;
mod properties;
mod rules;
mod shapes;
mod shared;
mod streams;
mod support;
mod surroundings;
mod tables;
mod variants;
