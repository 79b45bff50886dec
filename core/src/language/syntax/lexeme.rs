//! The pieces that all languages share. A language's lexer decides what each one starts.

use super::Group;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lexeme {
    Newline,
    Word,
    Number,
    Open(Group),
    Close(Group),
    Slashes,
    SlashStar,
    /// Two or three signs, or a control character. `<<` and `>>` stay apart, since they also open and close generics.
    Operator,
    Mark(u8),
}

const BLANK: u8 = 1;
const IN_WORD: u8 = 2;
const IN_NUMBER: u8 = 4;

/// Bytes are matched, not characters: anything outside ASCII is part of a word, on every target alike.
static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\r' | 0x0b | 0x0c => BLANK,
            b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9' | b'_' => IN_WORD | IN_NUMBER,
            b'$' | 0x80.. => IN_WORD,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Where the run of this class ends.
#[inline(always)]
fn end_of(class: u8, bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() && CLASSES[bytes[at] as usize] & class != 0 {
        at += 1;
    }
    at
}

impl Lexeme {
    /// The first one from `from` on, with its start and end. Inlined, it leads straight to each lexer's own branch.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn find(bytes: &[u8], from: usize) -> Option<(Self, usize, usize)> {
        let start = end_of(BLANK, bytes, from);
        if start >= bytes.len() {
            return None;
        }
        let first = bytes[start];
        if CLASSES[first as usize] == IN_WORD | IN_NUMBER && first > b'9' {
            return Some((Self::Word, start, end_of(IN_WORD, bytes, start + 1)));
        }
        let (lexeme, length) = match bytes[start..] {
            [b'$' | 0x80.., ..] => (Self::Word, end_of(IN_WORD, bytes, start) - start),
            [b'0'..=b'9', ..] => (Self::Number, number_length(&bytes[start..])),
            [b'\n', ..] => (Self::Newline, 1),
            [b'(', ..] => (Self::Open(Group::Round), 1),
            [b'[', ..] => (Self::Open(Group::Square), 1),
            [b'{', ..] => (Self::Open(Group::Curly), 1),
            [b')', ..] => (Self::Close(Group::Round), 1),
            [b']', ..] => (Self::Close(Group::Square), 1),
            [b'}', ..] => (Self::Close(Group::Curly), 1),
            [b'/', b'/', ..] => (Self::Slashes, 2),
            [b'/', b'*', ..] => (Self::SlashStar, 2),
            [b'=' | b'!', b'=', b'=', ..] | [b'.', b'.', b'.', ..] => (Self::Operator, 3),
            [b'=' | b'!' | b'-' | b'+' | b'*' | b':' | b'<' | b'>', b'=', ..]
            | [b'=' | b'-', b'>', ..]
            | [b'?', b'.', ..] => (Self::Operator, 2),
            [b':' | b'&' | b'|' | b'?' | b'.' | b'+' | b'-', second, ..] if second == first => (Self::Operator, 2),
            [b'!'..=b'~', ..] => (Self::Mark(first), 1),
            _ => (Self::Operator, 1),
        };
        Some((lexeme, start, start + length))
    }
}

fn number_length(number: &[u8]) -> usize {
    let whole = end_of(IN_NUMBER, number, 0);
    if let [b'.', b'0'..=b'9', ..] = number[whole..] { end_of(IN_NUMBER, number, whole + 1) } else { whole }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        let found = |from| Lexeme::find(text.as_bytes(), from);
        std::iter::successors(found(0), |last| found(last.2)).map(|(_, start, end)| &text[start..end]).collect()
    }

    #[test]
    fn the_longest_piece_is_taken() {
        let operators = "=> -> :: == === != !== && || ?? ?. .. ... ++ -- -= += *= := <= >= // /*";
        assert_eq!(split(operators), operators.split(' ').collect::<Vec<_>>());
        assert_eq!(split("a<<=b/=c"), ["a", "<", "<=", "b", "/", "=", "c"]);
        assert_eq!(split("1.5e3.0 1..2 0x_f$"), ["1.5e3", ".", "0", "1", "..", "2", "0x_f", "$"]);
        assert_eq!(split("\t$größe_1\x0c\x01\r\n "), ["$größe_1", "\x01", "\n"]);
    }
}
