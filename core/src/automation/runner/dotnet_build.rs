//! Builds that are programs for .NET. Their targets are not told apart, so any call may reach their tests.

use super::{Call, Reading, Runner, Tasks};
use crate::automation::Script;
use crate::automation::words::{Arguments, has_part, owned, program_name};

pub static DOTNET_BUILD: Runner = Runner {
    name: "Cake, NUKE and FAKE",
    files: &["*.cake", "cake.cs", "build.cs", "Build.cs", "Build.*.cs", "build/Program.cs", "build.fsx", "build.fs"],
    programs: &["dotnet", "dotnet-cake", "cake", "nuke", "fake"],
    is_documented: false,
    read,
    call,
};

pub const TEST_CALLS: &[&str] =
    &["DotNetTest", "DotNetCoreTest", "DotNet.test", "XUnit2", "NUnit3", "\"dotnet\", \"test", "\"dotnet\", $\"test"];

fn read(_path: &str, text: &str) -> Reading {
    let runs_tests =
        |code: &str| !code.trim_start().starts_with("//") && TEST_CALLS.iter().any(|call| code.contains(call));
    Ok((1..).zip(text.lines()).find(|(_, code)| runs_tests(code)).map(|(line, _)| {
        let mut tasks = Tasks::default();
        tasks.task("build").scripts.push(Script::new(line, "dotnet test"));
        tasks
    }))
}

fn call(words: &[String]) -> Option<Call> {
    let starts_build = match Arguments::of(words, &[]).first() {
        _ if program_name(&words[0]) != "dotnet" => true,
        "cake" | "make" | "nuke" | "fake" | "build.cs" | "cake.cs" => true,
        "run" | "fsi" => words.iter().any(|word| has_part(word, &["build", "cake"]) && !word.starts_with('-')),
        _ => false,
    };
    starts_build.then(|| Call {
        names: owned(["build"]),
        members: Some(Vec::new()),
        is_optional: true,
        ..Call::default()
    })
}
