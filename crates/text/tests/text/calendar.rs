use proviso_text::{DateOrder, Entry, Period, Unit, dates, periods};

fn shown<T: ToString>(entry: Entry<T>) -> String {
    match entry {
        Entry::Filled(value) => value.to_string(),
        Entry::Gap(gap) => format!("{gap:?}"),
    }
}

#[test]
fn dates_in_every_usual_form() {
    for (text, expected) in [
        ("on March 3, 2026.", "2026-03-03"),
        ("this 24t h day of AUGUST 2018", "2018-08-24"),
        ("the twenty-first day of May, 2020", "2020-05-21"),
        ("1 Sept. 2026 or 2026-09-02 or 3-Sep-2026", "2026-09-01 2026-09-02 2026-09-03"),
        ("18/9/2008, 03/04/26 and 03.04.2026", "2008-09-18 2026-03-04 2026-04-03"),
        ("自二〇二六年十二月三十一日至__2027__年_1_月_5_日", "2026-12-31 2027-01-05"),
        ("November ___, 2006 and ___年__月__日 and [***], 2019", "Blank Blank Redacted"),
        ("from 1 March to 31 December 2026", "2026-03-01 2026-12-31"),
        ("2026年3月1日至12月31日", "2026-03-01 2026-12-31"),
        ("until the end of February 2028", "2028-02-29"),
        ("30 February 2026, clause 1.2.10, March 2026", ""),
    ] {
        let found = dates(text, DateOrder::MonthFirst).into_iter().map(|date| shown(date.date));
        assert_eq!(found.collect::<Vec<_>>().join(" "), expected, "{text}");
    }
}

#[test]
fn a_text_shows_which_comes_first() {
    assert_eq!(DateOrder::of("03/04/2026, and 12/25/2026 in England"), DateOrder::MonthFirst);
    assert_eq!(DateOrder::of("03/04/2026, and 5 May 2026"), DateOrder::DayFirst);
    assert_eq!(DateOrder::of("03/04/2026, for £5"), DateOrder::DayFirst);
}

#[test]
fn periods_in_every_usual_form() {
    for (text, expected) in [
        ("one hundred and eighty (180) calendar days", "P180D"),
        ("two one-year terms of 18 (eighteen) months", "P1Y P18M"),
        ("the fifth (5th) anniversary, one year and six months on", "P5Y P18M"),
        ("三十（30）日、两年、半年、一年零三个月、2周", "P30D P2Y P6M P15M P2W"),
        ("[***] days or ___ months", "Redacted Blank"),
        ("two years and a half, two and a half years, 1.5 years", "P30M P30M P18M"),
        ("a month's notice, within 72 hours, 24小时", "P1M PT72H PT24H"),
        ("£500 a month for 2.25 years, or two and a half days", ""),
        ("2026年3月，每月5日，第三年", ""),
    ] {
        let found = periods(text).into_iter().map(|period| shown(period.period));
        assert_eq!(found.collect::<Vec<_>>().join(" "), expected, "{text}");
    }
}

#[test]
fn periods_are_counted_on_the_calendar() {
    let after = |count, unit, date: &str| {
        Period { count, unit }.after(date.parse().unwrap()).unwrap().to_string()
    };
    assert_eq!(after(1, Unit::Months, "2024-01-31"), "2024-02-29");
    assert_eq!(after(1, Unit::Years, "2024-02-29"), "2025-02-28");
    assert_eq!(after(6, Unit::BusinessDays, "2026-01-02"), "2026-01-12");
}
