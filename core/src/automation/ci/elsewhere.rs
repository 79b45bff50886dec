//! Systems that test each change with jobs whose commands are kept elsewhere.

use super::{Frame, Reader, System};

pub static ELSEWHERE: System = System {
    name: "Zuul, PipelineLib, Taskcluster, Tekton, Evergreen and Bitrise (jobs not read)",
    files: &[
        ".zuul.yml",
        "zuul.yml",
        ".zuul.d/*.yml",
        "zuul.d/*.yml",
        ".pipeline/config.yml",
        ".taskcluster.yml",
        ".tekton/*.yml",
        ".evergreen/config.yml",
        "bitrise.yml",
    ],
    read,
};

/// These systems add tags of their own to the format, so the file only has to hold something.
fn read(reader: &mut Reader<'_>, frame: &Frame) {
    let is_setting = |line: &str| line.contains(':') && !line.trim_start().starts_with('#');
    if reader.text(&frame.file).is_some_and(|text| text.lines().any(is_setting)) {
        reader.add_foreign(frame, 1, &frame.file);
    }
}
