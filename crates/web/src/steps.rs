//! Hints and explanations, with each step marked on the grid.

use crate::document::{Document, Open};
use crate::play::Play;
use crate::run::{self, driver};
use anyhow::{Error, Result, ensure};
use nonet::draw::{CellNotes, Role};
use nonet::logic::{self, Step, Technique};
use nonet_jobs::explain::{Explain, Part};
use serde_json::{Value, json};

/// A puzzle's steps, and how they end.
#[derive(Debug)]
pub(crate) struct Explained {
    open: Open,
    peers: Vec<Vec<usize>>,
    steps: Vec<Step>,
    ending: String,
}

impl Explained {
    fn new(open: Open) -> Result<Self> {
        ensure!(!open.is_too_large_to_show(), "this grid is too large to explain here");
        let (mut steps, mut ending) = (Vec::new(), String::new());
        let job = Explain { full: true, ..Explain::default() };
        run::each(&driver(), &job, &open, |_, part| match part {
            Ok(Part::Step(_, step, _)) => steps.push(step.clone()),
            Ok(Part::Whole(_, Some("solved"))) => ending = "the grid is full".to_owned(),
            Ok(_) => ending = "no technique applies from here".to_owned(),
            Err(failure) => ending = failure.cause,
        })?;
        Ok(Self { peers: logic::peers(open.layout()), open, steps, ending })
    }
}

/// The grid before the step with this number, from 0, and a list of all the steps. Past the last
/// step, it is the grid after that.
pub(crate) fn explain(
    document: Document,
    number: usize,
    cache: &mut Option<Explained>,
) -> Result<Value> {
    let document = Document { play: String::new(), ..document };
    let Explained { open, peers, steps, ending } = match cache {
        Some(known) if known.open.document == document => known,
        _ => cache.insert(Explained::new(document.open()?)?),
    };
    let mut grid = Play::of(open);
    grid.marks = grid.open_candidates(open, peers);
    steps.iter().take(number).for_each(|step| grid.take(step, peers));
    let mut notes = grid.notes(open);
    steps.get(number).iter().for_each(|step| mark(step, &mut notes));
    let list =
        steps.iter().map(|step| json!([step.technique().title(), step.rating().to_string()]));
    Ok(json!({
        "board": open.draw(&notes),
        "step": steps.get(number).map(describe),
        "steps": Vec::from_iter(list),
        "ending": ending,
    }))
}

fn describe(step: &Step) -> Value {
    json!({
        "technique": step.technique().title(),
        "rating": step.rating().to_string(),
        "action": step.action(),
        "reason": step.reason(),
        "notation": step.notation(),
    })
}

fn mark(step: &Step, notes: &mut [CellNotes]) {
    step.cells().iter().for_each(|&cell| notes[cell].tint = Some(Role::Marked));
    let removed = step.removals().iter().map(|&one| (one, Role::Removed));
    for (candidate, role) in removed.chain(step.placement().map(|one| (one, Role::Placed))) {
        let notes = &mut notes[candidate.cell()];
        notes.marks.insert(candidate.digit());
        notes.roles.push((candidate.digit(), role));
        notes.tint = if role == Role::Placed { Some(role) } else { notes.tint };
    }
}

/// The steps to the next thing that the player can write down, or else their mistakes.
pub(crate) fn hint(open: &Open) -> Result<Value> {
    ensure!(!open.is_too_large_to_show(), "this grid is too large to play here");
    let (mut play, peers) = (Play::of(open), logic::peers(open.layout()));
    let job = Explain { next: true, notes: vec![play.written()], ..Explain::default() };
    let (mut steps, mut mistakes, mut ending) = (Vec::new(), Vec::new(), Ok(""));
    run::each(&driver(), &job, open, |_, part| match part {
        Ok(Part::Hint(_, step, _)) => steps.push(step.clone()),
        Ok(Part::Mistake(mistake, _)) => mistakes.push(mistake.clone()),
        Ok(Part::Solved) => ending = Ok("the grid is full, and right"),
        Ok(_) => ending = Ok("no technique applies from here"),
        Err(failure) => ending = Err(failure.cause),
    })?;
    let ending = ending.map_err(Error::msg)?;
    let mut notes = play.notes(open);
    for &position in mistakes.iter().flat_map(|mistake| mistake.positions()) {
        notes[open.layout().cell_at(position)].tint = Some(Role::Wrong);
    }
    let board = open.draw(&notes);

    // A step's reason speaks of candidates that the player may not have pencilled in.
    let mut known = Play { marks: play.open_candidates(open, &peers), ..play.clone() };
    play.written()
        .into_iter()
        .for_each(|(cell, digits)| known.marks[cell] = known.marks[cell] & digits);
    let mut shown = Vec::new();
    // The tutor takes a cell's last mark for an entry, but the player has yet to write it in.
    let last_mark =
        |cell: usize| Some((cell, play.marks[cell].only().filter(|_| play.entries[cell] == 0)?));
    if let Some((cell, digit)) =
        (0..play.marks.len()).find_map(last_mark).filter(|_| mistakes.is_empty())
    {
        let (name, text) = (open.layout().position(cell), open.digit_text(digit));
        let step = json!({
            "technique": Technique::NakedSingle.title(),
            "action": format!("place {text} in {name}"),
            "reason": format!("{text} is the only pencil mark left in {name}."),
        });
        (notes[cell].tint, notes[cell].roles) = (Some(Role::Placed), vec![(digit, Role::Placed)]);
        shown.push(json!({ "step": step, "board": open.draw(&notes) }));
        play.enter(cell, digit, &peers);
        steps.clear();
    }
    for step in &steps {
        let mut notes = play.notes(open);
        let cells =
            step.cells().iter().copied().chain(step.removals().iter().map(|one| one.cell()));
        cells
            .filter(|_| step.placement().is_none())
            .for_each(|cell| notes[cell].marks = known.marks[cell]);
        mark(step, &mut notes);
        shown.push(json!({ "step": describe(step), "board": open.draw(&notes) }));
        known.take(step, &peers);
        play.take(step, &peers);
    }
    let mistakes = mistakes.iter().map(|mistake| mistake.describe(open.alphabet.as_ref()));
    Ok(json!({
        "steps": shown,
        "after": play.document(open),
        "mistakes": Vec::from_iter(mistakes),
        "ending": ending,
        "board": board,
    }))
}
