//! Searches of short texts, eight bytes at a time. A library's searcher takes longer to start than these do to end.

const WORD: usize = 8;

/// The top bit of each byte that equals `byte`.
#[inline(always)]
fn places_of(byte: u8, word: &[u8; WORD]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; WORD]);
    let difference = u64::from_le_bytes(*word) ^ (byte as u64 * u64::from_le_bytes([1; WORD]));
    !((difference & LOW_BITS) + LOW_BITS | difference | LOW_BITS)
}

/// Where `part`, which is not empty, first stands.
pub fn first(text: &[u8], part: &[u8]) -> Option<usize> {
    let (last, mut start) = (part.len() - 1, 0);
    let word_at = |at: usize| text.get(at..)?.first_chunk();
    while let (Some(starts), Some(ends)) = (word_at(start), word_at(start + last)) {
        let mut places = places_of(part[0], starts) & places_of(part[last], ends);
        while places != 0 {
            let at = start + places.trailing_zeros() as usize / WORD;
            if text[at..].starts_with(part) {
                return Some(at);
            }
            places &= places - 1;
        }
        start += WORD;
    }
    (start..text.len().saturating_sub(last))
        .find(|&at| (text[at] == part[0]) & (text[at + last] == part[last]) && text[at..].starts_with(part))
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
