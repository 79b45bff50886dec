//! Tasks that are decorated Python functions: the sessions of nox, and the tasks of Invoke.

use super::{Call, Reading, Runner, Tasks};
use crate::automation::embedded::{self, Piece};
use crate::automation::words::{Arguments, owned};

pub static NOX: Runner =
    Runner { name: "nox", files: &["noxfile.py"], programs: &["nox"], is_documented: false, read, call };
pub static INVOKE: Runner = Runner {
    name: "Invoke",
    files: &["tasks.py"],
    programs: &["invoke", "inv"],
    is_documented: false,
    read: |path, text| if text.contains("invoke") { read(path, text) } else { Ok(None) },
    call: |words| Some(Call::of_operands(&Arguments::of(words, &[]).operands)),
};

fn read(_path: &str, text: &str) -> Reading {
    let pieces = embedded::pieces(text);
    let mut scripts = embedded::scripts(text).into_iter().peekable();
    let (mut tasks, mut function, mut aliases, mut is_decorator) = (Tasks::default(), "", Vec::new(), false);
    for (index, &(line, piece)) in pieces.iter().enumerate() {
        while let Some(script) = scripts.next_if(|script| script.line <= line) {
            tasks.task(function).scripts.push(script);
        }
        let following = |distance: usize| pieces.get(index + distance).map(|(_, piece)| *piece);
        match (piece, following(1), following(2)) {
            (Piece::Mark('@'), ..) => is_decorator = true,
            (Piece::Name("name"), Some(Piece::Mark('=')), Some(Piece::Text(alias))) if is_decorator => {
                aliases.push(alias)
            }
            (Piece::Name("def"), Some(Piece::Name(name)), _) => {
                function = name;
                tasks.default.extend(std::mem::take(&mut is_decorator).then(|| name.to_owned()));
                for alias in owned(aliases.drain(..)).into_iter().chain([name.replace('_', "-")]) {
                    tasks.task(&alias).needs.push(name.to_owned());
                }
            }
            (Piece::Name(called), Some(Piece::Mark('(')), Some(Piece::Text(session)))
                if called.ends_with(".notify") =>
            {
                tasks.task(function).needs.push(session.to_owned())
            }
            (Piece::Name(called), Some(Piece::Mark('(')), _) if !called.contains('.') => {
                tasks.task(function).needs.push(called.to_owned())
            }
            _ => {}
        }
    }
    let chosen =
        pieces.iter().map(|(_, piece)| *piece).skip_while(|piece| *piece != Piece::Name("nox.options.sessions"));
    let chosen = chosen.take_while(|piece| !matches!(piece, Piece::Mark(']' | ')' | '@')));
    let chosen = owned(chosen.filter_map(|piece| if let Piece::Text(name) = piece { Some(name) } else { None }));
    Ok(Some(Tasks { default: if chosen.is_empty() { tasks.default } else { chosen }, ..tasks }))
}

/// A session may be named with its Python version and its parameters, as in `tests-3.12(django=5)`.
fn call(words: &[String]) -> Option<Call> {
    let arguments =
        Arguments::of(words, &["-f", "--noxfile", "-p", "--python", "--force-python", "-db", "-k", "-t", "--tags"]);
    let sessions = arguments
        .operands
        .iter()
        .copied()
        .chain(arguments.values(&["--session", "--sessions"]).filter(|name| !name.is_empty()));
    let bare = |session: &str| {
        ["(", "-3", "-py", "-$"].iter().fold(session, |name, mark| name.split(mark).next().unwrap_or(name)).to_owned()
    };
    let names = if arguments.has(&["-k", "-t", "--tags"]) { owned(["*"]) } else { sessions.map(bare).collect() };
    let call = Call { names, file: arguments.value(&["-f", "--noxfile"]), ..Call::default() };
    (!arguments.has(&["-l", "--list", "--install-only", "--version"])).then_some(call)
}
