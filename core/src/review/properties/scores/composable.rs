//! Composable: modules meet at declared interfaces, depend one way, and do not repeat each other.

use crate::collections::Set;
use crate::evidence::cycles::Cycles;
use crate::evidence::duplicates::{self, Text};
use crate::evidence::{Evidence, File};
use crate::path;
use crate::review::properties::judgement::Judgement;
use crate::review::properties::survey::Survey;
use crate::review::properties::survey::source::is_shipped;
use crate::review::properties::{Definition, Meanings, Observation, Property};
use crate::review::words::Phrases;
use crate::review::{Check, Severity};
use crate::rubric::repetition;
use crate::wording::{count, quote};

const MOST_PERCENT_OF_LITTLE: u64 = 5;
const MOST_PERCENT_OF_MODERATE: u64 = 10;
const HEADER_EXTENSIONS: &[&str] = &["h", "hh", "hpp", "hxx", "h++"];
const INTERFACE_HEADINGS: Phrases = "interface|interfaces|api|contracts|ports";

pub static DEFINITION: Definition = Definition {
    property: Property::Composable,
    check: Check {
        id: "Composable",
        title: "The parts cannot be changed apart",
        why: "Where modules reach into each other, each change is a change to all.",
        severity: Severity::Info,
    },
    anchors: [
        "no declared interfaces, with cycles or heavy duplication",
        "some of: interfaces, one-way dependencies, little duplication",
        "interfaces, one-way dependencies and little duplication",
    ],
    meanings: Meanings {
        development: [
            "a change in one module needs knowledge of the rest",
            "A module can be built against its neighbours' interfaces.",
        ],
        staging: ["parts can be tested only all together", "Parts can be tested alone."],
        production: ["a fault that was fixed in one copy lives on in another", "A fix is made once."],
        later_change: [
            "replacing a part means rewriting its neighbours",
            "A part can be replaced behind its interface.",
        ],
        outside_users: ["like features behave unalike", "Like features behave alike."],
        company: ["little of the work can be used again", "Parts can serve the next product."],
        team: ["people's changes collide", "People can work side by side."],
    },
    question: "Could you replace one module knowing only its interface?",
    judge,
};

fn judge(survey: &Survey<'_>) -> Judgement {
    let mut judgement = Judgement::default();
    let has_interfaces = judgement.need(
        interface(survey),
        "No interface is declared, in code, in a contract or in a document.",
        "Declare the interfaces at which the modules meet.",
    );
    if !survey.has_source() {
        judgement.blame(Observation::anywhere("There is no source that can be read."), "Add source that can be read.");
        return judgement.unknown();
    }
    let has_cycles = judgement.object(cycles(survey.evidence), "Break each import cycle, so that imports run one way.");
    if !has_cycles {
        judgement.credit(Observation::anywhere("No import cycle was found."));
    }
    let copied = copied_percent(survey.evidence, &mut judgement);
    let is_tangled = has_cycles || copied > MOST_PERCENT_OF_MODERATE;
    judgement.earning(has_interfaces || !is_tangled, has_interfaces && !has_cycles && copied <= MOST_PERCENT_OF_LITTLE)
}

fn interface(survey: &Survey<'_>) -> Option<Observation> {
    let declared = &survey.source.interfaces;
    let in_code = declared.first().map(|(file, line)| {
        Observation::at(&file.path, *line, format!("Interfaces are declared, in {}.", count(declared.len(), "file")))
    });
    let in_contract = || Some(Observation::at(survey.contracts.first()?.path, 1, "A contract declares an interface."));
    let in_manifest = || {
        let package = survey.evidence.packages.own().find(|package| package.file_name() == "package.json")?;
        let (line, _) = survey.settings.at(&package.path)?.lines().find(|(_, line)| line.contains("\"exports\""))?;
        Some(Observation::at(&package.path, line, "The package declares what it exports."))
    };
    let in_document = || {
        let lead = "An interface is described";
        survey.governing().find_map(|page| Some(page.cite(page.section(INTERFACE_HEADINGS)?, lead)))
    };
    let in_header = || {
        let is_header = |file: &&File| is_shipped(file) && HEADER_EXTENSIONS.contains(&path::extension(&file.path));
        let header = survey.evidence.files.iter().find(is_header)?;
        Some(Observation::at(&header.path, 1, "A header declares an interface."))
    };
    in_code.or_else(in_contract).or_else(in_manifest).or_else(in_document).or_else(in_header)
}

/// One import of each cycle.
fn cycles(evidence: &Evidence) -> Vec<Observation> {
    let (cycles, files, mut seen) = (Cycles::find(evidence), &evidence.files, Set::default());
    let found = (0..files.len()).filter(|&index| is_shipped(&files[index])).filter_map(|index| {
        let cycle = cycles.of(index).filter(|&cycle| seen.insert(cycle))?;
        let (line, to) = cycles.imports(index).iter().find(|(_, to)| cycles.of(*to) == Some(cycle))?;
        let size = count(cycles.members(cycle).len(), "file");
        let message = format!("This import of {} is part of a cycle of {size}.", quote(&files[*to].path));
        Some(Observation::at(&files[index].path, *line, message))
    });
    found.collect()
}

/// Rounded up, so that a share just over a limit is over it.
fn copied_percent(evidence: &Evidence, judgement: &mut Judgement) -> u64 {
    let shipped = evidence.files.source().filter(|(file, _)| is_shipped(file));
    let texts: Vec<_> = shipped.map(|(file, code)| Text { file, lines: &code.lines }).collect();
    let blocks = duplicates::blocks(&texts, &repetition::BLOCKS);
    let total: usize = texts.iter().map(|text| text.lines.len()).sum();
    let copied: usize = blocks.iter().map(|block| block.copied_lines).sum();
    let percent = (copied as u64 * 100).div_ceil(total.max(1) as u64);
    let share = format!("Copies make up {copied} of {} ({percent}%)", count(total, "source line"));
    match blocks.iter().max_by_key(|block| block.copied_lines).filter(|_| percent > MOST_PERCENT_OF_LITTLE) {
        Some(block) => {
            let message = format!("{share}. This block also stands in {}.", quote(&block.twin.path));
            judgement.blame(Observation::at(&block.file.path, block.first_line, message), "Share the copied code.");
        }
        None => judgement.credit(Observation::anywhere(share + ".")),
    }
    percent
}
