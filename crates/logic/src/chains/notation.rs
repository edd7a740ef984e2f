//! A proof as the Sudoku forums write it.
//!
//! Paths of links are in Eureka notation, where `=` joins two candidates that cannot both be false
//! and `-` two that cannot both be true. A dynamic chain branches and joins, which Eureka cannot
//! show, so it is written as implications: `r1c1=5 -> r1c7<>5`.

use super::graph::{Graph, GroupId, Id, Literal};
use super::patterns::Kind;
use super::proof::{Argument, Inference, Proof, Reason};
use crate::Candidate;
use crate::words::Words;

pub(super) fn write(proof: &Proof, graph: &Graph, words: &Words) -> String {
    Writer { graph, words }.proof(proof)
}

struct Writer<'a> {
    graph: &'a Graph,
    words: &'a Words,
}

impl Writer<'_> {
    fn proof(&self, proof: &Proof) -> String {
        let line = &proof.lines[0];
        let body = match proof.argument {
            // The loop is written from a false node, so that it starts with a strong link.
            Argument::Cycle(_) => self.eureka(&line[1..]) + " - loop",
            // What a chain removes sees both its ends, and is not written as part of it.
            Argument::Opposite if line[0].literal.is_true() => {
                self.eureka(&line[1..line.len() - 1])
            }
            Argument::Opposite => self.eureka(line),
            Argument::Contradiction(id) => {
                let [is, is_not] = [true, false].map(|one| self.literal(Literal::new(id, one)));
                format!("{}; {is} & {is_not} -> contradiction", self.implications(line))
            }
            Argument::EitherWay | Argument::Cases(_) => {
                let are_paths = proof.lines.iter().all(|line| self.is_path(line));
                let write = |line: &Vec<Inference>| {
                    if are_paths { self.eureka(line) } else { self.implications(line) }
                };
                proof.lines.iter().map(write).collect::<Vec<_>>().join(" || ")
            }
        };
        let results: Vec<String> =
            proof.conclusions().into_iter().map(|one| self.literal(one)).collect();
        format!("{body} => {}", results.join(", "))
    }

    /// Whether each inference rests on the one before it alone.
    fn is_path(&self, line: &[Inference]) -> bool {
        (1..line.len()).all(|place| {
            matches!(line[place].reason, Reason::Rival(_) | Reason::Last(_))
                && self.premises(line, place) == [line[place - 1].literal]
        })
    }

    /// `(5)r1c1 = (5-3)r1c7 = (3)r4c7`. Neighbours in one cell share their brackets.
    fn eureka(&self, path: &[Inference]) -> String {
        let cell_of = |one: &Inference| self.graph.candidate(one.literal.id()).cell;
        let link_to = |one: &Inference| if one.literal.is_true() { '=' } else { '-' };
        let digit_of =
            |one: &Inference| self.words.digit(self.graph.candidate(one.literal.id()).digit);
        let mut text = String::new();
        for run in path.chunk_by(|a, b| cell_of(a) == cell_of(b)) {
            if !text.is_empty() {
                text += &format!(" {} ", link_to(&run[0]));
            }
            let rest: String =
                run[1..].iter().map(|one| format!("{}{}", link_to(one), digit_of(one))).collect();
            text += &format!("({}{rest}){}", digit_of(&run[0]), self.words.cell(cell_of(&run[0])));
        }
        text
    }

    /// Runs of implications. Each starts from literals that an earlier run has reached.
    fn implications(&self, line: &[Inference]) -> String {
        let mut runs: Vec<(String, Literal)> =
            vec![(self.literal(line[0].literal), line[0].literal)];
        for (place, inference) in line.iter().enumerate().skip(1) {
            let premises = self.premises(line, place);
            let means = match &inference.reason {
                Reason::Pattern(pattern) => match pattern.kind {
                    Kind::Locked => "[locked candidates] ".to_owned(),
                    Kind::HiddenPair => "[hidden pair] ".to_owned(),
                    Kind::NakedPair => "[naked pair] ".to_owned(),
                    Kind::XWing => "[X-wing] ".to_owned(),
                },
                Reason::Clue(..) => "[clue] ".to_owned(),
                Reason::Chain(inner) => format!("[{}] ", self.proof(inner)),
                _ => String::new(),
            };
            let link = format!(" -> {means}{}", self.literal(inference.literal));
            match runs.iter_mut().find(|(_, end)| premises == [*end]) {
                Some(run) => *run = (std::mem::take(&mut run.0) + &link, inference.literal),
                None => {
                    let mut names: Vec<String> =
                        premises.iter().map(|&one| self.literal(one)).collect();
                    if names.is_empty() {
                        names.push(self.literal(line[0].literal));
                    }
                    runs.push((names.join(" & ") + &link, inference.literal));
                }
            }
        }
        runs.into_iter().map(|(text, _)| text).collect::<Vec<_>>().join("; ")
    }

    /// The earlier literals of the line that the inference at `place` rests on.
    fn premises(&self, line: &[Inference], place: usize) -> Vec<Literal> {
        let mut members: Vec<Id> = Vec::new();
        let mut add = |group: GroupId| members.extend(self.graph.members(group));
        match &line[place].reason {
            Reason::Assumed => {}
            Reason::Rival(rival) => return vec![Literal::new(*rival, true)],
            Reason::Last(group) => add(*group),
            Reason::Pattern(pattern) => pattern.groups().iter().copied().for_each(add),
            Reason::Clue(_, blanks) => {
                let own = self.graph.groups_of(line[place].literal.id())[0];
                blanks.iter().copied().filter(|&cell| cell != own).for_each(add);
            }
            Reason::Chain(inner) => inner.for_each_group(&mut add),
        }
        members.retain(|&id| id != line[place].literal.id());
        let earlier = line[..place].iter().map(|inference| inference.literal);
        let is_clue = matches!(line[place].reason, Reason::Clue(..));
        earlier.filter(|one| (is_clue || !one.is_true()) && members.contains(&one.id())).collect()
    }

    fn literal(&self, literal: Literal) -> String {
        let Candidate { cell, digit } = self.graph.candidate(literal.id());
        let sign = if literal.is_true() { "=" } else { "<>" };
        format!("{}{sign}{}", self.words.cell(cell), self.words.digit(digit))
    }
}
