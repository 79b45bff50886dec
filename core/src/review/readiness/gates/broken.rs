//! The BROKEN gate: it does not build.

use super::{Gate, Outcome};
use crate::language::{Import, ImportKind};
use crate::resolve::Target;
use crate::review::readiness::context::Context;
use crate::review::readiness::facts::scope;
use crate::review::readiness::{Item, Observation, ToolCheck};
use crate::review::{Check, Severity};
use crate::wording::{count, quote};

pub static GATE: Gate = Gate {
    check: Check {
        id: "BROKEN",
        title: "A static build check fails, other than for uninstalled dependencies.",
        why: "Code that does not build ships nothing, however much of it there is.",
        severity: Severity::Warning,
    },
    how: "A compiler or type checker reports an error in shipped source. Without one, it still fires for a manifest \
        that does not parse, a conflict marker, or an import of a file of the project that is not there; but only a \
        tool can clear it.",
    fix: "Mend what the build reports, and run that check in CI.",
    caps: (Item::MechanicalAmbition, 2),
    evaluate,
};

fn evaluate(context: &Context<'_>) -> Outcome {
    let tools = context.tools(ToolCheck::Build);
    let mut errors = tools.observations();
    errors.extend(unreadable_manifests(context).chain(conflicts(context)).chain(missing_modules(context)));
    if !errors.is_empty() {
        return Outcome::Fired(format!("Static checks find {}.", count(errors.len(), "build error")), errors);
    }
    let clear = || Outcome::Clear(format!("No build error is reported by {}.", tools.ran.join(" or ")));
    tools.shortfall("checks the build").map_or_else(clear, Outcome::NotEvaluated)
}

fn unreadable_manifests(context: &Context<'_>) -> impl Iterator<Item = Observation> {
    let packages = context.evidence.packages.own().filter(|package| !package.is_tooling && package.has_metadata());
    packages.filter_map(|package| {
        Some(Observation::at(&package.path, package.malformed.as_ref()?.line, "This manifest does not parse."))
    })
}

fn conflicts(context: &Context<'_>) -> impl Iterator<Item = Observation> {
    // Markers inside a string or a comment are no code line.
    context.source().filter_map(|(file, code)| {
        let line = file.conflict_line.filter(|&line| scope::is_code_line(code, line))?;
        Some(Observation::at(&file.path, line, "A merge conflict is committed."))
    })
}

fn missing_modules(context: &Context<'_>) -> impl Iterator<Item = Observation> {
    let is_missing = |(import, target): &(&Import, &Target)| {
        let is_needed = !import.is_guarded && !import.is_in_test;
        **target == Target::Missing && is_needed && !matches!(import.kind, ImportKind::Mention | ImportKind::Glob)
    };
    context.facts.scope.source.iter().flat_map(move |&index| {
        context.evidence.imports_of(index).filter(is_missing).map(move |(import, _)| {
            let message = format!("{} is imported, but there is no such file.", quote(&import.module));
            Observation::at(&context.evidence.files[index].path, import.line, message)
        })
    })
}
