pub mod agent_instructions;
pub mod no_stubs;
pub mod reached_source;
pub mod resolved_imports;
pub mod used_dependencies;
pub mod wired_paths;
