//! Runs of source lines that stand more than once.

use super::File;
use crate::collections::Order;
use crate::language::Line;

/// The lines of one file that duplication is judged on.
pub struct Text<'a> {
    pub file: &'a File,
    pub lines: &'a [Line],
}

/// What counts as a repeat.
pub struct Search {
    /// Lines in a window.
    pub length: usize,
    /// How often a window must stand, without overlapping itself.
    pub least_copies: usize,
    /// Whether a window says enough to be worth sharing.
    pub is_telling: fn(&[Line]) -> bool,
}

/// One copy of a block: overlapping repeated windows, taken together.
pub struct Block<'a> {
    pub file: &'a File,
    pub first_line: u32,
    /// Of its first window.
    pub hash: u64,
    /// Lines that count, so no blank, comment or import.
    pub length: usize,
    /// Those of them that lie in a second or later copy.
    pub copied_lines: usize,
    /// How often its first window stands.
    pub copies: usize,
    /// Another place where it does.
    pub twin: &'a File,
    /// Each of its windows stands there, and as often as the first.
    pub is_uniform: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Window {
    hash: u64,
    text: u32,
    start: u32,
}

struct Repeat {
    window: Window,
    copies: u32,
    is_first: bool,
    twin: u32,
}

pub fn blocks<'a>(texts: &[Text<'a>], search: &Search) -> Vec<Block<'a>> {
    let mut repeats = repeats(texts, search);
    repeats.order_by_key(|repeat| (repeat.window.text, repeat.window.start));
    let mut blocks = Vec::new();
    let mut rest = repeats.as_slice();
    while let Some(first) = rest.first() {
        let (run, after) = rest.split_at(run_length(rest, search.length));
        let text = &texts[first.window.text as usize];
        blocks.push(Block {
            file: text.file,
            first_line: text.lines[first.window.start as usize].number,
            hash: first.window.hash,
            length: covered(run.iter(), search.length),
            copied_lines: covered(run.iter().filter(|repeat| !repeat.is_first), search.length),
            copies: first.copies as usize,
            twin: texts[first.twin as usize].file,
            is_uniform: run.iter().all(|repeat| (repeat.twin, repeat.copies) == (first.twin, first.copies)),
        });
        rest = after;
    }
    blocks
}

fn repeats(texts: &[Text<'_>], search: &Search) -> Vec<Repeat> {
    let mut windows = likely_repeated(texts, search);
    windows.sort_unstable();
    let mut repeats = Vec::new();
    for same in windows.chunk_by(|left, right| left.hash == right.hash).filter(|same| same.len() >= search.least_copies)
    {
        let mut apart = same.to_vec();
        apart.dedup_by(|later, kept| later.text == kept.text && later.start - kept.start < search.length as u32);
        if apart.len() >= search.least_copies {
            repeats.extend(apart.iter().enumerate().map(|(index, &window)| Repeat {
                window,
                copies: apart.len() as u32,
                is_first: index == 0,
                twin: apart[usize::from(index == 0)].text,
            }));
        }
    }
    repeats
}

/// Most windows stand once, and two bits for each of many slots find most of those more cheaply than sorting does.
fn likely_repeated(texts: &[Text<'_>], search: &Search) -> Vec<Window> {
    const SLOTS_A_LINE: usize = 16;
    let lines: usize = texts.iter().map(|text| text.lines.len()).sum();
    // The slots that one window fell in, and those that another did too.
    let mut marks = vec![[0_u32; 2]; lines / (u32::BITS as usize / SLOTS_A_LINE) + 1];
    let words = marks.len() as u64;
    let place = |hash: u64| ((((hash >> u32::BITS) * words) >> u32::BITS) as usize, 1 << ((hash >> 27) % 32));
    let mut hashes = Vec::new();
    for text in texts {
        hashes.clear();
        hashes.extend(text.lines.windows(search.length).map(hash));
        for (word, bit) in hashes.iter().map(|hash| place(*hash)) {
            let [once, twice] = marks[word];
            marks[word] = [once | bit, twice | once & bit];
        }
    }
    let mut windows = Vec::with_capacity(lines);
    for (text, lines) in (0..).zip(texts.iter().map(|text| text.lines)) {
        hashes.clear();
        hashes.extend(lines.windows(search.length).map(hash));
        for (start, &hash) in (0..).zip(&hashes) {
            let (word, bit) = place(hash);
            if marks[word][1] & bit != 0 && (search.is_telling)(&lines[start as usize..][..search.length]) {
                windows.push(Window { hash, text, start });
            }
        }
    }
    windows
}

pub fn hash(window: &[Line]) -> u64 {
    const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    window.iter().fold(0, |hash: u64, line| (hash.rotate_left(23) ^ line.hash).wrapping_mul(ODD_MULTIPLIER))
}

/// How many repeats, from the first on, overlap one another. Meeting the first again starts a new copy.
fn run_length(repeats: &[Repeat], length: usize) -> usize {
    let first = repeats[0].window;
    let joined = repeats.windows(2).take_while(|pair| {
        let (last, next) = (pair[0].window, pair[1].window);
        next.text == last.text && next.start - last.start < length as u32 && next.hash != first.hash
    });
    joined.count() + 1
}

/// The lines that these windows, in order, cover between them.
fn covered<'a>(repeats: impl Iterator<Item = &'a Repeat>, length: usize) -> usize {
    let mut end = 0;
    let fresh = repeats.map(|repeat| {
        let start = repeat.window.start as usize;
        start + length - std::mem::replace(&mut end, start + length).max(start)
    });
    fresh.sum()
}
