//! How much memory a program and its children have had, as Linux tells in `/proc`.
//!
//! The figure that the system reports when a program ends would be easier to get, but it includes
//! the memory of the process that started it.

use std::fs;

/// The most resident bytes that the process `id` and each of its living descendants has had, added
/// up. A shell that only waits for its children is left out.
pub(crate) fn peak_bytes(id: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
    let own = field("VmHWM:")?.strip_suffix(" kB")?.parse::<u64>().ok()? * 1024;
    let of_children = children(id).into_iter().filter_map(peak_bytes).reduce(|a, b| a + b);
    match of_children {
        Some(theirs) if field("Name:") == Some("sh") => Some(theirs),
        theirs => Some(own + theirs.unwrap_or(0)),
    }
}

/// Each thread lists the children that it started.
fn children(id: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists.collect::<String>().split_whitespace().filter_map(|child| child.parse().ok()).collect()
}
