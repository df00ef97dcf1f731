use crate::desk::{Desk, LEASE, SUPPLY};

#[test]
fn a_follow_up_stays_with_the_subject() {
    let mut desk = Desk::with(&[("supply.txt", SUPPLY)]);
    desk.ask("what happens if we deliver late?").within(1, "liquidated damages");
    let found = desk.ask("and is that capped?");
    found.within(2, "not exceed 8%");
    found.within(2, "liquidated damages");
    desk.ask("why?").within(2, "liquidated damages");
}

#[test]
fn a_chinese_follow_up_stays_with_the_subject() {
    let mut desk = Desk::with(&[("lease.txt", LEASE)]);
    desk.ask("保证金是多少？").within(1, "保证金六万元");
    desk.ask("那什么时候给？").within(1, "保证金六万元");
}

#[test]
fn a_new_subject_leaves_the_old_one_behind() {
    for question in ["Which law governs this contract?", "And what about the governing law?"] {
        let mut desk = Desk::with(&[("supply.txt", SUPPLY)]);
        desk.ask("what happens if we deliver late?");
        let found = desk.ask(question);
        found.within(1, "England and Wales");
        assert!(found.lacks("liquidated damages"), "{question}");
    }
}

#[test]
fn the_next_clause_follows_the_one_asked_for() {
    let mut desk = Desk::with(&[("lease.txt", LEASE)]);
    desk.ask("第４条说了什么？");
    desk.ask("下一条呢？").within(1, "饲养动物");
}
