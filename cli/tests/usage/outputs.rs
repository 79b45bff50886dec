use crate::project::Project;

#[test]
fn one_run_writes_several_files_and_still_reports() {
    let project = Project::demo("slop");
    project
        .run("-f gitlab -o ../quality.json -o ../report.md -o ../report.txt -o ../badge.svg")
        .assert_says(1, " FAIL ");
    for (file, format) in
        [("quality.json", "gitlab"), ("report.md", "markdown"), ("report.txt", "text"), ("badge.svg", "badge")]
    {
        assert_eq!(project.read(&format!("../{file}")), project.run(&format!("--format {format}")).stdout);
    }
    assert_eq!(project.path("..").read_dir().unwrap().count(), 5);
}

#[test]
fn a_run_that_cannot_finish_leaves_the_old_file() {
    let project = Project::demo("clean");
    project.write("../kept.json", "mine");
    let refused = [
        ("missing -o ../kept.json", "no such file"),
        ("-o ../kept.json -o ../absent/b.json", "its folder does not exist"),
        ("-o ../kept.json -o ../repo/../kept.json", "two formats"),
        ("--baseline ../kept.json -o ../kept.json", "also an input"),
        ("-o ../kept.json -o ../report.xyz", "names no format"),
        ("-f json -f sarif", "only one format can go to stdout"),
    ];
    for (words, cause) in refused {
        project.run(words).assert_says(2, cause);
        assert_eq!(project.read("../kept.json"), "mine");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_device_is_not_replaced() {
    let project = Project::demo("clean");
    project.write("../real.md", "old");
    std::os::unix::fs::symlink("real.md", project.path("../link.md")).unwrap();
    project.run("-o ../link.md");
    assert!(project.path("../link.md").is_symlink() && project.read("../real.md").contains("PASS"));
    assert_eq!(project.run("--json -o /dev/stdout").json()["badge"], true);
}
