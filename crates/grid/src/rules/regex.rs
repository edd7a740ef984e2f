//! Any rule along a line, as a regular expression.

use super::*;
use regex_automata::nfa::thompson::{self, NFA, State, pikevm::PikeVM};
use regex_automata::util::{primitives::StateID, syntax};

/// The bytes that a compiled pattern may take. Counted repeats within each other multiply.
const LARGEST_AUTOMATON: usize = 1 << 18;

rule! {
    /// The digits of the line, in order, match the whole `pattern`. Letters in either case count on from 9,
    /// and white space is ignored.
    pub struct Regex {
        cells: Vec<Position>,
        pattern: String,
    }
    meaning: "The digits on a dashed brown line, from its dot, match its regular expression, which stands between slashes.",
}

impl Regex {
    fn compiled(&self) -> Result<NFA, String> {
        let syntax = syntax::Config::new().unicode(false).utf8(false).case_insensitive(true);
        let pattern = String::from_iter(self.pattern.split_whitespace());
        // Alone first, so that a stray bracket cannot pair with those put round it.
        let cause = |error: &dyn ToString| {
            error.to_string().lines().last().unwrap_or_default().replace("error: ", "")
        };
        syntax::parse_with(&pattern, &syntax).map_err(|error| cause(&error))?;
        let config = thompson::Config::new().utf8(false).nfa_size_limit(Some(LARGEST_AUTOMATON));
        let whole = format!("^(?:{pattern})$");
        NFA::compiler()
            .syntax(syntax)
            .configure(config)
            .build(&whole)
            .map_err(|error| cause(&error))
    }
}

impl Definition for Regex {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        let is_allowed = |c: char| {
            c.is_ascii_alphanumeric() || c.is_whitespace() || ".|()[]{}*+?,-^".contains(c)
        };
        let has_anchor =
            self.pattern.match_indices('^').any(|(at, _)| !self.pattern[..at].ends_with('['));
        needs(layout.value(layout.side() as u8) < 36, "digits up to 35")
            .or(needs(
                self.pattern.chars().all(is_allowed) && !has_anchor,
                "a pattern of digits, letters and .|()[^-]{,}*+? alone",
            ))
            .or_else(|| self.compiled().err().map(Fault::Pattern))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let text = Vec::from_iter(grid.values(&self.cells).into_iter().map(symbol));
        let matcher =
            self.compiled().ok().and_then(|automaton| PikeVM::new_from_nfa(automaton).ok());
        matcher.is_some_and(|matcher| matcher.is_match(&mut matcher.create_cache(), &text))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let Ok(automaton) = self.compiled() else { return };
        if !to.spend(automaton.states().len().pow(2) / 8) {
            return;
        }
        let reachable = Vec::from_iter(
            automaton
                .states()
                .iter()
                .enumerate()
                .map(|(from, _)| without_reading(&automaton, StateID::must(from))),
        );
        let step = |&state: &StateID, _, value: i64| {
            let next = match automaton.state(state) {
                State::ByteRange { trans } => {
                    trans.matches_byte(symbol(value)).then_some(trans.next)
                }
                State::Sparse(moves) => moves.matches_byte(symbol(value)),
                State::Dense(moves) => moves.matches_byte(symbol(value)),
                _ => None,
            };
            next.map_or(&[][..], |next| &reachable[next.as_usize()]).iter().copied()
        };
        let starts = reachable[automaton.start_anchored().as_usize()].iter().copied();
        to.sequence(&self.cells, starts, step, |&state| {
            matches!(automaton.state(state), State::Match { .. })
        });
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![
            Stroke::new("#b08a66", 6)
                .dashed("14 12")
                .named(&self.cells, &format!("/{}/", self.pattern)),
        ]
    }
}

fn symbol(value: i64) -> u8 {
    char::from_digit(value as u32, 36).map_or(b'?', |symbol| symbol as u8)
}

/// The states that read a symbol or accept, among those that `from` leads to without reading one.
fn without_reading(automaton: &NFA, from: StateID) -> Vec<StateID> {
    let (mut pending, mut found) = (vec![from], Vec::new());
    let mut is_seen = vec![false; automaton.states().len()];
    while let Some(state) = pending.pop() {
        match automaton.state(state) {
            _ if std::mem::replace(&mut is_seen[state.as_usize()], true) => {}
            State::Union { alternates } => pending.extend(alternates),
            State::BinaryUnion { alt1, alt2 } => pending.extend([alt1, alt2]),
            // The only assertions are those at the two ends, and the whole line is read anyway.
            State::Look { next, .. } | State::Capture { next, .. } => pending.push(*next),
            _ => found.push(state),
        }
    }
    found
}
