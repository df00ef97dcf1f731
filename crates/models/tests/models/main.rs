//! Fetching and running models. Tests that are ignored download small public ones.
#![cfg(test)]

mod chat;
mod chat_reference;
mod fetching;
mod mock_hub;
mod tiny;
