//! The rubric itself, for a terminal.

use super::Style;
use super::terminal::{BOLD, DIM, Screen, paint};
use crate::rubric::Term;
use crate::{Criterion, Domain, Release};

/// Why a criterion exists, how it is decided, an example and the fix.
pub fn explanation(criterion: &Criterion, style: &Style<'_>) -> String {
    let mut screen = Screen::new(style.width);
    screen.line(&format!("{}  ", paint(BOLD, criterion.id)), &paint(BOLD, criterion.title));
    let releases = Release::all().iter().filter(|release| release.criterion(criterion.id).is_some());
    let releases: Vec<_> = releases
        .map(|release| format!("{}{}", release.name(), if release.is_core(criterion.id) { " (core)" } else { "" }))
        .collect();
    let (mut how, mut numbers) = (criterion.how.to_owned(), Vec::new());
    for term in Term::read_by(Release::latest().edition, criterion.terms) {
        match term {
            Term::Number(name, number) => numbers.push(format!("{name}: {number}")),
            Term::Rule(sentence) => how = format!("{how} {sentence}"),
            _ => {}
        }
    }
    let numbers = numbers.join("; ");
    let tell = format!("{}: {}", criterion.tell.name(), criterion.tell.meaning());
    let parts = [
        ("Why", criterion.why),
        ("How", &how),
        ("Numbers", &numbers),
        ("Example", criterion.example),
        ("Fix", criterion.fix),
        ("Tell", &tell),
        ("In", &releases.join(", ")),
    ];
    for (label, text) in parts.into_iter().filter(|(_, text)| !text.is_empty()) {
        screen.gap();
        screen.line(&paint(DIM, format!("{label:<9}")), text);
    }
    screen.finish()
}

/// A release's criteria, one to a line.
pub fn catalogue(release: &Release, style: &Style<'_>) -> String {
    let mut screen = Screen::new(style.width);
    screen.line("", &format!("{}, where ● marks the core", paint(BOLD, release.name())));
    for domain in Domain::ALL {
        screen.gap();
        screen.line("", &paint(BOLD, domain.name()));
        for criterion in release.criteria().filter(|criterion| criterion.domain() == domain) {
            screen.line(
                &format!("  {:<8}{} ", criterion.id, if release.is_core(criterion.id) { '●' } else { ' ' }),
                criterion.title,
            );
        }
    }
    screen.finish()
}
