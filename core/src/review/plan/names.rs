//! The classes, tables and other named things that a plan brings into being.

use super::context::Statement;
use super::reading::is_file;
use crate::review::words::{NEGATIONS, Phrases, bare, is_among};

const INTRODUCING: Phrases = "new|create|creates|introduce|introduces|introducing";
const ADDING: Phrases = "add|adds|define|defines|implement|implements|build|builds|own|owns";
const ABSTRACTIONS: Phrases = "abstraction|class|interface|trait|protocol|layer|framework|service|factory|registry|manager|\
    provider|adapter|engine|wrapper|facade|strategy|repository|bus|dsl|abstractions|classes|interfaces|traits|services";
const SYMBOLS: Phrases =
    "function|helper|struct|type|enum|component|hook|model|types|sub-types|structs|functions|models";
const STORES: Phrases = "table|index|endpoint|route|queue|topic|view|migration|schema";
const JOINING: Phrases = "a|an|the|and|new|abstract|base|called|named";
/// After one of these, a name is of something that is already there.
const ENDING: Phrases = "to|in|into|for|on|of|from|with|that|which|using|by|as|at|when|so|under|inside|via|existing|\
    instance|method|methods|field|fields|test|tests|column";
/// A name with one of these endings is of data or of a view, and abstracts nothing.
const PLAIN_ENDINGS: &[&str] = &["Component", "Config", "Dto", "Error", "Request", "Response", "Result"];
const MOST_DESCRIBING_WORDS: usize = 3;

pub struct NewName {
    /// A name as code has it, or a few words such as "caching layer".
    pub name: String,
    pub sort: Sort,
    /// The plan calls it new, where "implement" would leave that open.
    pub is_called_new: bool,
    pub line: u32,
    pub checkpoint: Option<usize>,
    pub is_done: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Abstraction,
    Symbol,
    /// A table, a route or the like, which no source file declares by name.
    Store,
}

pub fn new_in(statement: &Statement<'_>) -> Vec<NewName> {
    let pieces: Vec<&str> = statement.text.split_whitespace().collect();
    let lowered: Vec<String> = pieces.iter().map(|piece| bare(piece).to_lowercase()).collect();
    let is_denied = |verb: usize| lowered[verb.saturating_sub(2)..verb].iter().any(|word| is_among(word, NEGATIONS));
    let verbs =
        (0..pieces.len()).filter(|&verb| is_among(&lowered[verb], INTRODUCING) || is_among(&lowered[verb], ADDING));
    let objects = verbs.filter(|&verb| !is_denied(verb)).flat_map(|verb| {
        let is_called_new = is_among(&lowered[verb], INTRODUCING);
        let may_be_unnamed = lowered[verb] == "new" || lowered[verb].starts_with("introduc");
        objects(&pieces[verb + 1..], &lowered[verb + 1..], may_be_unnamed)
            .into_iter()
            .map(move |object| (object, is_called_new))
    });
    let (line, checkpoint, is_done) = (statement.line(), statement.checkpoint, statement.block.ticked == Some(true));
    let named = |((name, sort), is_called_new)| NewName { name, sort, is_called_new, line, checkpoint, is_done };
    objects.map(named).collect()
}

/// What follows the verb: each name or noun, up to the first word that turns to something else.
fn objects(pieces: &[&str], lowered: &[String], may_be_unnamed: bool) -> Vec<(String, Sort)> {
    let (mut found, mut describing, mut stated) = (Vec::new(), Vec::new(), None);
    for (index, (piece, word)) in pieces.iter().zip(lowered).enumerate().take(16) {
        let next = lowered.get(index + 1).map_or("", String::as_str);
        if piece.matches('`').count() == 1 {
            break;
        } else if let Some(name) =
            identifier(piece).filter(|_| !is_among(next, "instance|method|field|test*|column|flag|option"))
        {
            let implied = is_type_name(name).then(|| sort_by_ending(name)).filter(|_| describing.is_empty());
            let implied = implied.or(piece.contains("()").then_some(Sort::Symbol));
            found.extend(sort_of(next).or(stated).or(implied).map(|sort| (name.to_owned(), sort)));
            describing.clear();
        } else if let Some(sort) = sort_of(word) {
            let is_unnamed = may_be_unnamed && sort == Sort::Abstraction && !describing.is_empty();
            if is_unnamed && pieces.get(index + 1).is_none_or(|next| identifier(next).is_none()) {
                found.push((format!("{} {word}", describing.join(" ")), sort));
            }
            stated = Some(sort).filter(|_| found.is_empty());
            describing.clear();
        } else if is_among(word, ENDING) || piece.contains(['`', '(']) || describing.len() == MOST_DESCRIBING_WORDS {
            break;
        } else if !is_among(word, JOINING) {
            describing.push(word.as_str());
            stated = None;
        }
    }
    found
}

fn sort_by_ending(name: &str) -> Sort {
    if PLAIN_ENDINGS.iter().any(|ending| name.ends_with(ending)) { Sort::Symbol } else { Sort::Abstraction }
}

fn sort_of(noun: &str) -> Option<Sort> {
    let sorts = [(ABSTRACTIONS, Sort::Abstraction), (SYMBOLS, Sort::Symbol), (STORES, Sort::Store)];
    sorts.into_iter().find(|(nouns, _)| is_among(noun, nouns)).map(|(_, sort)| sort)
}

/// A name in backticks, or one whose capitals or underscores show that it is code.
fn identifier(piece: &str) -> Option<&str> {
    let name = bare(bare(piece).trim_matches('`'));
    let is_name =
        name.starts_with(char::is_alphabetic) && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let is_code = piece.matches('`').count() == 2 || name.contains('_') || is_type_name(name) && !is_product(name);
    (is_name && is_code && !is_file(name) && !piece.starts_with('(')).then_some(name)
}

/// `RateLimiter`, but not `README` or `Redis`.
fn is_type_name(name: &str) -> bool {
    let has_inner_word = name
        .as_bytes()
        .windows(3)
        .any(|run| run[0].is_ascii_lowercase() && run[1].is_ascii_uppercase() && run[2].is_ascii_lowercase());
    name.starts_with(char::is_uppercase) && has_inner_word
}

fn is_product(name: &str) -> bool {
    is_among(
        name,
        "GitHub|GitLab|TypeScript|JavaScript|WebSocket*|PowerShell|OpenTelemetry|CloudWatch|CloudFront|PayPal",
    )
}
