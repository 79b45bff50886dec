//! Jenkins. Its triggers are set on the server, so a pipeline is taken to run on each change.

use std::ops::RangeInclusive;

use super::{Frame, Reader, System};
use crate::automation::embedded::{self, Piece};
use crate::automation::variables::Variables;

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
    for script in embedded::scripts(text) {
        let block = forgiven
            .get(forgiven.partition_point(|block| *block.end() < script.line))
            .filter(|block| block.contains(&script.line));
        let headings = block.iter().map(|block| (frame.file.clone(), *block.start(), *block.start())).collect();
        reader.add(&Frame { is_tolerated: block.is_some(), headings, ..frame.clone() }, script, None);
    }
    let is_only_a_call =
        !has("pipeline") && !has("node") && !has("sh") && pieces.iter().any(|(_, piece)| *piece == Piece::Mark('('));
    if has("Library") || has("library") || is_only_a_call {
        reader.add_foreign(&frame, 1, "shared library");
    }
}

/// The lines of each `catchError` block that leaves the build a success, in order.
fn forgiving_blocks(pieces: &[(u32, Piece<'_>)]) -> Vec<RangeInclusive<u32>> {
    let mut blocks = Vec::new();
    let mut pieces = pieces.iter();
    while let Some((first, _)) = pieces.find(|(_, piece)| *piece == Piece::Name("catchError")) {
        let settings: Vec<Piece<'_>> =
            pieces.by_ref().map(|(_, piece)| *piece).take_while(|piece| *piece != Piece::Mark('{')).collect();
        let mut depth = 1;
        let last = pieces.find(|(_, piece)| {
            depth += i32::from(*piece == Piece::Mark('{')) - i32::from(*piece == Piece::Mark('}'));
            depth == 0
        });
        if settings
            .windows(3)
            .any(|setting| setting == [Piece::Name("buildResult"), Piece::Mark(':'), Piece::Text("SUCCESS")])
        {
            blocks.extend(last.map(|(last, _)| *first..=*last));
        }
    }
    blocks
}
