//! All that the page can ask. `web/src/engine/protocol.ts` has the same list, with the answers.

use crate::document::Document;
use crate::{bench, catalog, edit, export, open, play, set, solve, steps, trace};
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

/// Sends the page what is known so far, while the work goes on.
pub(crate) type Progress<'a> = &'a (dyn Fn(Value) + Sync);

#[derive(Debug, Deserialize)]
#[serde(tag = "job", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Catalog,
    Strategies,
    Read(open::Read),
    Blank { grid: String },
    Generate(open::Generate),
    Describe { document: Document },
    Edit { document: Document, edit: edit::Edit },
    Play { document: Document, r#move: play::Move },
    Solve { document: Document },
    Rate { document: Document },
    Hint { document: Document },
    Explain { document: Document, step: usize },
    Candidates { document: Document, unique: bool },
    Count { document: Document },
    Export { document: Document, format: String, solved: bool },
    Trace(trace::Frame),
    Bench(bench::Bench),
}

/// The work behind the last answers, so that a step forwards or back need not repeat it.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    explained: Option<steps::Explained>,
    traced: trace::Searches,
}

pub(crate) fn answer(
    request: &str,
    file: &[u8],
    progress: impl Fn(Value) + Send + Sync + 'static,
    cache: &mut Cache,
) -> Result<Value> {
    match serde_json::from_str(request)? {
        Request::Catalog => Ok(catalog::catalog()),
        Request::Strategies => Ok(catalog::strategies()),
        Request::Read(read) => read.run(file),
        Request::Blank { grid } => open::blank(&grid),
        Request::Generate(generate) => generate.run(),
        Request::Describe { document } => Ok(document.open()?.describe()),
        Request::Edit { document, edit } => edit.apply(&document.open()?),
        Request::Play { document, r#move } => r#move.apply(&document.open()?),
        Request::Solve { document } => solve::solve(&document.open()?, &progress),
        Request::Rate { document } => solve::rate(&document.open()?),
        Request::Hint { document } => steps::hint(&document.open()?),
        Request::Explain { document, step } => steps::explain(document, step, &mut cache.explained),
        Request::Candidates { document, unique } => {
            set::candidates(&document.open()?, unique, &progress)
        }
        Request::Count { document } => set::count(&document.open()?, &progress),
        Request::Export { document, format, solved } => {
            export::export(&document.open()?, &format, solved)
        }
        Request::Trace(frame) => frame.draw(&mut cache.traced),
        Request::Bench(bench) => bench.run(file, progress),
    }
}
