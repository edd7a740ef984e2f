//! The first page of `--help`. clap lists subcommands under one heading, so the list by job is
//! written here.

use clap::Command;
use std::fmt::Write;

/// Each heading and its commands. A test checks that every command is here once.
const JOBS: [(&str, &[&str]); 6] = [
    ("Solve", &["solve", "count", "candidates", "trace", "check", "strategies"]),
    ("Benchmark", &["bench", "report", "compare", "merge"]),
    ("Rate and explain", &["rate", "explain"]),
    (
        "Make and check collections",
        &["generate", "minimize", "shuffle", "canon", "audit", "split", "grade"],
    ),
    ("Convert and draw", &["convert", "export"]),
    ("Get help", &["help", "man", "completions"]),
];

/// clap adds `help` only while it parses, so its summary cannot be asked for.
const HELP_SUMMARY: &str = "Print this page, or the help of one command";

/// Makes `nonet`'s help list its commands by job.
pub(crate) fn grouped_by_job(nonet: Command) -> Command {
    let styles = nonet.get_styles();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let width = JOBS.iter().flat_map(|(_, names)| *names).map(|name| name.len()).max().unwrap_or(0);

    let mut page = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (job, names) in JOBS {
        // Writing to a string cannot fail.
        let _ = writeln!(page, "\n{heading}{job}:{heading:#}");
        for name in names {
            let summary = nonet.find_subcommand(name).and_then(Command::get_about);
            let summary = summary.map_or(HELP_SUMMARY.to_owned(), ToString::to_string);
            let _ = writeln!(page, "  {literal}{name:width$}{literal:#}  {summary}");
        }
    }
    let _ = write!(page, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    nonet.help_template(page)
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::CommandFactory;

    #[test]
    fn every_command_has_one_job() {
        let mut nonet = crate::Arguments::command();
        nonet.build();
        let mut commands: Vec<&str> = nonet.get_subcommands().map(Command::get_name).collect();
        let mut listed: Vec<&str> = JOBS.iter().flat_map(|(_, names)| *names).copied().collect();
        commands.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, commands);
    }
}
