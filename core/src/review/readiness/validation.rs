//! Checks a saved scorecard's shape and sums.

use super::result::BEST_BAND;
use super::scoring::{self, LEAST_GATES_TO_SHORT_CIRCUIT, Sums};
use super::{GateName, Item, Tenths};
use crate::Error;
use crate::data::{self, Node, Value};
use crate::snapshot::text;
use crate::wording::{count, quote};

const HASH_DIGITS: usize = 32;

/// The first fault of a scorecard in YAML or JSON. Keys beyond those that every scorecard must have are let be.
pub fn validate(bytes: &[u8]) -> Result<(), Error> {
    let root = data::yaml(&text::decode(bytes))
        .map_err(|malformed| Error::new(format!("line {}: it does not parse: {}", malformed.line, malformed.cause)))?;
    if !matches!(root.value, Value::Table(_)) {
        return Err(Error::new("it is not a scorecard: it has no keys"));
    }
    let root = Field { name: String::new(), node: &root };
    check_run(&root)?;
    check_hash(&root)?;

    let scores: Vec<_> = Item::ALL.iter().map(|item| score_of(&root.get(item.key())?)).collect::<Result<_, _>>()?;
    let fired = gates_of(&root.get("gates_triggered")?)?;
    check_short_circuit(&root.get("short_circuited")?, &fired)?;
    for (item, score) in Item::ALL.into_iter().zip(&scores) {
        score.map_or(Ok(()), |score| check_cap(&root.get(item.key())?.get("score")?, item, score, &fired))?;
    }
    check_sums(&root, &Sums::of(scores))
}

struct Field<'a> {
    /// From the root, with dots between the keys.
    name: String,
    node: &'a Node,
}

impl Field<'_> {
    fn get(&self, key: &str) -> Result<Self, Error> {
        let name = if self.name.is_empty() { key.to_owned() } else { format!("{}.{key}", self.name) };
        let mut found = self.node.entries().filter(|(own, _)| *own == key).map(|(_, node)| node);
        match (found.next(), found.next()) {
            (None, _) => Err(Error::new(format!("`{name}` is missing"))),
            (Some(node), None) => Ok(Self { name, node }),
            (_, Some(node)) => Err(Self { name, node }.fault("stands twice")),
        }
    }

    fn fault(&self, problem: &str) -> Error {
        Error::new(format!("line {}: `{}` {problem}", self.node.line, self.name))
    }

    fn demand(&self, holds: bool, wanted: &str) -> Result<(), Error> {
        let written = self.node.text().map(|text| format!("is {}, but ", quote(text))).unwrap_or_default();
        if holds { Ok(()) } else { Err(self.fault(&format!("{written}must be {wanted}"))) }
    }

    /// A plain decimal number in millionths, and the worth of its last digit.
    fn number(&self) -> Option<(u64, u64)> {
        let text = self.node.text()?;
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let is_plain = decimals.bytes().all(|byte| byte.is_ascii_digit());
        let millionths = format!("{}{decimals:0<6.6}", whole.parse::<u32>().ok().filter(|_| is_plain)?);
        Some((millionths.parse().ok()?, 10_u64.pow(6 - decimals.len().min(4) as u32)))
    }

    fn equals(&self, wanted: Tenths) -> bool {
        self.number().is_some_and(|(millionths, _)| millionths == wanted.0 * 100_000)
    }
}

fn check_run(root: &Field<'_>) -> Result<(), Error> {
    let texts = [
        ("project", false),
        ("commit_sha_pinned", true),
        ("rubric_version", false),
        ("scored_at", true),
        ("agent_model", true),
    ];
    for (key, may_be_null) in texts {
        let field = root.get(key)?;
        let is_text = field.node.text().is_some_and(|text| may_be_null || !text.is_empty());
        field.demand(
            is_text || may_be_null && field.node.is_null(),
            if may_be_null { "text or null" } else { "text" },
        )?;
    }
    let tokens = root.get("approx_tokens")?;
    let is_count = tokens.node.text().is_some_and(|text| text.parse::<u64>().is_ok());
    tokens.demand(is_count || tokens.node.is_null(), "a whole number or null")
}

/// A scorecard need not have one.
fn check_hash(root: &Field<'_>) -> Result<(), Error> {
    if root.node.entries().all(|(key, _)| key != "hash") {
        return Ok(());
    }
    let field = root.get("hash")?;
    let is_hash = |text: &str| text.len() == HASH_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    field.demand(field.node.text().is_some_and(is_hash), &format!("{HASH_DIGITS} hexadecimal digits"))
}

fn score_of(block: &Field<'_>) -> Result<Option<u8>, Error> {
    block.demand(matches!(block.node.value, Value::Table(_)), "a block of `score`, `evidence` and `data`")?;
    let score = block.get("score")?;
    let band = (0..=BEST_BAND).find(|&band| score.equals(Tenths::whole(band.into())));
    score.demand(band.is_some() || score.node.is_null(), &format!("a whole number from 0 to {BEST_BAND}, or null"))?;
    let evidence = block.get("evidence")?;
    evidence.demand(evidence.node.texts().any(|text| !text.trim().is_empty()), "text")?;
    let data = block.get("data")?;
    data.demand(matches!(data.node.value, Value::Table(_) | Value::Null), "a table")?;
    Ok(band)
}

fn gates_of(list: &Field<'_>) -> Result<Vec<GateName>, Error> {
    list.demand(matches!(list.node.value, Value::List(_)), "a list")?;
    let mut fired = Vec::new();
    for name in list.node.items().iter().map(|node| node.text().unwrap_or_default()) {
        match GateName::ALL.into_iter().find(|gate| gate.name() == name) {
            None => return Err(list.fault(&format!("names {}, which is no gate", quote(name)))),
            Some(gate) if fired.contains(&gate) => return Err(list.fault(&format!("names {name} twice"))),
            Some(gate) => fired.push(gate),
        }
    }
    Ok(fired)
}

fn check_short_circuit(field: &Field<'_>, fired: &[GateName]) -> Result<(), Error> {
    let wanted = scoring::short_circuits(fired);
    let why = format!("{} fired, and it takes {LEAST_GATES_TO_SHORT_CIRCUIT}", count(fired.len(), "gate"));
    field.demand(if wanted { field.node.is_true() } else { field.node.is_false() }, &format!("{wanted}: {why}"))
}

fn check_cap(field: &Field<'_>, item: Item, score: u8, fired: &[GateName]) -> Result<(), Error> {
    let settled = scoring::settle(item, score, fired);
    let wanted = match fired.iter().find(|gate| gate.cap() == (item, settled)) {
        Some(gate) if !scoring::short_circuits(fired) => format!("at most {settled}, the cap of {}", gate.name()),
        _ => format!("{settled} in this short circuit"),
    };
    field.demand(score == settled, &wanted)
}

fn check_sums(root: &Field<'_>, sums: &Sums) -> Result<(), Error> {
    let exact = [
        ("scored_sub_criteria", Tenths::whole(sums.scored.into()), "the number of scores that are not null"),
        ("total_sub_criteria", Tenths::whole(Item::ALL.len() as u64), "the number of items"),
        ("total", sums.total, "the points of the scores together"),
        ("available", sums.available, "the most that the scored items can earn"),
    ];
    for (key, wanted, meaning) in exact {
        let field = root.get(key)?;
        field.demand(field.equals(wanted), &format!("{wanted}, {meaning}"))?;
    }
    // It may be rounded to any number of decimals.
    let field = root.get("normalized")?;
    let share = (sums.total.0 * 100_000_000).checked_div(sums.available.0).unwrap_or_default();
    let is_near = field.number().is_some_and(|(millionths, step)| millionths.abs_diff(share) * 2 <= step);
    field.demand(is_near, &format!("{}, `total` as a percentage of `available`", sums.normalized))
}
