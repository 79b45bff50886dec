//! Searches of short texts, eight bytes at a time. A library's searcher takes longer to start than these do to end.

const WORD: usize = 8;

/// The top bit of each byte that equals `byte`.
#[inline(always)]
fn places_of(byte: u8, word: &[u8; WORD]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; WORD]);
    let difference = u64::from_le_bytes(*word) ^ (byte as u64 * u64::from_le_bytes([1; WORD]));
    !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS)
}

/// Where `part`, which is not empty, first stands.
pub fn first(text: &[u8], part: &[u8]) -> Option<usize> {
    let last = part.len() - 1;
    // The bytes at which it may start, and those at which it would then end.
    let (starts, ends) = (&text[..text.len().checked_sub(last)?], &text[last..]);
    let (Some(final_starts), Some(final_ends)) = (starts.last_chunk(), ends.last_chunk()) else {
        return (0..starts.len())
            .find(|&at| starts[at] == part[0] && ends[at] == part[last] && text[at..].starts_with(part));
    };
    let (mut starts_left, mut ends_left, mut offset) = (starts, ends, 0);
    while let (Some((start_word, later_starts)), Some((end_word, later_ends))) =
        (starts_left.split_first_chunk(), ends_left.split_first_chunk())
    {
        let places = places_of(part[0], start_word) & places_of(part[last], end_word);
        if places != 0
            && let Some(at) = confirmed(text, part, offset, places)
        {
            return Some(at);
        }
        (starts_left, ends_left, offset) = (later_starts, later_ends, offset + WORD);
    }
    confirmed(text, part, starts.len() - WORD, places_of(part[0], final_starts) & places_of(part[last], final_ends))
}

/// The first of some places, in the word at `offset`, where all of `part` stands.
fn confirmed(text: &[u8], part: &[u8], offset: usize, mut places: u64) -> Option<usize> {
    while places != 0 {
        let at = offset + places.trailing_zeros() as usize / WORD;
        if text[at..].starts_with(part) {
            return Some(at);
        }
        places &= places - 1;
    }
    None
}

/// Where `byte` last stands.
pub fn last(mut text: &[u8], byte: u8) -> Option<usize> {
    while let Some((earlier, word)) = text.split_last_chunk() {
        match places_of(byte, word) {
            0 => text = earlier,
            places => return Some(text.len() - 1 - places.leading_zeros() as usize / WORD),
        }
    }
    text.iter().rposition(|own| *own == byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_standard_searches_wherever_a_text_is_cut() {
        let whole = "a/ab\u{1}/.aab größe/abab\0b aba/0.abcabd ¯/";
        let cuts = || (0..=whole.len()).filter(|&at| whole.is_char_boundary(at));
        for text in cuts().flat_map(|start| cuts().filter_map(move |end| whole.get(start..end))) {
            assert_eq!(last(text.as_bytes(), b'/'), text.rfind('/'), "{text:?}");
            for part in ["a", "ab", "aba", "abd", "ö", "\0", "/abab\0b aba/0", "zz"] {
                assert_eq!(first(text.as_bytes(), part.as_bytes()), text.find(part), "{part:?} in {text:?}");
            }
        }
    }
}
