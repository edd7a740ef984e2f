//! Tests of the public interface.

mod clues;
mod corpus;
mod explanations;
mod hard_steps;
mod patterns;
mod puzzles;
mod ratings;
mod soundness;
mod tutor;
