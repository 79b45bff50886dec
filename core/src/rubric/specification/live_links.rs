//! SPEC-03: links that lead somewhere.

use crate::collections::Map;
use crate::evidence::{Evidence, Files, links};
use crate::path;
use crate::rubric::{Criterion, Fault, Outcome, Tell, Term};
use crate::wording::{count, quote};

pub static CRITERION: Criterion = Criterion {
    id: "SPEC-03",
    tell: Tell::Collapsed,
    title: "Each relative link and image in the docs has its target.",
    why: "A dead link marks a document that was promised and never written, or moved and never followed.",
    how: "Inline, reference and HTML links count, with exact letter case and percent-decoding. A leading slash means \
        the root, and a folder is a target. Footnotes, code, comments, templates and tests' inputs hold no links. In \
        the pages of a documentation site a link may be a route, and is resolved as that site would. Pages with a \
        site's front matter, or that link to each other by route, are a site wherever it is set up. Where routes are \
        more than paths, they are judged only within the sections that are here. An HTML page exists where the \
        document that it is made from does. An agent's instructions may link from the root, and any document into a \
        dependency. Where most of a folder's routes or a site's images of one form fail, yet name files that are \
        here, that form is taken for one that some tool resolves. A pasted diff ends a document's links. A document \
        behind a symbolic link is judged once, where it lives. N/A without docs.",
    example: "`See the [setup guide](docs/setup.md)` where there is no such file.",
    fix: "Point the link at the file's present place, add the file, or remove the link.",
    terms: &[Term::Group(links::TERMS)],
    check,
};

fn check(evidence: &Evidence) -> Outcome {
    if !evidence
        .files
        .documents()
        .any(|(file, document)| document.is_marked_up && !crate::document::kinds::is_licence(&file.path))
    {
        return Outcome::not_applicable("There are no documents.");
    }
    let checked = links::check(&evidence.files);
    let dead: Vec<_> = checked.iter().filter_map(|checked| Some((checked, checked.missing.as_deref()?))).collect();
    let namesakes = if dead.is_empty() { Map::default() } else { only_files_by_name(&evidence.files) };
    let faults = dead.iter().map(|(links::Checked { file, link, .. }, missing)| {
        let kind = if link.is_image { "image" } else { "link" };
        let fault = Fault::at(&file.path, link.line, format!("The {kind} {} leads to nothing.", quote(&link.target)));
        match namesakes.get(&path::name(missing).to_ascii_lowercase()) {
            Some(Some(namesake)) => {
                fault.fixed_by(format!("Point it at {}, if that is the file meant; else remove it.", quote(namesake)))
            }
            _ => fault,
        }
    });
    Outcome::unless(faults.collect(), format!("{} dead of {}", dead.len(), count(checked.len(), "relative link")))
}

/// Each file name in lower case, with its path where only one file has it.
fn only_files_by_name(files: &Files) -> Map<String, Option<&str>> {
    let mut by_name = Map::default();
    for file in files.iter() {
        by_name
            .entry(path::name(&file.path).to_ascii_lowercase())
            .and_modify(|only| *only = None)
            .or_insert(Some(file.path.as_str()));
    }
    by_name
}
