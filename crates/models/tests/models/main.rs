//! Fetching and running models. Tests that are ignored download small public ones.
#![cfg(test)]

mod architectures;
mod chat;
mod chat_reference;
mod fetching;
mod mock_hub;
mod random_model;
mod templates;
mod tiny;
