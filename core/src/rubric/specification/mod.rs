pub mod debt_markers;
pub mod decision_status;
pub mod design_note;
pub mod documented_commands;
pub mod live_links;
