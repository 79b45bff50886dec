//! The pages of the manual that are made from the code.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use assessor_core::properties::{DEFINITIONS, PATHOLOGIES, Pathology, RULES};
use assessor_core::{Domain, Release, Tell, render};
use serde_json::Value;

const NOTICE: &str = "<!-- Generated from the code by `cargo regenerate`. Do not edit. -->";

pub fn files() -> Vec<(String, String)> {
    let releases: Vec<Value> =
        Release::all().iter().map(|release| serde_json::from_str(&release.definitions()).unwrap()).collect();
    vec![
        ("docs/rubric.md".to_owned(), rubric(&releases)),
        ("docs/support.md".to_owned(), support(&releases)),
        ("docs/properties.md".to_owned(), seven_properties()),
        ("docs/readiness-tables.md".to_owned(), format!("{NOTICE}\n\n{}", assessor_core::readiness::manual())),
        ("docs/verdict.schema.json".to_owned(), render::json_schema()),
    ]
}

fn items(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    cells.into_iter().map(|cell| format!("| {} ", cell.as_ref().replace('|', "\\|"))).collect::<String>() + "|\n"
}

fn table(head: &[&str], rows: impl Iterator<Item = String>) -> String {
    row(head) + &row(head.iter().map(|_| "---")) + &rows.collect::<String>()
}

pub fn rubric(releases: &[Value]) -> String {
    let all = releases.iter().flat_map(|release| items(&release["criteria"]));
    let domain_of = |id: &str| Domain::ALL.iter().position(|domain| id.starts_with(domain.prefix()));
    let criteria: BTreeMap<_, _> =
        all.map(|criterion| ((domain_of(text(&criterion["id"])), text(&criterion["id"])), criterion)).collect();
    let tells = table(&["Tell", "Meaning"], Tell::ALL.into_iter().map(|tell| row([tell.name(), tell.meaning()])));
    let head: Vec<&str> =
        ["ID", "Met when"].into_iter().chain(releases.iter().map(|release| text(&release["name"]))).collect();
    let overview = table(&head, criteria.values().map(|criterion| overview_row(criterion, releases)));
    let mut page =
        format!("{NOTICE}\n\n{}\n{tells}\n## The criteria\n\n{overview}", include_str!("rubric-preface.md.in"));
    for (index, domain) in Domain::ALL.into_iter().enumerate() {
        write!(page, "\n## {}\n", domain.name()).unwrap();
        page.extend(
            criteria
                .iter()
                .filter(|((own, _), _)| *own == Some(index))
                .map(|(_, criterion)| section(criterion, releases)),
        );
    }
    let reading = terms(releases, |release| Some(&release["reading"]));
    format!("{page}\n{}\n{reading}", include_str!("rubric-reading.md.in"))
}

fn overview_row(criterion: &Value, releases: &[Value]) -> String {
    let id = text(&criterion["id"]);
    let standings =
        releases.iter().map(|release| match items(&release["criteria"]).iter().find(|member| member["id"] == id) {
            Some(member) if member["core"] == true => "**core**",
            Some(_) => "applies",
            None => "",
        });
    row([format!("[{id}](#{})", id.to_lowercase()).as_str(), text(&criterion["title"])].into_iter().chain(standings))
}

fn section(criterion: &Value, releases: &[Value]) -> String {
    let [id, title, why, how, example, fix, tell] =
        ["id", "title", "why", "how", "example", "fix", "tell"].map(|key| text(&criterion[key]));
    let terms = terms(releases, |release| {
        Some(&items(&release["criteria"]).iter().find(|member| member["id"] == id)?["terms"])
    });
    let terms = if terms.is_empty() {
        terms
    } else {
        format!("\n<details><summary>Numbers and lists</summary>\n\n{terms}\n</details>\n")
    };
    format!("\n### {id}\n\n**{title}** {why}\n\n{how}\n\n- Fails: {example}\n- Fix: {fix}\n- Tell: {tell}\n{terms}")
}

/// One item of a list for each term, under the first release that reads it.
fn terms<'a>(releases: &'a [Value], list_of: impl Fn(&'a Value) -> Option<&'a Value>) -> String {
    let (mut page, mut seen) = (String::new(), BTreeSet::new());
    for (index, (release, list)) in releases.iter().filter_map(|release| Some((release, list_of(release)?))).enumerate()
    {
        let added: String = items(list).iter().map(term).filter(|line| seen.insert(line.clone())).collect();
        if index > 0 && !added.is_empty() {
            write!(page, "\nFrom `{}`:\n\n", text(&release["name"])).unwrap();
        }
        page += &added;
    }
    page
}

fn term(term: &Value) -> String {
    let (kind, value) = term.as_object().and_then(|term| term.iter().next()).expect("a tagged term");
    let stated = match kind.as_str() {
        "Rule" => return format!("- {}\n", text(value)),
        "Number" => value[1].to_string(),
        "List" => words(&value[1]),
        _ => items(&value[1])
            .iter()
            .map(|pair| format!("{} → {}", code(text(&pair[0])), words(&pair[1])))
            .collect::<Vec<_>>()
            .join("; "),
    };
    format!("- {}: {stated}\n", text(&value[0]))
}

fn code(word: &str) -> String {
    match word {
        "" => "(empty)".to_owned(),
        _ if word.contains('`') => format!("`` {word} ``"),
        _ => format!("`{word}`"),
    }
}

fn words(list: &Value) -> String {
    items(list).iter().map(|word| code(text(word))).collect::<Vec<_>>().join(", ")
}

fn seven_properties() -> String {
    let anchors = DEFINITIONS.iter().map(|definition| row([definition.check.id].into_iter().chain(definition.anchors)));
    let rules = RULES.iter().map(|rule| row([rule.check.id, rule.check.title, rule.check.why]));
    let pathology = |pathology: &Pathology| {
        let signs = pathology.signs.iter().map(|(property, scores)| format!("{} {scores:?}", property.name()));
        let name = format!("{:02} {}", pathology.number, pathology.name);
        row([name.as_str(), &signs.collect::<Vec<_>>().join(", "), &pathology.tier.to_string(), pathology.remedy])
    };
    let page = include_str!("properties.md.in")
        .replace("{anchors}\n", &table(&["Property", "0", "1", "2"], anchors))
        .replace("{rules}\n", &table(&["ID", "Rule", "What breaks it, and the cost"], rules))
        .replace(
            "{pathologies}\n",
            &table(&["Pathology", "At scores", "Tier", "Remedy"], PATHOLOGIES.iter().map(pathology)),
        );
    format!("{NOTICE}\n\n{page}")
}

fn support(releases: &[Value]) -> String {
    let latest = releases.last().expect("a release");
    let tables = items(&latest["support"]).iter().enumerate().map(|(index, support)| {
        let head: Vec<&str> = items(&support["columns"]).iter().map(text).chain(["Since"]).collect();
        let rows = items(&support["rows"]).iter().map(|cells| {
            let first = releases
                .iter()
                .find(|release| items(&release["support"][index]["rows"]).iter().any(|other| other[0] == cells[0]));
            let listed = items(cells)[1..].iter().map(words);
            row([text(&cells[0][0]).to_owned()]
                .into_iter()
                .chain(listed)
                .chain(first.map(|release| text(&release["name"]).to_owned())))
        });
        format!("\n## {}s\n\n{}", head[0], table(&head, rows))
    });
    let opening = "Source in any other language is counted, and named in the report. A repository with no source that the release reads cannot pass.";
    format!("{NOTICE}\n\n# What is read\n\n{opening}\n{}", tables.collect::<String>())
}
