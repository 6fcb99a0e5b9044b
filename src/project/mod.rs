//! The project as plain data: its settings, its files and their roles.

mod config;
mod files;

pub use config::{CONFIG_FILE, Compare, Config, Glob, Strategy, TestSpec};
pub use files::{FileRules, ProjectFile, Role, is_build_output, is_foreign, list_files};
