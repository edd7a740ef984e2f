//! Takes a run of attempts through each stage together, so that the solver gets large batches.

use super::attempt::Attempt;
use super::rating::RatingFilter;
use super::{GenerateError, Generated, Generator, Minimality, harden, spoil};
use crate::Pattern;
use crate::board::Board;
use crate::dig::{Dig, Dug, Proof};
use crate::fill::{constrained, full_grid};
use crate::jigsaw::random_regions;
use crate::judge::Judge;
use crate::killer::killer;
use crate::pattern::Orbit;
use nonet_grid::{Puzzle, PuzzleView, Random};
use nonet_logic::{Rater, Rating};
use nonet_strategy::{Solutions, SolveError, Solver};
use std::ops::Range;

/// What an attempt came to, with its number.
pub(super) type Numbered = (u64, Result<Generated, GenerateError>);

/// The puzzles of those attempts among `numbers` that meet the request, up to any error.
pub(super) fn run(
    request: &Generator,
    orbits: &[Orbit],
    solver: &mut dyn Solver,
    numbers: Range<u64>,
    adds_givens: bool,
) -> Vec<Numbered> {
    let (layout, rater) = (&request.layout, &mut Rater::new());
    if request.attempts_alone() || request.shares.is_some() {
        let attempt = |number| {
            Some((
                number,
                run_alone(request, orbits, solver, rater, number, adds_givens).transpose()?,
            ))
        };
        return numbers.filter_map(attempt).collect();
    }
    let fill = |number: u64| {
        let mut random = Random::for_item(request.seed, number);
        let board = Board::new(layout, full_grid(layout, &mut random)?);
        Some(Attempt { number, random, dug: Dug { board, has_spare: false } })
    };
    let attempts: Vec<Attempt<'_>> = numbers.clone().map_while(fill).collect();
    let unfilled = numbers.clone().nth(attempts.len());

    let judge = &mut Judge::new(solver, layout, &request.limits);
    let mut made: Vec<Numbered> = match shape(request, orbits, judge, attempts, adds_givens) {
        Ok(attempts) => (attempts.into_iter())
            .map(|one| (one.number, finish_dug(request, one.dug, judge, rater)))
            .collect(),
        Err(error) => vec![(numbers.start, Err(error))],
    };
    made.extend(unfilled.map(|number| (number, Err(GenerateError::NoFullGrid(layout.clone())))));
    made
}

/// One attempt that [shares no batch](Generator::attempts_alone).
fn run_alone(
    request: &Generator,
    orbits: &[Orbit],
    solver: &mut dyn Solver,
    rater: &mut Rater,
    number: u64,
    adds_givens: bool,
) -> Result<Option<Generated>, GenerateError> {
    let (mut layout, mut random) = (request.layout.clone(), Random::for_item(request.seed, number));
    let grid = match layout.has_constraints() {
        true => constrained::full_grid(
            &layout,
            &mut Judge::new(solver, &layout, &request.limits),
            &mut random,
        )?,
        false => full_grid(&layout, &mut random),
    };
    let mut grid = grid.ok_or_else(|| GenerateError::NoFullGrid(layout.clone()))?;
    if request.has_random_regions {
        layout = random_regions(&layout, &mut grid, &mut random);
    }
    let judge = &mut Judge::new(solver, &layout, &request.limits);
    if request.makes_killers {
        let mut filter = RatingFilter::new(request);
        let mut accepts = |puzzle: PuzzleView<'_>| {
            Ok(judge.verdict(puzzle)? == Solutions::Unique
                && !filter.as_mut().is_some_and(|filter| filter.is_too_hard(puzzle)))
        };
        let made = killer(&layout, &grid, &mut accepts, adds_givens, &mut random)?;
        let wanted = made.filter(|(puzzle, _)| {
            filter.as_mut().is_none_or(|filter| filter.compare(puzzle.view()).is_eq())
        });
        let finish = |(puzzle, minimality)| finish(request, puzzle, minimality, judge, rater);
        return wanted.map(finish).transpose();
    }
    if let Some(shares) = request.shares {
        let solution = request.keeps_solutions.then(|| grid.clone());
        let mut board = Board::new(&layout, grid);
        shares.thin(&mut board, orbits, number, &mut random);
        let (puzzle, minimality) = (board.into_puzzle(), Minimality::RandomShare);
        return Ok(Some(Generated { puzzle, minimality, solution, ratings: None }));
    }
    let request = &Generator { layout: layout.clone(), ..request.clone() };
    let attempt =
        Attempt { number, random, dug: Dug { board: Board::new(&layout, grid), has_spare: false } };
    let attempt = shape(request, orbits, judge, vec![attempt], adds_givens)?.pop();
    attempt.map(|attempt| finish_dug(request, attempt.dug, judge, rater)).transpose()
}

/// Turns full grids into puzzles, and drops those that miss the request.
fn shape<'a>(
    request: &Generator,
    orbits: &'a [Orbit],
    judge: &mut Judge<'_>,
    attempts: Vec<Attempt<'a>>,
    adds_givens: bool,
) -> Result<Vec<Attempt<'a>>, GenerateError> {
    let mut attempts = dig(request, orbits, judge, attempts)?;
    if request.solutions != Solutions::Unique {
        spoil::spoil(&mut attempts, request.solutions, orbits, judge)?;
    }
    attempts.retain(|attempt| request.givens.contains(&attempt.dug.board.given_count()));
    harden::climb(request, orbits, judge, &mut attempts)?;
    if request.minimal_only {
        keep_minimal(request, judge, &mut attempts)?;
    }
    let Some(mut filter) = RatingFilter::new(request) else { return Ok(attempts) };
    let mut kept = Vec::new();
    for mut attempt in attempts {
        let mut verdict = filter.compare(attempt.dug.board.view());
        if verdict.is_gt() && adds_givens {
            verdict = filter.add_givens(&mut attempt, orbits, judge)?;
        }
        if verdict.is_eq() && request.givens.contains(&attempt.dug.board.given_count()) {
            kept.push(attempt);
        }
    }
    Ok(kept)
}

fn finish_dug(
    request: &Generator,
    dug: Dug<'_>,
    judge: &mut Judge<'_>,
    rater: &mut Rater,
) -> Result<Generated, GenerateError> {
    let minimality = minimality(request, &dug);
    finish(request, dug.board.into_puzzle(), minimality, judge, rater)
}

/// Adds what was asked for beside the puzzle.
fn finish(
    request: &Generator,
    puzzle: Puzzle,
    minimality: Minimality,
    judge: &mut Judge<'_>,
    rater: &mut Rater,
) -> Result<Generated, GenerateError> {
    let (is_unique, limits) = (request.solutions == Solutions::Unique, &request.limits);
    let solution = (is_unique && request.keeps_solutions).then(|| judge.solution(puzzle.view()));
    let ratings = (is_unique && request.keeps_ratings)
        .then(|| rater.rate_unique(puzzle.view(), Rating::MAX, &|| limits.is_cancelled()));
    Ok(Generated {
        solution: solution.transpose()?,
        ratings: ratings.transpose().map_err(|_| SolveError::Unsolvable)?,
        puzzle,
        minimality,
    })
}

fn dig<'a>(
    request: &Generator,
    orbits: &'a [Orbit],
    judge: &mut Judge<'_>,
    attempts: Vec<Attempt<'a>>,
) -> Result<Vec<Attempt<'a>>, SolveError> {
    let least = *request.givens.start();
    let most = request.layout.cell_count().min(*request.givens.end());
    let start = |Attempt { number, mut random, dug }: Attempt<'a>| {
        let dig = Dig::new(dug.board, orbits, &mut random);
        (number, random, dig.with_proof(request.proof(), &request.limits).with_floor(least))
    };
    let mut digs: Vec<_> = attempts.into_iter().map(start).collect();
    judge.settle(digs.iter_mut().map(|(_, _, dig)| dig));
    let finish = |(number, mut random, mut dig): (u64, Random, Dig<'a>)| {
        dig.refill(least + random.below(most - least + 1));
        Ok(Attempt { number, random, dug: dig.finish()? })
    };
    digs.into_iter().map(finish).collect()
}

/// Drops the attempts that have a given to spare.
fn keep_minimal(
    request: &Generator,
    judge: &mut Judge<'_>,
    attempts: &mut Vec<Attempt<'_>>,
) -> Result<(), SolveError> {
    attempts.retain(|attempt| !attempt.dug.has_spare);
    if request.pattern == Pattern::None {
        return Ok(());
    }
    // A dig whose floor is the present number of givens removes none, and only reports whether one
    // could go.
    let cells = Pattern::None.orbits(&request.layout);
    let mut digs: Vec<Dig<'_>> = Vec::new();
    for Attempt { dug: Dug { board, .. }, random, .. } in attempts.iter_mut() {
        digs.push(Dig::new(board.clone(), &cells, random).with_floor(board.given_count()));
    }
    judge.settle(digs.iter_mut());
    for (attempt, dig) in attempts.iter_mut().zip(digs) {
        attempt.dug.has_spare = dig.finish()?.has_spare;
    }
    attempts.retain(|attempt| !attempt.dug.has_spare);
    Ok(())
}

fn minimality(request: &Generator, dug: &Dug<'_>) -> Minimality {
    if request.solutions != Solutions::Unique {
        Minimality::NotUnique
    } else if dug.has_spare {
        Minimality::Redundant
    } else if request.proof() != Proof::Search {
        Minimality::Unproved
    } else if request.pattern == Pattern::None || request.minimal_only {
        Minimality::Minimal
    } else {
        Minimality::WithinPattern
    }
}
