//! Writing `~` for a home folder, whose path names its user.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

/// Where systems keep home folders. Results may come from another user or machine.
const PARENTS: [&str; 3] = ["/home/", "/Users/", r"C:\Users\"];
const ROOT_HOME: &str = "/root";

/// This user's home folder, wherever it is: as it is named, and with links followed.
static OWN_HOMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let home = env::home_dir().filter(|home| home.is_absolute() && home.parent().is_some());
    let real = home.as_ref().and_then(|home| home.canonicalize().ok());
    let text = |path: PathBuf| path.to_string_lossy().trim_end_matches(['/', '\\']).to_owned();
    home.into_iter().chain(real).map(text).collect()
});

/// `text` with `~` for the home folder at the start of any path in it.
pub fn shorten_home(text: &str) -> String {
    let (mut short, mut rest) = (String::new(), text);
    while let Some(symbol) = rest.chars().next() {
        let home = home_length(rest).filter(|_| starts_path(&short));
        short.push(if home.is_some() { '~' } else { symbol });
        rest = &rest[home.unwrap_or(symbol.len_utf8())..];
    }
    short
}

/// Undoes [`shorten_home`] for an argument such as `~/a.txt` or `--regions=~/a.txt`. It takes the
/// first home folder that has the file, starting with the user's own.
pub fn expand_home(argument: &str) -> String {
    let Some((flag, path)) = argument.split_once('~') else { return argument.to_owned() };
    let is_path = path.is_empty() || path.starts_with(['/', '\\']);
    if !is_path || !(flag.is_empty() || flag.starts_with('-')) {
        return argument.to_owned();
    }
    let others = PARENTS.iter().flat_map(fs::read_dir).flatten().flatten();
    let others = others.map(|entry| entry.path().to_string_lossy().into_owned());
    let homes = OWN_HOMES.iter().cloned().chain([ROOT_HOME.to_owned()]).chain(others);
    let found = homes.map(|home| home + path).find(|file| Path::new(file).exists());
    found.map_or_else(|| argument.to_owned(), |file| format!("{flag}{file}"))
}

/// The length of the home folder that `text` starts with.
fn home_length(text: &str) -> Option<usize> {
    let name_length = |rest: &str| rest.find(|symbol| !is_in_name(symbol)).unwrap_or(rest.len());
    let mut known = OWN_HOMES.iter().map(String::as_str).chain([ROOT_HOME]);
    let is_here = |home: &&str| text.strip_prefix(home).is_some_and(|rest| name_length(rest) == 0);
    known.find(is_here).map(str::len).or_else(|| {
        let parent = PARENTS.iter().find(|parent| text.starts_with(*parent))?.len();
        Some(parent + name_length(&text[parent..])).filter(|&length| length > parent)
    })
}

/// Whether a path may start after `before`. One does after `-I` or `file://`, but not after `data`.
fn starts_path(before: &str) -> bool {
    let is_in_path = |symbol| is_in_name(symbol) || matches!(symbol, '/' | '~');
    let word = before[before.trim_end_matches(is_in_path).len()..].trim_end_matches('/');
    word.is_empty() || (word.starts_with('-') && !word.contains('/'))
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '-' | '.' | '@')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_home_folder_at_the_start_of_a_path_is_shortened() {
        for (text, short) in [
            ("/home/ann/a /Users/bo.b /root/c", "~/a ~ ~/c"),
            (r"--in=/home/ann/a:'C:\Users\bob\b' -I/home/ann", r"--in=~/a:'~\b' -I~"),
            ("file:///home/ann/home/bob", "file://~/home/bob"),
        ] {
            assert_eq!(shorten_home(text), short);
        }
        let others = "data/home/a ./home/a /srv/root /rooted /home/ ~/home/a";
        assert_eq!(shorten_home(others), others);
    }
}
