//! A document's headings and sentences, each with its line.

use crate::document::{Passage, Setting, prose};
use crate::review::secrets::redact;
use crate::review::words::{Phrases, Words, sentences};
use crate::rubric::readme_scaffold::is_scaffold;
use crate::wording::quote;

const MOST_LABEL_WORDS: usize = 4;
const MOST_HEADING_WORDS: usize = 8;
/// A longer run without a full stop is data.
const MOST_BYTES: usize = 1000;
const BLANKS: Phrases = "tbd|tba|todo|todo *|to do|n a|none yet|coming soon|to be *|fill *|placeholder|lorem ipsum*";

pub struct Statement {
    pub line: u32,
    pub setting: Setting,
    pub text: String,
    pub words: Words,
    /// Whether the box in front of it is ticked, if it has one.
    pub tick: Option<bool>,
    /// The place of the heading above it among the document's statements.
    pub heading: Option<usize>,
    /// How many marks open it, if it is a heading.
    pub depth: usize,
}

impl Statement {
    pub fn is_heading(&self) -> bool {
        self.setting == Setting::Heading
    }

    /// It stands before any heading but the title.
    pub fn is_on_top(&self) -> bool {
        self.heading.is_none_or(|heading| heading == 0)
    }

    /// The few words before a colon or a table's second column, and what follows them.
    pub fn labelled(&self) -> Option<(Words, Words)> {
        let (label, rest) = self.text.split_once([':', '：', '\t'])?;
        (label.split_whitespace().count() <= MOST_LABEL_WORDS).then(|| (Words::of_all(label), Words::of_all(rest)))
    }

    /// A heading or a line that is short enough to be the name of a section.
    pub fn is_short(&self) -> bool {
        self.words.iter().count() <= if self.is_heading() { MOST_HEADING_WORDS } else { MOST_LABEL_WORDS }
    }

    pub fn quoted(&self) -> String {
        quote(redact(&self.text).replace('`', "").trim_end_matches('.'))
    }
}

/// Whether the words are more than a blank that was left to be filled in.
pub fn says_something(words: &Words) -> bool {
    prose::letters(words.as_str()) >= 3 && !words.is(BLANKS) && !is_scaffold(words.as_str())
}

pub fn read(passages: &[Passage], text: &str) -> Vec<Statement> {
    let lines: Vec<&str> = text.lines().collect();
    let written = |passage: &Passage| lines.get(passage.line as usize - 1).map_or("", |line| line.trim_start());
    let runs = passages.chunk_by(|above, below| {
        let is_prose = !matches!(above.setting, Setting::Heading | Setting::TableRow) && above.setting == below.setting;
        let goes_on = written(below).trim_start_matches(['>', ' ']).starts_with(char::is_lowercase);
        is_prose && goes_on && below.line == above.line + 1
    });
    let (mut statements, mut heading) = (Vec::new(), None);
    for run in runs {
        let setting = run[0].setting;
        let tick = tick_of(written(&run[0]));
        let depth = written(&run[0]).bytes().take_while(|mark| b"#=".contains(mark)).count();
        if setting == Setting::Heading {
            heading = Some(statements.len());
        }
        let statement = |(line, text): (u32, String)| Statement {
            line,
            setting,
            words: Words::of_all(&text),
            text,
            tick,
            heading,
            depth,
        };
        statements.extend(sentences_of(run).into_iter().map(statement));
    }
    statements
}

fn sentences_of(run: &[Passage]) -> Vec<(u32, String)> {
    let (mut joined, mut starts) = (String::new(), Vec::new());
    for passage in run {
        starts.push(joined.len());
        joined.extend([passage.with_code.trim_matches(' '), " "]);
    }
    let is_whole = matches!(run[0].setting, Setting::Heading | Setting::TableRow);
    let parts = if is_whole { vec![(0, joined.as_str())] } else { sentences(joined.trim_end()) };
    let located = parts.into_iter().map(|(offset, text)| {
        let passage = &run[starts.partition_point(|start| *start <= offset) - 1];
        (passage.line, text[..text.floor_char_boundary(MOST_BYTES)].trim().to_owned())
    });
    located.collect()
}

fn tick_of(line: &str) -> Option<bool> {
    let item = line.trim_start_matches(|mark: char| mark.is_ascii_digit() || "-*+.) ".contains(mark));
    match item.get(..3)? {
        "[ ]" => Some(false),
        "[x]" | "[X]" => Some(true),
        _ => None,
    }
}
