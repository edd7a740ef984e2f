//! The choices that the page offers, so that a new rule, strategy or dataset appears there by itself.

use crate::edit;
use nonet::datasets::{self, Origin};
use nonet::generate::Pattern;
use nonet::grid::{Rule, Shape};
use nonet::logic::Level;
use nonet::strategy::Descriptor;
use serde_json::{Value, json};

/// Copied while compiling, so that the puzzles stay out of the module. The page fetches those it needs.
const DATASETS: [(&str, &str, Origin); datasets::all().len()] = {
    let (mut copied, mut index) = ([("", "", Origin::Command("")); datasets::all().len()], 0);
    while index < copied.len() {
        let dataset = &datasets::all()[index];
        copied[index] = (dataset.name(), dataset.description(), dataset.origin());
        index += 1;
    }
    copied
};

pub(crate) fn catalog() -> Value {
    let dataset = |(name, description, origin)| {
        let credits = if let Origin::Credits(credits) = origin { credits } else { &[] };
        json!({ "name": name, "description": description, "credits": credits })
    };
    let rule = |rule: &Rule| json!({ "name": rule, "meaning": rule.meaning() });
    json!({
        "datasets": DATASETS.map(dataset).to_vec(),
        "shapes": Vec::from_iter(Shape::named().map(|(name, _)| name)),
        "levels": Vec::from_iter(Level::ALL.iter().map(|level| level.name())),
        "symmetries": Vec::from_iter(Pattern::ALL.iter().map(|pattern| pattern.name())),
        "gridRules": Vec::from_iter(Rule::ALL.iter().map(rule)),
        "constraints": edit::forms(),
    })
}

/// Not part of the catalog, since it needs the code of every strategy, which the first load leaves out.
pub(crate) fn strategies() -> Value {
    json!({
        "strategies": Vec::from_iter(nonet::strategies().iter().map(strategy)),
        "vectorLevel": nonet::simd::detected_level(),
        "maxSteps": nonet_jobs::trace::Trace::STEPS,
    })
}

fn strategy(descriptor: &Descriptor) -> Value {
    // A value may need another processor, or a program that a browser cannot run.
    let options = descriptor.options.iter().filter_map(|option| {
        let is_usable = |value: &&str| descriptor.build(&format!("{}={value}", option.key)).is_ok();
        let values = Vec::from_iter(option.values.split('|').filter(is_usable));
        (values.len() > 1)
            .then(|| json!({ "key": option.key, "values": values, "help": option.help }))
    });
    json!({
        "name": descriptor.name,
        "summary": descriptor.summary,
        "options": Vec::from_iter(options),
        "reportsSteps": descriptor.build("").is_ok_and(|strategy| strategy.reports_steps()),
    })
}
