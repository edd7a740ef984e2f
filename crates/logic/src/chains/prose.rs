//! A proof in numbered sentences, or in outline.
//!
//! A candidate that is false only because a rival is true gets no sentence. The sentence that
//! needs it says which number rules it out.

use super::clue_links::ClueId;
use super::graph::{Graph, Group, GroupId, Id, Literal};
use super::patterns::{Kind, Pattern};
use super::proof::{Argument, Inference, Proof, Reason};
use crate::Candidate;
use crate::step::Effect;
use crate::words::{self, Words, capitalised};
use nonet_grid::DigitSet;
use std::collections::BTreeMap;

pub(super) fn write(proof: &Proof, graph: &Graph, words: &Words) -> String {
    let mut writer = Writer { graph, words, lines: Vec::new(), count: 0, indent: 0 };
    let conclusion = writer.proof(proof, &Known::new());
    writer.lines.push(conclusion);
    writer.lines.join("\n")
}

/// What the proof supposes and where that leads, without the inferences between.
pub(super) fn outline(proof: &Proof, graph: &Graph, words: &Words) -> String {
    let writer = Writer { graph, words, lines: Vec::new(), count: 0, indent: 0 };
    let line = &proof.lines[0];
    let (start, result) = (line[0].literal, writer.fact(proof.conclusions()[0]));
    let refutation = |outcome: String| {
        format!("If {}, a chain shows that {outcome}.\nSo {result}.", writer.fact(start))
    };
    match &proof.argument {
        Argument::Cycle(losers) => {
            format!("A chain forms a loop.\n{}", writer.either_side(line, losers))
        }
        Argument::Opposite => {
            let [before, last] = [&line[line.len() - 2], &line[line.len() - 1]];
            let clash = match last.reason {
                Reason::Last(group) => {
                    let pair = [start.id(), before.literal.id()];
                    format!("yet {}", writer.confined(group, &pair))
                }
                _ => {
                    let by = writer.by_clue(before.literal.id(), last.literal.id());
                    format!("and those cannot both hold{}", with_comma(&by))
                }
            };
            refutation(format!("{}, {clash}", writer.fact(before.literal)))
        }
        Argument::Contradiction(id) => {
            refutation(format!("{}, and also that it is not", writer.fact(Literal::new(*id, true))))
        }
        Argument::EitherWay => {
            let case = writer.fact(Literal::new(start.id(), true));
            format!("Whether or not {case}, a chain shows that {result}.")
        }
        Argument::Cases(group) => {
            let cases = capitalised(&writer.confined(*group, &cases_of(proof)));
            format!("{cases}.\nIn every case a chain shows that {result}.")
        }
    }
}

fn cases_of(proof: &Proof) -> Vec<Id> {
    proof.lines.iter().map(|line| line[0].literal.id()).collect()
}

/// For each literal that holds so far, by its index, the number of the sentence that shows it. If that
/// takes a clue which the sentence does not name, then also ` by the 4 cage at r1c1 and r1c2`.
type Known = BTreeMap<usize, (usize, String)>;

struct Writer<'a> {
    graph: &'a Graph,
    words: &'a Words,
    lines: Vec<String>,
    /// The number of the last sentence.
    count: usize,
    indent: usize,
}

impl Writer<'_> {
    /// Writes the proof's sentences, and returns its conclusion.
    fn proof(&mut self, proof: &Proof, outer: &Known) -> String {
        if let Argument::Cases(group) = proof.argument {
            let cases = cases_of(proof);
            let (cases, others) =
                (self.confined(group, &cases), self.ruled_out(group, &cases, outer));
            self.push(capitalised(&format!("{cases}{}.", after_colon(&others))));
        }
        let mut ends = Vec::new();
        let mut known = Known::new();
        for line in &proof.lines {
            known.clone_from(outer);
            self.line(line, &proof.argument, &mut known);
            ends.push(format!("({})", self.count));
        }
        let result = self.fact(proof.conclusions()[0]);
        match &proof.argument {
            Argument::Cycle(losers) => format!(
                "The chain is a loop, so if {} it runs backwards.\n{}",
                self.fact(proof.lines[0][0].literal.opposite()),
                self.either_side(&proof.lines[0], losers)
            ),
            Argument::Opposite => format!("That contradicts the supposition, so {result}."),
            Argument::Contradiction(id) => {
                let mut numbers = [true, false].map(|one| known[&Literal::new(*id, one).index()].0);
                numbers.sort_unstable();
                format!("({}) and ({}) cannot both hold, so {result}.", numbers[0], numbers[1])
            }
            Argument::EitherWay => format!("Either way {result}, by {}.", words::list(ends)),
            Argument::Cases(_) => format!("In every case {result}, by {}.", words::list(ends)),
        }
    }

    fn line(&mut self, line: &[Inference], argument: &Argument, known: &mut Known) {
        for (place, Inference { literal, reason }) in line.iter().enumerate() {
            let (id, fact) = (literal.id(), self.fact(*literal));
            let sentence = match reason {
                Reason::Assumed => format!("Suppose {fact}."),
                Reason::Rival(rival) => {
                    let number = known[&Literal::new(*rival, true).index()].0;
                    let by = self.by_clue(id, *rival);
                    if place + 1 < line.len() && *argument != Argument::Contradiction(id) {
                        known.insert(literal.index(), (number, by));
                        continue;
                    }
                    let (own, rival) = (self.graph.candidate(id), self.graph.candidate(*rival));
                    let (cell, digit) =
                        (self.words.cell(rival.cell), self.words.digit(rival.digit));
                    if own.cell == rival.cell {
                        format!("{fact}: it is {digit}, by ({number}).")
                    } else if !by.is_empty() {
                        format!("{fact}: the {digit} in {cell} of ({number}) rules it out{by}.")
                    } else {
                        format!("{fact}: it sees the {digit} in {cell}, by ({number}).")
                    }
                }
                Reason::Last(group) => {
                    let others = after_colon(&self.ruled_out(*group, &[id], known));
                    match self.graph.group(*group) {
                        Group::Cell(_) => format!("{fact}, its last candidate{others}."),
                        Group::Places { house, .. } => {
                            let house = self.words.house(house);
                            format!("{fact}, the digit's last place in {house}{others}.")
                        }
                    }
                }
                Reason::Pattern(pattern) => {
                    format!("{fact}, {}.", self.pattern(pattern, id, known))
                }
                Reason::Clue(clue, blanks) => {
                    // All that one clue takes from one cell at once makes one sentence.
                    let cell_of = |one: &Inference| self.graph.candidate(one.literal.id()).cell;
                    let is_alike = |one: &&Inference| {
                        one.reason == *reason && cell_of(one) == cell_of(&line[place])
                    };
                    if line[..place].last().is_some_and(|before| is_alike(&before)) {
                        known.insert(literal.index(), (self.count, String::new()));
                        continue;
                    }
                    let lost =
                        line[place..].iter().take_while(is_alike).map(|one| one.literal.id());
                    self.clue(*clue, blanks, &Vec::from_iter(lost), known)
                }
                Reason::Chain(inner) => {
                    self.push(format!("A chain within this one tests {}:", self.name(id)));
                    self.indent += 4;
                    let conclusion = self.proof(inner, known);
                    self.indent -= 4;
                    conclusion
                }
            };
            self.count += 1;
            self.push(format!("({}) {sentence}", self.count));
            known.insert(literal.index(), (self.count, String::new()));
        }
    }

    /// `r1c1 is not 2 or 3, by the 9 cage at r1c1 and r1c2: (1) rules out 6 and 7 from r1c2.`
    fn clue(&self, clue: ClueId, blanks: &[GroupId], lost: &[Id], known: &Known) -> String {
        let Self { graph, words, .. } = self;
        let state = |&group: &GroupId| {
            let shown = |id: Id, is_true| known.get(&Literal::new(id, is_true).index());
            let members = graph.members(group);
            if let Some((id, (number, _))) =
                members.iter().find_map(|&id| Some((id, shown(id, true)?)))
            {
                return Some(format!("{}, by ({number})", self.fact(Literal::new(id, true))));
            }
            let left =
                Vec::from_iter(members.iter().copied().filter(|&id| shown(id, false).is_none()));
            let others = self.ruled_out(group, &left, known);
            let cell = words.cell(graph.candidate(members[0]).cell);
            (!others.is_empty()).then(|| format!("in {cell}, {others}"))
        };
        let others = blanks.iter().filter(|&&group| group != graph.groups_of(lost[0])[0]);
        format!(
            "{} is not {}, by {}{}.",
            words.cell(graph.candidate(lost[0]).cell),
            words.options(DigitSet::from_iter(lost.iter().map(|&id| graph.candidate(id).digit))),
            String::from_iter(graph.clues.iter().map(|clues| clues.get(clue).0.source.name(words))),
            after_colon(&Vec::from_iter(others.filter_map(state)).join("; "))
        )
    }

    /// ` by the 4 cage at r1c1 and r1c2`, if it takes a clue to make two candidates rivals.
    fn by_clue(&self, a: Id, b: Id) -> String {
        let is_seen = self.graph.rivals_in_sight(a).contains(&b);
        let [a, b] = [a, b].map(|id| self.graph.candidate(id));
        let clues = self.graph.clues.as_ref();
        let source = clues
            .and_then(|all| if is_seen { all.cause_of_sight(a, b) } else { all.linking(a, b) });
        source.map_or(String::new(), |source| format!(" by {}", source.name(self.words)))
    }

    /// What follows from a loop.
    fn either_side(&self, line: &[Inference], losers: &[Id]) -> String {
        let side = |is_true: bool| {
            let nodes =
                line[..line.len() - 1].iter().filter(|one| one.literal.is_true() == is_true);
            words::list(nodes.map(|one| self.name(one.literal.id())))
        };
        let losers = Effect::Remove(losers.iter().map(|&id| self.graph.candidate(id)).collect());
        format!(
            "Either {} all hold, or {} do.\n\
             A cell that sees a digit in both lists cannot have it: {}.",
            side(true),
            side(false),
            losers.describe(self.words)
        )
    }

    fn pattern(&self, pattern: &Pattern, loser: Id, known: &Known) -> String {
        let describe = |&group: &GroupId| {
            let is_left = |&id: &Id| {
                !known.contains_key(&Literal::new(id, false).index())
                    || (pattern.kind == Kind::Locked
                        && self.graph.rivals_in_sight(loser).contains(&id))
            };
            let left: Vec<Id> = self.graph.members(group).iter().copied().filter(is_left).collect();
            let others = self.ruled_out(group, &left, known);
            let cause = if others.is_empty() { others } else { format!(", as {others}") };
            self.confined(group, &left) + &cause
        };
        let name = match pattern.kind {
            Kind::Locked => "locked candidates",
            Kind::HiddenPair => "a hidden pair",
            Kind::NakedPair => "a naked pair",
            Kind::XWing => "an X-wing",
        };
        format!(
            "by {name}: {}",
            pattern.groups().iter().map(describe).collect::<Vec<_>>().join("; ")
        )
    }

    /// `r1c1 is 2 or 5`, or `the 5 of row 1 is in r1c1 or r1c2`.
    fn confined(&self, group: GroupId, left: &[Id]) -> String {
        let options = words::either(left.iter().map(|&id| self.within(group, id)));
        match self.graph.group(group) {
            Group::Cell(cell) => format!("{} is {options}", self.words.cell(cell)),
            Group::Places { house, digit, .. } => {
                let (digit, house) = (self.words.digit(digit), self.words.house(house));
                format!("the {digit} of {house} is in {options}")
            }
        }
    }

    /// `(1) rules out 2 and 5, and (3) rules out 7`: why the rest of a group is false.
    fn ruled_out(&self, group: GroupId, left: &[Id], known: &Known) -> String {
        let mut by_number: BTreeMap<&(usize, String), Vec<String>> = BTreeMap::new();
        for &id in self.graph.members(group).iter().filter(|id| !left.contains(id)) {
            let number = &known[&Literal::new(id, false).index()];
            by_number.entry(number).or_default().push(self.within(group, id));
        }
        let clause = |((number, by), members): (&(usize, String), Vec<String>)| {
            format!("({number}) rules out {}{by}", words::list(members))
        };
        by_number.into_iter().map(clause).collect::<Vec<_>>().join(", ")
    }

    /// What tells a member from the rest of its group.
    fn within(&self, group: GroupId, id: Id) -> String {
        let Candidate { cell, digit } = self.graph.candidate(id);
        match self.graph.group(group) {
            Group::Cell(_) => self.words.digit(digit),
            Group::Places { .. } => self.words.cell(cell),
        }
    }

    /// `r1c1=5`.
    fn name(&self, id: Id) -> String {
        self.words.candidate(self.graph.candidate(id))
    }

    /// `r1c1 is 5`, or `r1c1 is not 5`.
    fn fact(&self, literal: Literal) -> String {
        let Candidate { cell, digit } = self.graph.candidate(literal.id());
        let verb = if literal.is_true() { "is" } else { "is not" };
        format!("{} {verb} {}", self.words.cell(cell), self.words.digit(digit))
    }

    fn push(&mut self, text: String) {
        self.lines.push(" ".repeat(self.indent) + &text);
    }
}

fn after_colon(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(": {text}") }
}

fn with_comma(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(",{text}") }
}
