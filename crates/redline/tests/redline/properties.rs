//! For any file and any edits: rejecting ours gives the file, and accepting them gives the new text.
//! The first half is checked by [`File::marked`].

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use proviso_redline::Edit;

use crate::file::*;

const WORDS: &[&str] =
    &["The ", "fee ", "Term", "s ", "1,500 ", "R&D <x> ", "甲方", "应付款", "，", " ", "😀"];

fn words() -> impl Strategy<Value = String> {
    vec(select(WORDS), 1..5).prop_map(|words| words.concat())
}

/// Runs, in each of the things that Word may put around them.
fn runs() -> impl Strategy<Value = String> {
    let piece = |(kind, words): (u8, String)| match kind {
        0 => styled("<w:b/>", &words),
        1 => {
            styled(r#"<w:i/><w:rPrChange w:id="0" w:author="Them"><w:rPr/></w:rPrChange>"#, &words)
        }
        2 => theirs("ins", 0, &(run(&words) + &styled("<w:b/>", &words))),
        3 => theirs("del", 0, &run(&words)),
        4 => format!("<w:hyperlink>{}</w:hyperlink>", run(&words)),
        5 => field("REF a", &run(&words)),
        6 => format!(r#"<w:fldSimple w:instr="REF b">{}</w:fldSimple>"#, run(&words)),
        7 => format!("<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>", run(&words)),
        8 => styled("<w:vanish/>", &words),
        9 => run(&words).replace("</w:r>", "<w:tab/><w:t>By</w:t></w:r><w:bookmarkEnd/>"),
        _ => run(&words),
    };
    vec((0..13_u8, words()).prop_map(piece), 1..5)
        .prop_map(|runs| run("It ") + &runs.concat() + &run("."))
}

fn block() -> impl Strategy<Value = String> {
    let table = |cells: [String; 4]| {
        let [a, b, c, d] = cells.map(|runs| format!("<w:tc>{}</w:tc>", paragraph(&runs)));
        format!("<w:tbl><w:tr>{a}{b}</w:tr><w:tr>{c}{d}</w:tr></w:tbl><w:p/>")
    };
    prop_oneof![
        4 => runs().prop_map(|runs| paragraph(&runs)),
        1 => (runs(), runs()).prop_map(|(a, b)| paragraph(&(a + "<w:r><w:br/></w:r>" + &b))),
        1 => [runs(), runs(), runs(), runs()].prop_map(table),
    ]
}

fn file(blocks: &[String]) -> File {
    let body = blocks.concat();
    let pieces = body.split(r#"w:id="0""#).enumerate();
    File::of(
        &pieces
            .map(|(n, rest)| if n == 0 { rest.into() } else { format!(r#"w:id="{n}"{rest}"#) })
            .collect::<String>(),
    )
}

/// Lines are left out: the reader runs an unfinished one into the next.
fn words_of(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || c == '|').filter(|it| !it.is_empty()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, max_shrink_iters: 300, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_replacements_can_be_accepted_or_rejected(
        blocks in vec(block(), 1..5),
        cuts in vec(any::<[Index; 2]>(), 1..4),
        news in vec((vec(prop_oneof![words(), Just("\n".to_owned())], 0..3), any::<bool>()), 3),
    ) {
        let file = file(&blocks);
        let text = &file.document.text;
        let mut cuts: Vec<_> = cuts.concat().iter().map(|it| text.floor_char_boundary(it.index(text.len() + 1))).collect();
        cuts.sort_unstable();
        let (mut expected, mut edits) = (text.clone(), Vec::new());
        for (cut, (with, has_comment)) in cuts.chunks(2).zip(news) {
            let comment = has_comment.then(|| "Why?".to_owned());
            edits.push(Edit::Replace { span: cut[0]..cut[1], with: with.concat(), comment });
        }
        for edit in edits.iter().rev() {
            if let Edit::Replace { span, with, .. } = edit {
                expected.replace_range(span.clone(), with);
            }
        }
        let accepted = file.marked(&edits).accepted();
        prop_assert_eq!(file.sent(&edits, &[]).err(), None);
        if text.contains('|') {
            // A word that ran over a cell's border cannot be one again.
            prop_assert_eq!(words_of(&accepted).concat(), words_of(&expected).concat());
        } else {
            prop_assert_eq!(words_of(&accepted), words_of(&expected));
        }
    }

    #[test]
    fn accepting_a_redline_gives_the_new_version(blocks in vec((block(), block(), 0..6_u8), 1..6)) {
        let old: Vec<_> = blocks.iter().map(|it| it.0.clone()).collect();
        let mut new = vec![plain("The end.")];
        for (old, other, fate) in blocks.into_iter().rev() {
            match fate {
                0 => {}
                1 => new.insert(0, other),
                2 => new.insert(0, old + &other),
                3 => new.push(old),
                _ => new.insert(0, old),
            }
        }
        let (old, new) = (file(&old), file(&new));
        let (marked, untracked) = old.redline(&new);
        let accepted = marked.accepted();
        prop_assert_eq!(words_of(&accepted), words_of(&new.document.text), "from {:?}", old.document.text);
        prop_assert_eq!(untracked, [""; 0]);
    }
}
