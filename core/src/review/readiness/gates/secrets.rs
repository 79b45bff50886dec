//! SECRETS: a credential was committed.

use super::{Gate, Outcome};
use crate::review::readiness::Item;
use crate::review::readiness::context::Context;
use crate::review::{Check, Severity};
use crate::wording::count;

pub static GATE: Gate = Gate {
    check: Check {
        id: "SECRETS",
        title: "A secret is anywhere in the history.",
        why: "Deleting a credential leaves it in every clone.",
        severity: Severity::Warning,
    },
    how: "Issuers' tokens, private keys, passwords in addresses and credentials in assignments are looked for in every \
        version of every shipped file, settings included, in the commits that the head reaches. Placeholders are \
        spared. Where the history is unavailable or past a ceiling, it can fire but cannot be clear.",
    fix: "Revoke the credential, and read its successor from the environment or a secret store.",
    caps: (Item::Maintainability, 2),
    evaluate,
};

fn evaluate(context: &Context<'_>) -> Outcome {
    let secrets = context.secrets();
    match &context.facts.leaks.coverage {
        _ if !secrets.is_empty() => {
            Outcome::Fired(format!("It has committed {}.", count(secrets.len(), "secret")), secrets)
        }
        Ok(searched) => Outcome::Clear(format!("There is none in {searched}.")),
        Err(gap) => Outcome::NotEvaluated(format!("There is none in what was read, but {gap}.")),
    }
}
