//! Lists what redaction would mask in text files, each value in its setting, and times the search.
//! `proviso read FILE` gives the text of any other file.
//!
//!     cargo run --release -p proviso-masking --example masks -- FILE...

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use proviso_masking::{Findings, Register};

const SETTING: usize = 45;

fn main() -> std::io::Result<()> {
    let start = Instant::now();
    Findings::of("Attn: Edda Marrowby, 1 Larch Road, Leeds | Tel\n联系人：张伟");
    let set_up = start.elapsed();

    let (mut counts, mut bytes, mut spent) = (BTreeMap::new(), 0, Duration::ZERO);
    for path in std::env::args_os().skip(1) {
        let text = std::fs::read_to_string(path)?;
        let start = Instant::now();
        let findings = Findings::of(&text);
        spent += start.elapsed();
        let found = Register::new([(0, &findings)]).find(&text);
        bytes += text.len();
        for (span, kind) in found {
            let before =
                &text[text.floor_char_boundary(span.start.saturating_sub(SETTING))..span.start];
            let after = &text[span.end..text.floor_char_boundary(span.end + SETTING)];
            let line = format!("{before}«{}»{after}", &text[span]);
            println!("{kind:?}\t{}", line.split_whitespace().collect::<Vec<_>>().join(" "));
            *counts.entry(format!("{kind:?}")).or_insert(0) += 1;
        }
    }
    eprintln!("{} masks in {bytes} bytes: {counts:?}", counts.values().sum::<u32>());
    eprintln!(
        "{set_up:.1?} to set up, {:.2?} for 30 KB",
        spent.mul_f64(30e3 / bytes.max(1) as f64)
    );
    Ok(())
}
