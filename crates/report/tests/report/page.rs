use crate::fake::{results, row, unsupported, with, with_puzzles};
use nonet_grid::{Layout, Puzzle, Random};
use nonet_report::records::{Results, StrategyInfo, SummaryRow};
use nonet_report::{Chart, Comparison, Report};
use quick_xml::events::Event;

fn run(rows: impl IntoIterator<Item = SummaryRow>) -> Results {
    with_puzzles(results(rows), &"1..4.4.....1.1..".parse().unwrap())
}

/// Enough for every chart.
fn full_run(dataset: &str, strategy: &str) -> Results {
    let two_threads = with(row(dataset, strategy, 600.0), |row| row.threads = 2);
    run([row(dataset, strategy, 1000.0), row(dataset, "dlx", 8000.0), two_threads])
}

/// The names of the elements, from a parser that rejects unbalanced tags.
fn elements(svg: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    let mut names = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                tag.attributes().for_each(|attribute| drop(attribute.unwrap()));
                names.push(tag.name().as_ref().to_owned());
            }
            Event::Eof => return names,
            _ => {}
        }
    }
}

fn section<'a>(html: &'a str, id: &str) -> &'a str {
    let (_, rest) = html.split_once(&format!("<section id=\"{id}\">")).unwrap();
    rest.split_once("</section>").unwrap().0
}

#[test]
fn the_page_has_every_chart_and_loads_nothing() {
    let html = Report::new(&full_run("easy", "simd")).html();
    for chart in Chart::ALL {
        let section = section(&html, chart.name());
        assert!(labels(section).iter().any(|label| label.starts_with("simd")), "{chart:?}");
    }
    assert!(section(&html, "slowest").contains("<title>1..4.4.....1.1..</title>"));
    assert!(html.contains("simd comes first on easy (uniqueness, 1 thread)"));
    assert!(html.contains("dlx, which takes 8.00× as long"));
    let html = html.replace("xmlns=\"http://www.w3.org/2000/svg\"", "");
    for outside in ["http", "src=", "url(", "@import", "<script"] {
        assert!(!html.contains(outside), "{outside}");
    }
}

#[test]
fn a_chart_without_its_data_says_what_it_needs() {
    // Some of its puzzles have a latency, but not all.
    let mut results = run([row("easy", "buffers", 1000.0)]);
    (results.puzzles[0].ns, results.summary[0].p50_ns) = (None, None);
    let report = Report::new(&results);
    let drawn: Vec<_> = Chart::ALL.iter().filter(|&&chart| report.svg(chart).is_ok()).collect();
    assert_eq!(drawn, [&Chart::Ranking, &Chart::Throughput]);
    assert!(section(&report.html(), "scaling").contains("--threads 1,2,4"));
}

#[test]
fn no_text_from_a_folder_becomes_markup() {
    let name = "\"'><b>&x;\x1b";
    let mut results = full_run(name, name);
    let run = &mut results.run;
    (run.machine.cpu, run.command) = (Some(name.into()), vec![name.into()]);
    (run.started, run.nonet_version, run.rustc_version) = (name.into(), name.into(), name.into());
    (run.datasets[0].sha256, run.datasets[0].unreadable) = (name.into(), 1);
    let mut outsider = StrategyInfo::default();
    (outsider.name, outsider.command) = (name.into(), Some(name.into()));
    run.strategies.push(outsider);

    let report = Report::new(&results);
    let charts: Vec<String> = Chart::ALL.iter().map(|&chart| report.svg(chart).unwrap()).collect();
    for text in charts.iter().chain([&report.html()]) {
        assert!(text.contains("&lt;b&gt;&amp;x;\\u{1b}"));
        assert!(!text.contains("<b>") && !text.contains("&x;") && !text.contains('\x1b'));
    }
    for svg in &charts {
        let known = ["svg", "title", "rect", "text", "g", "line", "polyline", "polygon"];
        assert!(elements(svg).iter().all(|name| known.contains(&name.as_str())));
    }
}

#[test]
fn charts_show_time_outs_samples_and_wrong_answers() {
    let results = run([
        row("easy", "whole", 1000.0),
        with(row("easy", "cut", 2000.0), |row| (row.solved, row.timeouts) = (90, 10)),
        with(row("easy", "slow", 3000.0), |row| (row.solved, row.attempted) = (30, 30)),
        with(row("easy", "cheat", 1.0), |row| (row.solved, row.wrong) = (99, 1)),
    ]);
    let report = Report::new(&results);
    for &chart in Chart::ALL.iter().filter(|&&chart| chart != Chart::Scaling) {
        let svg = report.svg(chart).unwrap();
        for caveat in ["time-outs", "sample of 30", "wrong answers"] {
            assert!(svg.contains(&format!(" ({caveat})\n")), "{caveat} in {chart:?}");
        }
    }
    assert!(report.svg(Chart::Ranking).unwrap().contains("≥2.00×"));
    assert!(report.svg(Chart::Throughput).unwrap().contains("≤500k"));
    assert!(report.html().contains("whole comes first"));
}

#[test]
fn the_page_stays_small_for_many_puzzles_or_datasets() {
    let size = |puzzles| {
        let sized = |row: &mut SummaryRow| {
            (row.puzzles, row.attempted, row.solved) = (puzzles, puzzles, puzzles);
        };
        Report::new(&run([with(row("easy", "dlx", 1e4), sized)])).html().len()
    };
    assert!(size(200_000) < size(200) * 3 / 2);

    let many = run((0..200).map(|number| row(&format!("file{number}"), "dlx", 1e4)));
    let html = Report::new(&many).html();
    assert!(html.len() < 1_000_000, "{}", html.len());
    assert!(html.contains("The first 24 of 200 datasets"));
    assert!(section(&html, "tables").contains("file199"));
}

#[test]
fn grids_of_any_size_and_layout_are_drawn() {
    let drawing = |puzzle: Puzzle| {
        let results = with_puzzles(results([row("one", "dlx", 1e4)]), &puzzle);
        section(&Report::new(&results).html(), "slowest").to_owned()
    };
    let stripes = Layout::builder(2).regions([0, 1, 0, 1]).build().unwrap();
    let wall_round_the_left_stripe = "M100 0L100 200L0 200L0 0z";
    assert!(drawing(Puzzle::empty(stripes)).contains(wall_round_the_left_stripe));
    let huge = Puzzle::new(Layout::with_side(144).unwrap(), vec![1; 144 * 144]).unwrap();
    assert!(drawing(huge).len() < 100_000);
}

#[test]
fn senseless_figures_cause_no_panic() {
    let figures = [None, Some(0.0), Some(-1.0), Some(f64::NAN), Some(f64::INFINITY), Some(1e-300)];
    let figures = [&figures[..], &[Some(1e300), Some(5.0), Some(5.0), Some(5.0)]].concat();
    let mut random = Random::new(7);
    let mut previous = results([unsupported("easy", "dlx")]);
    for _ in 0..150 {
        let mut results = full_run("easy", "simd");
        results.summary.push(results.summary[0].clone());
        for row in &mut results.summary {
            let mut figure = || figures[random.below(figures.len())];
            (row.ns_per_puzzle, row.ns_per_puzzle_mad) = (figure(), figure());
            (row.mean_ns, row.cpu_share, row.guesses_per_puzzle) = (figure(), figure(), figure());
            row.passes = [figure(), figure()].into_iter().flatten().collect();
            let mut count = || [0, 0, 1, 2, u64::MAX][random.below(5)];
            (row.threads, row.attempted, row.timeouts) = (count() as usize, count(), count());
            (row.p50_ns, row.gauge_ns) = (Some(count()), Some(count()));
        }
        results.summary.truncate(random.below(5));
        (results.puzzles[0].ns, results.puzzles[1].ns) = (Some(u64::MAX), Some(0));
        let report = Report::new(&results);
        let text =
            report.html() + &report.terminal() + &Comparison::new(&previous, &results).terminal();
        let text = text + &report.latex() + &report.csv();
        let solvers = Comparison::of_solvers(std::slice::from_ref(&results), "simd", "dlx");
        let text = text + &solvers.map(|solvers| solvers.terminal()).unwrap_or_default();
        assert!(text.contains("</html>"));
        previous = results;
    }
}

/// The words that an image shows.
fn labels(svg: &str) -> Vec<&str> {
    let texts = svg.split("</text>").filter_map(|before| before.rsplit_once('>'));
    texts.map(|(_, text)| text.trim()).filter(|text| !text.is_empty()).collect()
}

#[test]
fn three_puzzles_are_not_drawn_as_a_distribution_of_thousands() {
    let svg = |attempted| {
        let sized = |row: &mut SummaryRow| {
            (row.puzzles, row.attempted, row.solved) = (49_151, attempted, attempted);
        };
        Report::new(&run([with(row("big", "dlx", 1e6), sized)])).svg(Chart::Latency).unwrap()
    };
    let (few, many) = (svg(3), svg(300));
    assert!(labels(&few).contains(&"dlx (sample of 3)") && few.contains("samples from 49,151"));
    // A distribution is one smooth outline, which has far more corners than any marker.
    let has_outline = |svg: &str| {
        svg.split("<polygon")
            .skip(1)
            .any(|shape| shape.split_once('>').unwrap().0.matches(',').count() > 30)
    };
    assert!(!has_outline(&few) && has_outline(&many));
}

#[test]
fn a_chart_says_how_few_rows_it_had() {
    let mut results = run([row("easy", "dlx", 1e4)]);
    results.puzzles.truncate(40);
    let figures = Report::new(&results).figures(Chart::Solved).unwrap();
    assert!(labels(&figures[0].svg).contains(&"dlx (only 40 of 100 rows)"));
}

#[test]
fn a_ranking_names_its_datasets() {
    let names = ["seventeen-clues", "magictour-top1465", "forum-hardest", "kaggle"];
    let svg =
        Report::new(&run(names.map(|name| row(name, "dlx", 1e4)))).svg(Chart::Ranking).unwrap();
    let shown = labels(&svg).concat();
    assert!(names.iter().all(|name| shown.contains(name)), "{shown}");
}

#[test]
fn every_chart_has_a_bare_figure_of_a_columns_width() {
    let mut results = full_run("easy", "simd");
    results.run.debug_build = true;
    for &chart in Chart::ALL {
        let figure = Report::new(&results).figures(chart).unwrap().remove(0);
        assert!(figure.title.contains("easy") && figure.svg.contains("width=\"240pt\""));
        assert!(figure.svg.contains("simd") && !elements(&figure.svg).is_empty());
        assert!(!figure.svg.contains("easy") && !figure.svg.contains("debug"), "{chart:?}");
    }
}

/// 100 puzzles from the slowest to the fastest, with one carried column.
fn carrying(name: &str, text: fn(u64) -> String) -> Results {
    let mut results = run([row("easy", "dlx", 1e4)]);
    results.run.carried_columns = vec![name.to_owned()];
    results.puzzles.iter_mut().for_each(|row| row.carried = vec![text(row.index)]);
    results
}

#[test]
fn a_carried_column_is_drawn_as_numbers_or_as_categories() {
    let shown = |text| {
        let figures = Report::new(&carrying("rating", text)).figures(Chart::Column("rating"));
        figures.map(|figures| labels(&figures[0].svg).join("|")).map_err(|error| error.to_string())
    };
    let numbers = shown(|index| if index == 1 { "?".into() } else { format!("{index}e-1") });
    assert!(numbers.as_ref().unwrap().contains("|0|2|4|6|8|10|dlx"), "{numbers:?}");
    let skewed = shown(|index| (1_u64 << (index / 5)).to_string());
    assert!(skewed.unwrap().contains("rating (log scale)"));
    let words = shown(|index| ["fiendish", "<medium>", "easy"][index as usize / 34].into());
    assert!(words.as_ref().unwrap().contains("easy|&lt;medium&gt;|fiendish"), "{words:?}");
    let mixed = shown(|index| ["2", "10", "4.5+", "4.5"][index as usize % 4].into());
    assert!(mixed.as_ref().unwrap().contains("|2|4.5|4.5+|10|"), "{mixed:?}");
    for undrawable in [|index| format!("id{index}"), |_| String::new()] {
        assert!(shown(undrawable).unwrap_err().contains("at most 24 different words"));
    }
}

#[test]
fn the_page_has_a_chart_for_a_carried_column() {
    let results = carrying("<b>\x1b", |index| index.to_string());
    let report = Report::new(&results);
    assert!(section(&report.html(), "column-1").contains("<svg"));
    for text in [report.html(), report.svg(Chart::Column("<b>\x1b")).unwrap()] {
        assert!(text.contains("Time against &lt;b&gt;") && !text.contains(['\x1b']));
    }
}

#[test]
fn a_slowest_puzzle_from_a_folder_is_named_by_its_file() {
    let card = |file: &str| {
        let mut results = full_run("easy", "simd");
        results.run.carried_columns = vec!["rating".to_owned(), "input_file".to_owned()];
        for row in &mut results.puzzles {
            (row.line, row.carried) = (Some(7), vec!["9".to_owned(), file.to_owned()]);
        }
        section(&Report::new(&results).html(), "slowest").to_owned()
    };
    assert!(card("more/<b>.txt").contains(">more/&lt;b&gt;.txt, line 7, "));
    // Another dataset of the run is the folder.
    assert!(card("").contains(">line 7, "));
}

#[test]
fn a_chart_of_latencies_names_a_solver_that_has_none() {
    let mut results = run([row("easy", "simd", 1000.0), row("easy", "dlx", 8000.0)]);
    results.summary.push(row("easy", "bulk", 3000.0));
    for chart in [Chart::Solved, Chart::Profile, Chart::Side] {
        let svg = Report::new(&results).svg(chart).unwrap();
        assert!(svg.contains("bulk (not shown: no latencies)"), "{chart:?}");
    }
}
