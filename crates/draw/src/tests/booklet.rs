use super::{SOLUTION, cells, with};
use crate::{Booklet, PerPage, Picture};
use nonet_grid::{Puzzle, Shape, rules};
use nonet_strategy::StatusWord;

fn small() -> Picture {
    Picture::new("1..4.4.....1.1..".parse::<Puzzle>().unwrap().view())
}

/// The pages, each of which must end in its number.
fn pages(booklet: &Booklet, pictures: &[Picture]) -> Vec<String> {
    let html = booklet.html(pictures);
    let pages = Vec::from_iter(html.split("<section class=\"page\">").skip(1).map(str::to_owned));
    for (number, page) in (1..).zip(&pages) {
        assert!(page.contains(&format!(">{number}</span></footer>")), "{number}");
    }
    pages
}

fn grids(pages: &[String]) -> Vec<usize> {
    pages.iter().map(|page| page.matches("<figure").count()).collect()
}

#[test]
fn it_keeps_each_place_and_shows_solutions_only_at_the_end() {
    let solved = small().with_solution(&SOLUTION).with_title("<b>\u{1b}");
    let stuck = small().with_status(StatusWord::Timeout);
    let page = Booklet::default().html(&[Picture::unreadable(), solved, stuck]);
    let (puzzles, solutions) = page.split_once("<h2>Solutions</h2>").unwrap();
    for heading in ["1. (unreadable)", r"2. &lt;b&gt;\u{1b}", "3. (timeout)"] {
        assert!(puzzles.contains(heading), "{heading}");
    }
    assert_eq!((puzzles.matches("<text").count(), solutions.matches("<text").count()), (11, 16));
}

#[test]
fn a_page_holds_as_many_as_were_chosen_or_as_suit_its_puzzles() {
    let seven = vec![small().with_solution(&SOLUTION); 7];
    let with = |count: i64| Booklet { per_page: PerPage::try_from(count).ok(), title: None };
    assert_eq!(grids(&pages(&Booklet::default(), &seven)), [0, 6, 1, 7]);
    assert_eq!(grids(&pages(&with(3), &seven)), [0, 3, 3, 1, 7]);
    assert!(pages(&with(3), &seven)[0].contains("7 puzzles, with solutions from page 5"));
    assert_eq!(grids(&pages(&with(1), &seven[..1])), [1, 1]);
    assert_eq!(grids(&pages(&with(1), &[])), [0]);
    assert!(["0", "13", "-1", "two"].iter().all(|text| text.parse::<PerPage>().is_err()));

    let samurai = Puzzle::empty("samurai".parse::<Shape>().unwrap().builder().build().unwrap());
    let mixed = [small(), small(), Picture::new(samurai.view()), small()];
    assert_eq!(grids(&pages(&Booklet::default(), &mixed)), [0, 2, 1, 1]);
}

#[test]
fn a_long_caption_or_a_tall_grid_leaves_the_grid_large_and_within_its_page() {
    let grid_width = |picture: Picture, count: i64| -> f64 {
        let booklet = Booklet { per_page: PerPage::try_from(count).ok(), title: None };
        let html = booklet.html(&vec![picture; 13]);
        html.split("--grid:").nth(1).unwrap().split("mm").next().unwrap().parse().unwrap()
    };
    let mut wordy = small().with_title("Cloneways Game of Life").with_author("Gustaf Hafvenstein");
    wordy.set_level("diabolical");
    assert!(grid_width(wordy, 12) > 38.0);
    let tall = Puzzle::empty(Shape::new(60, 2).with_houses(false).builder().build().unwrap());
    // With its walls it is 23 times as tall as wide, and a page has room for 246 mm.
    assert!((8.0..10.4).contains(&grid_width(Picture::new(tall.view()), 1)));
}

#[test]
fn the_rules_come_first_and_users_text_stays_text() {
    let mut picture =
        Picture::new(with(vec![super::thermometer("r1c1 r1c2")]).view()).with_author("<i>");
    picture.set_level("<u>");
    let booklet = Booklet { title: Some("</title><script>".into()), per_page: None };
    let html = booklet.html(&[picture]);
    let (front, puzzle) = html.split_once("<figure").unwrap();
    assert!(
        front.contains("a digit from 1 to 4") && front.contains("Digits rise from the grey bulb.")
    );
    assert!(front.contains("<h1>&lt;/title&gt;&lt;script&gt;</h1>") && !html.contains("<script"));
    assert!(puzzle.contains(">by &lt;i&gt;<") && puzzle.contains(">&lt;u&gt;<"));
}

#[test]
fn words_that_do_not_fit_under_a_grid_follow_it_whole() {
    let option = |sum| vec![rules::Cage { cells: cells("r1c1 r1c2"), sum: Some(sum) }.into()];
    let choice = rules::Choice { options: (0..600).map(option).collect() };
    let pages = pages(&Booklet::default(), &[Picture::new(with(vec![choice.into()]).view())]);
    assert!(pages[1].contains("follow this page") && pages[2].contains("Clues of puzzle 1"));
    assert_eq!((pages.len(), pages.concat().matches("r1c2").count()), (5, 600));
}
