//! Marks up small Word files, and reads the result with every change accepted and rejected.

#![expect(clippy::unwrap_used, reason = "a fixture that cannot be made fails its test")]

mod file;
mod paragraphs;
mod properties;
mod proposals;
mod schema;
mod sending;
mod tables;
mod versions;
mod words;
