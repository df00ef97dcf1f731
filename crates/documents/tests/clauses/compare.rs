use proptest::prelude::*;
use proptest::sample::Index;
use proviso_documents::ChangeFlag::{Amount, Date, Law, Negation, Number, Period};
use proviso_documents::ChangeKind::{Added, Changed, Moved, Removed};
use proviso_documents::{ChangeKind, ClauseVersion, ComparedClause, Document, compare};

fn changes(old: &str, new: &str) -> Vec<ComparedClause> {
    compare(&Document::from_text(old), &Document::from_text(new)).changes().cloned().collect()
}

fn marked(side: &Option<ClauseVersion>) -> Vec<&str> {
    side.iter()
        .flat_map(|side| &side.segments)
        .filter(|s| s.changed)
        .map(|s| s.text.as_str())
        .collect()
}

fn kinds(changes: &[ComparedClause]) -> Vec<ChangeKind> {
    changes.iter().map(|change| change.kind).collect()
}

#[test]
fn the_redline_is_by_word_and_flags_what_alters_the_deal() {
    let old = "1. Fees. The Customer shall pay $1,500 within thirty (30) days.\n2. Term. This Agreement ends on 30 June 2027.\n3. Assignment. The Supplier may assign its rights promptly.";
    let new = "1. Fees. The Customer shall pay $15,000 within thirty (30) business days.\n2. Term. This Agreement ends on 30 July 2027.\n3. Assignment. The Supplier may not assign its rights.";
    let found = changes(old, new);
    let flags: Vec<_> = found.iter().map(|change| change.flags.clone()).collect();
    assert_eq!(flags, [vec![Period, Amount], vec![Date], vec![Negation]]);
    assert_eq!(
        (marked(&found[0].old), marked(&found[0].new)),
        (vec!["1,500"], vec!["15,000", "business"])
    );
    assert_eq!(
        found[1].new.as_ref().unwrap().text(),
        "2. Term. This Agreement ends on 30 July 2027."
    );
}

#[test]
fn chinese_is_compared_by_character() {
    let old = "第一条 付款\n甲方应在三十日内支付人民币10万元。\n第二条 转让\n乙方可以转让本合同。";
    let new = "第一条 保密\n双方对商业秘密负有保密义务。\n第二条 付款\n甲方应在六十日内支付人民币１０万元。\n第三条 转让\n乙方不可以转让本合同。";
    let found = changes(old, new);
    assert_eq!(kinds(&found), [Added, Changed, Changed]);
    assert_eq!((marked(&found[1].old), marked(&found[1].new)), (vec!["三"], vec!["六"]));
    assert_eq!((&found[1].flags, &found[2].flags), (&vec![Period], &vec![Negation]));
}

#[test]
fn layout_and_typography_are_not_changes() {
    let old = "1. Scope of work\nThe Supplier’s “Services” are non-exclusive and cover: (a) hosting of the site; and (b) support by telephone.\n\nThe first report is due in May. Each later one follows a month after. All are in writing.";
    let new = "Article I SCOPE OF WORK\n\nThe Supplier's \"Services\" are non- exclusive and cover:\n\n(a) hosting of the site; and\n\n(b) support by telephone.\n\nThe first report is due in May.\n\nEach later one follows a month after. All are in writing.";
    assert_eq!(changes(old, new), []);
    assert_eq!(changes(new, old), []);
}

#[test]
fn a_split_paragraph_with_an_edit_is_one_change() {
    let [a, b, c] = [
        "The rent is due on the first day of each month.",
        "The tenant keeps the garden in good order.",
        "The landlord insures the building against fire.",
    ];
    let found =
        changes(&format!("{a} {b} {c}"), &format!("{a}\n\n{}\n\n{c}", b.replace("garden", "roof")));
    assert_eq!(kinds(&found), [Changed]);
    assert_eq!(marked(&found[0].new), ["roof"]);
}

#[test]
fn a_reference_changes_only_when_it_points_elsewhere() {
    let contract = |first: usize, target: usize| {
        format!(
            "{first}. Fees. The fees are fixed.\n{}. Audit. The books are open.\n{}. Survival. Section {target} survives the end of this Agreement.",
            first + 1,
            first + 2
        )
    };
    let inserted =
        |target| format!("1. Notices. They must be in writing.\n{}", contract(2, target));
    assert_eq!(kinds(&changes(&contract(1, 1), &inserted(2))), [Added]);
    assert_eq!(kinds(&changes(&contract(1, 1), &inserted(3))), [Added, Changed]);
}

#[test]
fn a_section_moves_with_its_subclauses_as_one_change() {
    let audit = |n: usize, days: usize| {
        format!(
            "{n}. Audit\n{n}.1 The books stay open for {days} days.\n{n}.2 The auditor is independent.\n"
        )
    };
    let rest = |n: usize| {
        format!(
            "{n}. Fees\n{n}.1 Fees are fixed.\n{n}.2 Tax is extra.\n{n}.3 Invoices are monthly.\n{n}.4 Interest accrues daily.\n"
        )
    };
    let found = changes(&(audit(1, 30) + &rest(2)), &(rest(1) + &audit(2, 90)));
    assert_eq!(kinds(&found), [Moved]);
    assert_eq!((marked(&found[0].new), &found[0].flags), (vec!["90"], &vec![Period]));
}

#[test]
fn a_paragraph_can_move_into_another_clause_and_a_new_one_changes_its_clause() {
    let tax = "All prices are stated without value added tax.\n";
    let contract = |fees: &str, term: &str| {
        format!(
            "1. Fees\nThey are fixed.\n{fees}2. Audit\nThe books are open.\n3. Term\nIt lasts a year.\n{term}"
        )
    };
    assert_eq!(kinds(&changes(&contract(tax, ""), &contract("", tax))), [Moved]);
    let found = changes(&contract("", ""), &contract(tax, ""));
    assert_eq!((kinds(&found), marked(&found[0].new).concat().trim()), (vec![Changed], tax.trim()));
}

#[test]
fn a_rewritten_clause_keeps_its_heading_and_an_unrelated_one_is_replaced() {
    let old = "1. Law. English statutes govern everything here.\n2. Gifts. Nobody accepts presents from bidders.";
    let new = "1. Law. Disputes follow the rules of New York.\n2. Parking. Visitors use the lower garage.";
    assert_eq!(kinds(&changes(old, new)), [Changed, Removed, Added]);
}

#[test]
fn a_number_that_no_added_or_removed_clause_accounts_for_is_a_change() {
    let contract = |second: u32| {
        format!("1. Fees are fixed.\n{second}. The books are open.\n{}. Tax is extra.", second + 1)
    };
    let found = changes(&contract(2), &contract(3));
    assert_eq!((kinds(&found), &found[0].flags), (vec![Changed], &vec![Number]));
    assert_eq!((marked(&found[0].old), marked(&found[0].new)), (vec!["2."], vec!["3."]));
}

#[test]
fn a_change_of_law_or_courts_is_flagged_and_one_in_the_next_sentence_is_not() {
    let english = "1. This Agreement is governed by the laws of England. Notices go by post.";
    let flags = |old: &str, from, to| changes(old, &old.replace(from, to)).remove(0).flags;
    assert_eq!(flags(english, "England", "Delaware"), [Law]);
    assert_eq!(flags(english, "post", "courier"), []);
    assert_eq!(flags("第一条 争议提交北京仲裁委员会仲裁。", "北京", "上海"), [Law]);
}

const ENGLISH: &str = "supplier customer shall deliver goods notice written party days fee invoice audit records licence terminate breach remedy costs within after before reasonable consent service level report insurance claim loss data secure the of to any and";
const CHINESE: &str = "甲方 乙方 应当 交付 货物 通知 书面 费用 发票 审计 记录 许可 解除 违约 补救 成本 之前 合理 同意 服务 报告 保险 索赔 损失 数据 安全 的 任何 以及 期限 验收 质量";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Edit {
    Keep,
    Reword,
    Remove,
    Add,
}

/// Numbers the clauses in one of several styles, and wraps English lines at `width`.
fn print(clauses: &[Vec<usize>], chinese: bool, style: usize, width: usize) -> String {
    let mut text = String::new();
    for (i, clause) in clauses.iter().enumerate() {
        let words: Vec<&str> = if chinese { CHINESE } else { ENGLISH }.split(' ').collect();
        let words = clause.iter().map(|word| {
            words.get(word % 1000 % words.len()).filter(|_| *word < 1000).unwrap_or(if chinese {
                &"修订"
            } else {
                &"amended"
            })
        });
        let number = [
            format!("{}.", i + 1),
            format!("{}.{}", i / 4 + 1, i % 4 + 1),
            if chinese { format!("第{}条", i + 1) } else { format!("Section {}.", i + 1) },
        ];
        text += &number[style];
        text += if chinese { " " } else { " Each" };
        for word in words {
            let column = text.len() - text.rfind('\n').unwrap_or(0);
            text += if chinese {
                ""
            } else if column + word.len() > width {
                "\n"
            } else {
                " "
            };
            text += word;
        }
        text += if chinese { "。\n\n" } else { ".\n\n" };
    }
    text
}

proptest! {
    #![proptest_config(crate::seeded(120))]

    #[test]
    fn random_edits_are_reported_and_nothing_else(
        plan in prop::collection::vec(
            (prop::collection::vec(0..1000usize, 16..40), prop_oneof![6 => Just(Edit::Keep), 2 => Just(Edit::Reword), 1 => Just(Edit::Remove), 1 => Just(Edit::Add)], any::<Index>()),
            20..40,
        ),
        travel in prop::option::of((any::<Index>(), any::<bool>())),
        chinese: bool,
        styles in (0..3usize, 0..3usize),
        widths in (60..200usize, 60..200usize),
    ) {
        // A removal beside an addition may fairly be read as a rewrite, so a contract has only one of the two kinds nearby.
        let plan: Vec<_> = plan.iter().enumerate().map(|(i, (words, edit, at))| {
            let allowed = if i < 8 { *edit != Edit::Add } else if i < 14 { matches!(edit, Edit::Keep | Edit::Reword) } else { *edit != Edit::Remove };
            (words, if allowed { *edit } else { Edit::Keep }, at)
        }).collect();
        let old: Vec<Vec<usize>> = plan.iter().filter(|(_, edit, _)| *edit != Edit::Add).map(|(words, ..)| (*words).clone()).collect();
        let mut new: Vec<(Vec<usize>, Option<ChangeKind>)> = Vec::new();
        let mut expected = Vec::new();
        for (words, edit, at) in plan {
            let mut words = words.clone();
            match edit {
                Edit::Keep => new.push((words, None)),
                Edit::Add => new.push((words, Some(Added))),
                Edit::Remove => expected.push((Removed, words)),
                Edit::Reword => {
                    *at.get_mut(&mut words) = 1000;
                    new.push((words, Some(Changed)));
                }
            }
        }
        if let Some((which, to_end)) = travel {
            let from = if to_end { which.index(3) } else { new.len() - 1 - which.index(3) };
            let (words, kind) = new.remove(from);
            let kind = if kind == Some(Added) { kind } else { Some(Moved) };
            let to = if to_end { new.len() } else if kind == Some(Added) { from } else { 0 };
            new.insert(to, (words, kind));
        }
        expected.extend(new.iter().filter_map(|(words, kind)| Some(((*kind)?, words.clone()))));
        let new: Vec<_> = new.into_iter().map(|(words, _)| words).collect();

        let letters = |text: &str| text.replace("Section", "").replace(['第', '条'], "").replace(|c: char| !c.is_alphabetic(), "");
        let found = changes(&print(&old, chinese, styles.0, widths.0), &print(&new, chinese, styles.1, widths.1));
        let mut found: Vec<_> = found.iter().map(|c| format!("{:?} {}", c.kind, letters(&c.new.as_ref().or(c.old.as_ref()).unwrap().text()))).collect();
        let mut expected: Vec<_> = expected.into_iter().map(|(kind, words)| format!("{kind:?} {}", letters(&print(&[words], chinese, 0, 999)))).collect();
        found.sort();
        expected.sort();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn the_rows_hold_all_of_both_versions(old in crate::tree::contract_like(), new in crate::tree::contract_like()) {
        let (old, new) = (Document::from_text(&old), Document::from_text(&new));
        prop_assert_eq!(compare(&old, &old).changes().count(), 0);
        let sorted = |text: &str| {
            let mut letters: Vec<char> = crate::tree::ink(text).chars().collect();
            letters.sort_unstable();
            letters
        };
        let rows = compare(&old, &new).rows;
        for (document, sides) in [(&old, rows.iter().filter_map(|row| row.old.as_ref()).collect::<Vec<_>>()), (&new, rows.iter().filter_map(|row| row.new.as_ref()).collect())] {
            if document.clauses.iter().all(|clause| clause.kind != proviso_documents::ClauseKind::Contents) {
                let shown: String = sides.iter().map(|side| side.text()).collect();
                prop_assert_eq!(sorted(&shown), sorted(&document.text));
            }
        }
    }
}

#[test]
fn a_value_in_another_column_is_a_change_and_a_lost_blank_cell_is_not() {
    let row = "Fees\n\nHosting | 500 | | monthly";
    assert_eq!(kinds(&changes(row, "Fees\n\nHosting | | 500 | monthly")), [Changed]);
    assert_eq!(changes(row, "Fees\n\nHosting | 500 | monthly"), []);
}

#[test]
fn a_clause_under_another_heading_has_moved_and_a_reworded_heading_has_changed() {
    let (kept, moved) = ("1.1 Use open source software.", "Disclose personal data to others.");
    let old = format!("1. Permitted\n\n{kept}\n\n2. Forbidden\n\n2.1 {moved}");
    let found = changes(&old, &format!("1. Permitted\n\n{kept}\n\n1.2 {moved}\n\n2. Forbidden"));
    assert_eq!(kinds(&found), [Moved]);
    assert!(found[0].new.as_ref().unwrap().text().contains(moved));
    assert_eq!(kinds(&changes(&old, &old.replace("Permitted", "Allowed Uses"))), [Changed]);
}
