//! Picks a few listed texts out of many tokens.

use super::{Node, Token};

/// A text's first byte, and a bit for its length. It turns nearly every token away without a look at the source.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    initial: u8,
    length_bit: u16,
}

impl Outline {
    #[inline(always)]
    pub fn new(initial: u8, length: usize) -> Self {
        Self { initial, length_bit: 1 << (length % u16::BITS as usize) }
    }
}

pub struct Vocabulary<'a> {
    list: &'a [&'a str],
    lengths_by_initial: [u16; 256],
}

impl<'a> Vocabulary<'a> {
    pub fn new(list: &'a [&'a str]) -> Self {
        let mut lengths_by_initial = [0; 256];
        for outline in list.iter().map(|text| Outline::new(text.as_bytes()[0], text.len())) {
            lengths_by_initial[usize::from(outline.initial)] |= outline.length_bit;
        }
        Self { list, lengths_by_initial }
    }

    #[inline(always)]
    pub(super) fn has_outline(&self, outline: Outline) -> bool {
        self.lengths_by_initial[outline.initial as usize] & outline.length_bit != 0
    }

    #[inline(always)]
    pub fn may_hold(&self, token: &Token) -> bool {
        self.has_outline(Outline::new(token.initial, (token.end - token.start) as usize))
    }

    #[inline(always)]
    pub fn holds(&self, node: Node<'_>) -> bool {
        self.may_hold(node.token()) && node.is_any(self.list)
    }
}
