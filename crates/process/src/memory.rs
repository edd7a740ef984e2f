//! How much memory a program and its children have had, as Linux tells in `/proc`.
//!
//! The figure that the system reports when a program ends would be easier to get, but it includes
//! the memory of the process that started it.

use std::fs;
use std::time::Duration;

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

/// The processor time of the process `id`, if any of its threads is ready to run or is waiting for
/// a disk.
pub(crate) fn time_if_working(id: u32) -> Option<Duration> {
    let is_working = |stat: String| {
        stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with(['R', 'D']))
    };
    let nanoseconds = |times: String| times.split(' ').next()?.parse::<u64>().ok();
    let total = of_threads(id, "schedstat").filter_map(nanoseconds).reduce(|a, b| a + b)?;
    of_threads(id, "stat").any(is_working).then(|| Duration::from_nanos(total))
}

/// Each thread lists the children that it started.
fn children(id: u32) -> Vec<u32> {
    let lists = String::from_iter(of_threads(id, "children"));
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

/// Each thread's file of this name.
fn of_threads(id: u32, name: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    threads.filter_map(move |thread| fs::read_to_string(thread.path().join(name)).ok())
}
