//! Finding faults and duplicates in collections.
//!
//! The costly parts, counting solutions and taking a [`Fingerprint`], look at each puzzle alone and
//! so run on any thread. An [`Examination`] holds both. An [`Auditor`] then sees the examinations in
//! order, remembers in a [`Ledger`] which puzzle came first, and decides what a cleaned collection
//! keeps.

mod auditor;
mod cycles;
mod equivalence;
mod examination;
mod facts;
mod fault;
mod fingerprint;
mod ledger;
mod partition;
mod primitives;
mod refine;
mod splitter;

pub use auditor::{Auditor, Findings};
pub use examination::{Examination, Undecided};
pub use fault::Fault;
pub use fingerprint::Fingerprint;
pub use ledger::{Duplicate, Ledger};
pub use splitter::Splitter;
