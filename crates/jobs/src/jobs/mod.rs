//! A module for each job.

pub mod audit;
pub mod bench;
pub mod candidates;
pub mod canon;
pub mod check;
pub mod convert;
pub mod count;
pub mod estimate;
pub mod explain;
pub mod export;
pub mod generate;
pub mod grade;
pub mod minimize;
pub mod rate;
pub mod shuffle;
pub mod solve;
pub mod split;
pub mod stats;
pub mod trace;
pub mod why;
