//! How much is said on standard error.

use crate::support::pipe;

#[test]
fn messages_of_one_kind_are_counted_after_twenty() {
    let text = "12.43..22.4141.3\n".to_owned()
        + &"11..............\n12.43..22.4141.3\n".repeat(500)
        + "12.....3........\n";
    for (command, kinds) in [("solve", 1), ("audit", 2)] {
        let run = pipe(&text, &[command])
            .exits(1)
            .says("<stdin>:1002: ")
            .says("480 more like this were left out: <stdin>:42: ");
        assert_eq!(run.stderr.lines().count(), 21 * kinds + 2, "{}", run.stderr);
        let all = pipe(&text, &[command, "--verbose"]).exits(1);
        assert_eq!(all.stderr.matches("the givens clash").count(), 500);
        let quiet = pipe(&text, &["--quiet", command]).exits(1);
        assert_eq!((quiet.stderr.as_str(), &quiet.stdout), ("", &run.stdout));
    }
    pipe("", &["solve", "--quiet", "nowhere.txt"]).exits(2).says("error: ");
}
