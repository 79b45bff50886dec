//! Picks a few listed texts out of many tokens.

use super::{Node, Token};

pub struct Vocabulary<'a> {
    list: &'a [&'a str],
    /// A bit for each length. It turns nearly every token away without a look at the source.
    lengths_by_initial: [u32; 256],
}

impl<'a> Vocabulary<'a> {
    pub fn new(list: &'a [&'a str]) -> Self {
        let mut lengths_by_initial = [0; 256];
        list.iter().for_each(|text| lengths_by_initial[usize::from(text.as_bytes()[0])] |= bit(text.len() as u32));
        Self { list, lengths_by_initial }
    }

    #[inline(always)]
    pub fn may_hold(&self, token: &Token) -> bool {
        self.lengths_by_initial[token.initial as usize] & bit(token.end - token.start) != 0
    }

    #[inline(always)]
    pub fn holds(&self, node: Node<'_>) -> bool {
        self.may_hold(node.token()) && node.is_any(self.list)
    }
}

#[inline(always)]
fn bit(length: u32) -> u32 {
    1 << (length % 32)
}
