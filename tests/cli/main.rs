//! End-to-end tests: the binary, on real files, with real compilers and test frameworks.

mod agreement;
mod class_level;
mod commands;
mod damage;
mod errors;
mod faults;
mod layers;
mod listing;
mod maven;
mod mujava;
mod operators;
mod project;
mod properties;
mod samples;
mod shell;
mod teaching;
