//! Jenkins. Its triggers are set on the server, so a pipeline is taken to run on each change.

use std::ops::RangeInclusive;

use super::{Frame, Reader, System};
use crate::automation::embedded::{self, Piece};
use crate::automation::variables::Variables;

/// Each with its line.
type Pieces<'p, 'a> = &'p [(u32, Piece<'a>)];

pub static JENKINS: System =
    System { name: "Jenkins", files: &["Jenkinsfile", "Jenkinsfile.*", "*.Jenkinsfile", "*/Jenkinsfile"], read };

fn read(reader: &mut Reader<'_>, frame: &Frame) {
    let text = reader.text(&frame.file).unwrap_or_default();
    let pieces = embedded::pieces(text);
    let mut variables = Variables::default();
    for window in pieces.windows(3) {
        if let [(_, Piece::Name(name)), (_, Piece::Mark('=')), (_, Piece::Text(value))] = window {
            variables.add(name, *value);
        }
    }
    let has = |name| pieces.iter().any(|(_, piece)| *piece == Piece::Name(name));
    let frame = Frame { variables: variables.into(), ..frame.clone() }.in_folder(has("dir").then(|| "*".into()));
    let forgiven = forgiving_blocks(&pieces);
    let drops: Vec<bool> = text.lines().map(drops_status).collect();
    for script in embedded::scripts(text) {
        let block = forgiven
            .get(forgiven.partition_point(|block| *block.end() < script.line))
            .filter(|block| block.contains(&script.line));
        let headings = block.iter().map(|block| (frame.file.clone(), *block.start(), *block.start())).collect();
        let is_tolerated = block.is_some() || drops.get(script.line as usize - 1) == Some(&true);
        reader.add(&Frame { is_tolerated, headings, ..frame.clone() }, script, None);
    }
    let is_only_a_call =
        !has("pipeline") && !has("node") && !has("sh") && pieces.iter().any(|(_, piece)| *piece == Piece::Mark('('));
    if has("Library") || has("library") || is_only_a_call {
        reader.add_foreign(&frame, 1, "shared library");
    }
}

/// A step that is asked for its status does not fail, and here nothing takes that status.
fn drops_status(line: &str) -> bool {
    ["sh ", "sh(", "bat ", "bat("].iter().any(|step| line.trim_start().starts_with(step))
        && line.contains("returnStatus: true")
}

/// The lines of each `catchError` and `try` block that leaves the build a success, in order.
fn forgiving_blocks(mut pieces: Pieces<'_, '_>) -> Vec<RangeInclusive<u32>> {
    let mut blocks = Vec::new();
    while let Some(at) = pieces.iter().position(|(_, piece)| matches!(piece, Piece::Name("catchError" | "try"))) {
        let (block, after) = split_after_block(&pieces[at..]);
        let is_forgiven = match (block[0].1, after.first()) {
            (Piece::Name("try"), Some((_, Piece::Name("catch")))) => only_reports(split_after_block(after).0),
            (Piece::Name("try"), _) => false,
            _ => block
                .windows(3)
                .any(|three| three[0].1 == Piece::Name("buildResult") && three[2].1 == Piece::Text("SUCCESS")),
        };
        blocks.extend(is_forgiven.then(|| block[0].0..=block[block.len() - 1].0));
        pieces = after;
    }
    blocks
}

/// The pieces up to the end of the first block in curly brackets, and the rest.
fn split_after_block<'p, 'a>(pieces: Pieces<'p, 'a>) -> (Pieces<'p, 'a>, Pieces<'p, 'a>) {
    let mut depth = 0;
    let end = pieces.iter().position(|(_, piece)| {
        depth += i32::from(*piece == Piece::Mark('{')) - i32::from(*piece == Piece::Mark('}'));
        depth == 0 && *piece == Piece::Mark('}')
    });
    pieces.split_at(end.map_or(pieces.len(), |end| end + 1))
}

fn only_reports(handler: Pieces<'_, '_>) -> bool {
    let mut body = handler.iter().skip_while(|(_, piece)| *piece != Piece::Mark('{'));
    body.all(|(_, piece)| !matches!(piece, Piece::Name(name) if !matches!(*name, "echo" | "println")))
}
