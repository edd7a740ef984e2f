//! A progress bar on standard error. It shows only on a terminal, and only once a run is long.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use nonet_escape::terminal::safe;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{thread, time::Duration};

const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(200);

/// The bar that messages must keep clear of.
static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn current() -> MutexGuard<'static, Option<ProgressBar>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Any thread may update it. Dropping it clears the bar.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    bar: Option<ProgressBar>,
    unit: &'static str,
}

impl Progress {
    /// Counts `unit`s, such as "puzzles", towards a total once that is set.
    pub(crate) fn new(unit: &'static str) -> Self {
        if !io::stderr().is_terminal() || crate::terminal::is_quiet() {
            return Self::default();
        }
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
        bar.set_style(style(unit, false));
        *current() = Some(bar.clone());
        let delayed = bar.downgrade();
        // Without the thread there is no bar, which harms nothing.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(DELAY);
            if let Some(bar) = delayed.upgrade().filter(|bar| !bar.is_finished()) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(REDRAW);
            }
        });
        Self { bar: Some(bar), unit }
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.bar.iter().for_each(|bar| bar.inc(steps));
    }

    pub(crate) fn set_position(&self, position: u64) {
        self.bar.iter().for_each(|bar| bar.set_position(position));
    }

    pub(crate) fn set_total(&self, total: u64) {
        let Some(bar) = &self.bar else { return };
        if bar.length().is_none() {
            bar.set_style(style(self.unit, true));
        }
        bar.set_length(total);
    }

    /// Says what is being worked on.
    pub(crate) fn set_label(&self, label: &str) {
        self.bar.iter().for_each(|bar| bar.set_message(safe(label).into_owned()));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.bar.is_some() {
            clear();
        }
    }
}

fn style(unit: &str, has_total: bool) -> ProgressStyle {
    let template = match has_total {
        true => {
            format!("{{bar:30}} {{percent:>3}}%  {{human_pos}} {unit}  {{elapsed}}  {{wide_msg}}")
        }
        false => format!("{{spinner}} {{human_pos}} {unit}  {{elapsed}}  {{wide_msg}}"),
    };
    ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_spinner())
}

/// Takes the bar off the terminal while `print` runs.
pub(crate) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    // `print` may block on a full pipe, and Ctrl-C must not wait for it.
    let bar = current().clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

pub(crate) fn clear() {
    if let Some(bar) = current().take() {
        bar.finish_and_clear();
    }
}
