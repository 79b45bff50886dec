mod bare_commands;
pub mod licence;
pub mod manifest_placeholders;
mod own_site;
pub mod placeholder_authors;
pub mod rare_placeholder_authors;
pub mod readme;
pub mod readme_scaffold;
