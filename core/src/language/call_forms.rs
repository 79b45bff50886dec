//! How each call in test code is made.

use super::CallForm;
use super::notes::Notes;
use super::suite::Candidate;
use super::syntax::Node;
use super::unseen::{self, Heritage};
use crate::collections::Set;

/// Only a case that has no assertion of its own needs its calls' names read.
pub fn of(calls: &[Node<'_>], delegates: &[Node<'_>], cases: &[Candidate<'_>], notes: &Notes<'_>) -> Vec<CallForm> {
    let mut named = notes.functions.iter().filter(|(name, ..)| !name.is_edge()).peekable();
    let (mut forms, mut function_end) = (Vec::with_capacity(calls.len()), 0);
    for call in calls {
        while let Some((_, extent, _)) = named.next_if(|(_, extent, _)| extent.first.index <= call.index) {
            function_end = function_end.max(extent.end.index);
        }
        let rows = if call.index < function_end { 0 } else { rows_of(*call) };
        forms.push(CallForm { is_qualified: call.is_member(), may_check: true, rows });
    }
    for checks in cases.iter().map(|candidate| &candidate.case.checks) {
        for form in &mut forms[checks.calls.clone()] {
            (form.may_check, form.rows) = (form.may_check && checks.assertions == 0, 0);
        }
    }
    let (delegates, heritage) =
        (delegates.iter().map(|call| call.index).collect::<Set<usize>>(), Heritage::of(notes.tree));
    for (form, call) in forms.iter_mut().zip(calls).filter(|(form, _)| form.may_check) {
        form.may_check = delegates.contains(&call.index)
            || unseen::is_named_as_check(*call)
            || heritage.is_some_and(|heritage| heritage.may_supply(*call));
    }
    forms
}

/// A table is an argument, or a value of one: `check([…])` or `check({ cases: […] })`.
fn rows_of(call: Node<'_>) -> u16 {
    let mut rows = 0;
    for argument in call.next().inside().siblings() {
        let values = argument.inside().siblings().take_while(|_| argument.is("{"));
        for table in values.filter(|value| value.previous().is(":")).chain([argument]).filter(|node| node.is("[")) {
            rows += table.inside().siblings().filter(|row| row.is_any(&["{", "["])).count();
        }
    }
    rows.clamp(1, u16::MAX.into()) as u16
}
