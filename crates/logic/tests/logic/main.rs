//! Tests of the public interface.

mod corpus;
mod explanations;
mod hard_steps;
mod patterns;
mod puzzles;
mod ratings;
mod soundness;
mod tutor;
