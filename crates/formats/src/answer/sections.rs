//! Divides a reply at its tags, and leaves out the model's thinking.

use super::column::Name;
use super::{with_line_ends, words};
use serde_json::Value as Json;
use std::ops::Range;

/// How some models mark their thinking, and the tag that means the same.
const OTHER_MARKERS: [(&str, &str); 7] = [
    ("<|channel|>analysis", "<think>"),
    ("<|channel|>final", "</think>"),
    ("assistantfinal", "</think>"),
    ("...done thinking.", "</think>"),
    ("◁think▷", "<think>"),
    ("◁/think▷", "</think>"),
    ("<|end_of_", "</"),
];

/// Characters in the longest tag. It also bounds the search for a tag's end.
const LONGEST_TAG: usize = 32;

/// The text of a reply, which may be JSON such as a chat message, with its thinking in tags.
pub(super) fn plain_text(reply: &str) -> String {
    let json = reply.trim_start().starts_with(['{', '[', '"']).then(|| serde_json::from_str(reply));
    let text = json.and_then(|json| flattened(&json.ok()?));
    let text = with_line_ends(text.as_deref().unwrap_or(reply));
    OTHER_MARKERS.iter().fold(text, |text, (marker, tag)| match text.contains(marker) {
        true => text.replace(marker, tag),
        false => text,
    })
}

/// What the model said in `json`: not its thinking, the prompt or a stored solution. It is `None`
/// if a grid was written as one number, whose figures parsing has lost.
fn flattened(json: &Json) -> Option<String> {
    let joined = |parts: Vec<&Json>, gap| {
        Some(parts.into_iter().map(flattened).collect::<Option<Vec<_>>>()?.join(gap))
    };
    Some(match json {
        Json::Object(members) => {
            let said = |key| members.get(key).and_then(Json::as_str);
            let is_said = said("role").is_none_or(|role| matches!(role, "assistant" | "model"))
                && said("type").is_none_or(|kind| Name::of(kind) != Name::Thinking);
            let mut named = Vec::from_iter(members.iter().map(|(key, one)| (Name::of(key), one)));
            let has_reply = named.iter().any(|&(name, _)| name > Name::Stored);
            named.retain(|&(name, _)| {
                is_said && name != Name::Thinking && !(name == Name::Stored && has_reply)
            });
            // The last grid counts, so the likeliest answers go last.
            named.sort_by_cached_key(|&(name, _)| name as usize);
            joined(named.into_iter().map(|(_, member)| member).collect(), "\n\n")?
        }
        Json::Array(items) if items.iter().any(Json::is_object) => {
            joined(items.iter().collect(), "\n\n")?
        }
        Json::Array(items) => format!("[{}]", joined(items.iter().collect(), ",")?),
        Json::String(text) => text.clone(),
        Json::Number(number) if number.is_f64() && number.as_f64() > Some(1e15) => return None,
        // In a row, it is a blank.
        Json::Null => "_".to_owned(),
        other => other.to_string(),
    })
}

struct Tag {
    span: Range<usize>,
    name: String,
    is_answer: bool,
    is_end: bool,
}

impl Tag {
    /// The tag for thinking or for an answer that starts at `start`, such as `<think>`,
    /// `[/ANSWER]` or `<|begin_of_thought|>`.
    fn at(text: &str, start: usize) -> Option<Self> {
        let rest = &text[start + 1..];
        let length = rest.bytes().take(LONGEST_TAG).position(|byte| b"<>[]".contains(&byte));
        let length = length.filter(|&at| rest[at..].starts_with(['>', ']']))?;
        let (inside, after) = (rest[..length].to_ascii_lowercase(), &rest[length + 1..]);
        let name = inside.trim_matches(['/', '|', ' ']).trim_start_matches("begin_of_");
        let name = name.rsplit(':').next()?;
        let is_answer = match name {
            "think" => false,
            "answer" => true,
            // A heading such as `[Reasoning]` is never closed.
            _ if text[start..].starts_with('[') => return None,
            "solution" | "final" | "final_answer" | "final answer" | "output" => true,
            _ if Name::of(name) == Name::Thinking => false,
            _ => return None,
        };
        // "It goes in <answer> and </answer> tags" opens nothing.
        let next = String::from_iter(after.chars().take(LONGEST_TAG).take_while(|&c| c != '\n'));
        let is_mention = words(&next).take(3).any(|word| matches!(word, "tag" | "tags"));
        let (span, is_end) = (start..start + length + 2, inside.contains('/'));
        (!is_mention).then(|| Self { span, name: name.to_owned(), is_answer, is_end })
    }
}

/// The parts of `text` outside the thinking, each with whether it is tagged as the answer.
pub(super) fn sections(text: &str) -> Vec<(&str, bool)> {
    let starts = text.match_indices(['<', '[']).map(|(start, _)| start);
    let tags = Vec::from_iter(starts.filter_map(|start| Tag::at(text, start)));
    let first_thinking = tags.iter().position(|tag| !tag.is_answer);
    let last_end = tags.iter().rposition(|tag| !tag.is_answer && tag.is_end);
    let (mut sections, mut start, mut is_answer) = (Vec::new(), 0, false);
    let mut thinking: Option<&str> = None;
    for (index, tag) in tags.iter().enumerate() {
        match thinking {
            // An answer's tag ends thinking that is never closed. In any other it marks a draft.
            Some(_) if tag.is_answer && !tag.is_end && last_end < Some(index) => {}
            Some(name) if tag.is_end && (tag.name == name || last_end == Some(index)) => {}
            Some(_) => continue,
            // The prompt often holds the opening tag, so that the reply starts with its thinking.
            None if tag.is_end && first_thinking == Some(index) => sections.clear(),
            None => sections.push((&text[start..tag.span.start], is_answer)),
        }
        thinking = (!tag.is_answer && !tag.is_end).then_some(&tag.name);
        (start, is_answer) = (tag.span.end, tag.is_answer && !tag.is_end);
    }
    sections.extend(thinking.is_none().then(|| (&text[start..], is_answer)));
    sections
}
