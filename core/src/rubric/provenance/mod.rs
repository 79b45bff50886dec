pub mod agreeing_lockfile;
pub mod commit_subjects;
pub mod locked_versions;
pub mod several_commits;
pub mod version_history;
