//! Plain matching of words and phrases in prose.

/// Words or phrases in lower case, with `|` between them. A `*` at the end of one stands for any ending.
pub type Phrases = &'static str;

pub const NEGATIONS: Phrases = "not|t|never|no|without|avoid|instead|rather|cannot|neither|nor";
const COMMON: Phrases = "the|and|for|with|that|this|from|into|are|can|will|must|should|all|any|each|every|when|then|has|\
    have|its|not|new|add*|use*|via|per|src|their|our|was|only|also|return*|pass*|creat*|exist*";
const STEM_LENGTH: usize = 5;

pub fn is_among(word: &str, phrases: Phrases) -> bool {
    let mut opening_alike = each(phrases).filter(|phrase| phrase.as_bytes().first() == word.as_bytes().first());
    opening_alike.any(|phrase| phrase.strip_suffix('*').map_or(phrase == word, |stem| word.starts_with(stem)))
}

fn each(phrases: Phrases) -> impl Iterator<Item = &'static str> {
    crate::snapshot::text::pieces(phrases, |byte| byte == b'|')
}

/// The words of some prose, in lower case and without its code spans.
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let prose = text.split('`').step_by(2);
        let words = prose.flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric()));
        Self(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_lowercase())
    }

    /// With the words of its code spans.
    pub fn of_all(text: &str) -> Self {
        Self::of(&text.replace('`', " "))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split(' ').filter(|word| !word.is_empty())
    }

    /// The first of the phrases that occurs as whole words.
    pub fn find(&self, phrases: Phrases) -> Option<&'static str> {
        each(phrases).find(|phrase| phrase.len() <= self.0.len() + "*".len() && self.places(phrase).next().is_some())
    }

    pub fn has(&self, phrases: Phrases) -> bool {
        self.find(phrases).is_some()
    }

    pub fn starts_with(&self, phrases: Phrases) -> bool {
        each(phrases).any(|phrase| self.places(phrase).next() == Some(0))
    }

    pub fn is(&self, phrases: Phrases) -> bool {
        is_among(&self.0, phrases)
    }

    /// The words before the earliest of the phrases, and the words from it on.
    pub fn split(&self, phrases: Phrases) -> Option<(Self, Self)> {
        let start = each(phrases).filter_map(|phrase| self.places(phrase).next()).min()?;
        Some((Self(self.0[..start].trim_end().to_owned()), Self(self.0[start..].to_owned())))
    }

    /// Whether one of the phrases occurs with no negation just before it.
    pub fn affirms(&self, phrases: Phrases) -> bool {
        let is_denied = |start: usize| self.0[..start].rsplit(' ').take(4).any(|word| is_among(word, NEGATIONS));
        each(phrases).flat_map(|phrase| self.places(phrase)).any(|start| !is_denied(start))
    }

    /// The first letters of each word that carries meaning, so that `export` meets `exported`.
    pub fn stems(&self) -> impl Iterator<Item = &str> {
        let telling = self.iter().filter(|word| word.len() > 2 && !is_among(word, COMMON));
        telling.map(|word| word[..word.floor_char_boundary(STEM_LENGTH)].trim_end_matches(['s', 'e', 'i']))
    }

    fn places<'a>(&'a self, phrase: &'a str) -> impl Iterator<Item = usize> {
        let stem = phrase.trim_end_matches('*');
        let is_gap = |index: usize| self.0.as_bytes().get(index).is_none_or(|byte| *byte == b' ');
        let starts = memchr::memchr_iter(stem.bytes().next().unwrap_or(0), self.0.as_bytes());
        starts.filter(move |&start| {
            (start == 0 || is_gap(start - 1))
                && self.0[start..].starts_with(stem)
                && (stem.len() < phrase.len() || is_gap(start + stem.len()))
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

/// A count, in digits or in words.
pub fn number(word: &str) -> Option<usize> {
    const NUMERALS: &str = "one two three four five six seven eight nine ten eleven twelve";
    word.parse::<u32>()
        .ok()
        .map(|count| count as usize)
        .or_else(|| Some(NUMERALS.split(' ').position(|numeral| numeral == word)? + 1))
}
