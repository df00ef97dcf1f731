//! A quick pass over every target, the same each time: its seeds, and splices of them.

use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{TARGETS, read, word};

const ODD: &[&str] =
    &["", "-1", "0", "4294967296", "99999999999999999999", "十", "İ", "\n", "\u{202e}"];

fn seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = fs::read_dir(format!("{}/seeds/{target}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut paths = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// A seed in which some stretches have given way to others, or to something odd.
fn spliced(seeds: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let stretch = || (any::<Index>(), 0..40_usize);
    let splices = vec((stretch(), stretch(), select(ODD)), 1..8);
    (select(seeds), splices).prop_map(|(mut bytes, splices)| {
        for (out, other, odd) in splices {
            let [out, other] = [out, other].map(|(at, length)| {
                let start = at.index(bytes.len() + 1);
                start..bytes.len().min(start + length)
            });
            let with = [odd.as_bytes(), &bytes[other]].concat();
            bytes.splice(out, with);
        }
        bytes
    })
}

#[test]
fn every_target_holds_on_its_seeds_and_on_splices_of_them() {
    for (name, target) in TARGETS {
        println!("{name}");
        let seeds = seeds(name);
        seeds.iter().for_each(|seed| target(seed));
        let config = Config {
            cases: 100,
            max_shrink_iters: 50,
            rng_seed: RngSeed::Fixed(2),
            failure_persistence: None,
            ..Config::default()
        };
        let run = |bytes: Vec<u8>| {
            target(&bytes);
            Ok(())
        };
        TestRunner::new(config).run(&spliced(seeds), run).unwrap();
    }
}

#[test]
fn the_word_seed_gets_through_to_the_reader() {
    let docx = word::file(include_str!("../seeds/word/lease"));
    let text = read("a.docx", &docx).unwrap().text;
    for words in ["1. Rent", "(a) The Tenant", "Paid in advance", "Too high"] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
}
