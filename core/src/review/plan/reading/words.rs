//! Plain matching of words and phrases in a plan's prose.

/// The words of some prose, in lower case and without its code spans.
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let prose = text.split('`').step_by(2);
        let words = prose.flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric()));
        Self(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split(' ').filter(|word| !word.is_empty())
    }

    /// The first of the phrases that occurs as whole words. A `*` at a phrase's end stands for any ending.
    pub fn find<'a>(&self, phrases: &[&'a str]) -> Option<&'a str> {
        phrases.iter().copied().find(|phrase| self.places(phrase).next().is_some())
    }

    pub fn has(&self, phrases: &[&str]) -> bool {
        self.find(phrases).is_some()
    }

    pub fn starts_with(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.places(phrase).next() == Some(0))
    }

    pub fn is(&self, phrases: &[&str]) -> bool {
        phrases.contains(&self.as_str())
    }

    fn places<'a>(&'a self, phrase: &'a str) -> impl Iterator<Item = usize> {
        let stem = phrase.trim_end_matches('*');
        let is_gap = |index: usize| self.0.as_bytes().get(index).is_none_or(|byte| *byte == b' ');
        let starts = self.0.match_indices(stem).map(|(start, _)| start);
        starts.filter(move |&start| {
            (start == 0 || is_gap(start - 1)) && (stem.len() < phrase.len() || is_gap(start + stem.len()))
        })
    }
}

/// What stands in backticks.
pub fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// Each sentence with its offset. No sentence ends inside a code span.
pub fn sentences(text: &str) -> Vec<(usize, &str)> {
    let (mut found, mut start, mut in_code) = (Vec::new(), 0, false);
    for (index, byte) in text.bytes().enumerate() {
        in_code ^= byte == b'`';
        let is_stop = !in_code && matches!(byte, b'.' | b'!' | b'?') && text[index + 1..].starts_with(' ');
        if is_stop && !["e.g", "i.e", "vs", "approx"].iter().any(|short| text[..index].ends_with(short)) {
            found.push((start, &text[start..=index]));
            start = index + 2;
        }
    }
    found.push((start, &text[start..]));
    found
}

/// The runs of text between spaces and backticks, without the punctuation around them.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || letter == '`').map(bare).filter(|token| !token.is_empty())
}

pub fn bare(token: &str) -> &str {
    const AROUND: &[char] = &['(', ')', '[', ']', '"', '\'', ',', ';', ':', '!', '?', '“', '”', '。', '、'];
    token.trim_start_matches(AROUND).trim_end_matches(|letter| AROUND.contains(&letter) || letter == '.')
}
