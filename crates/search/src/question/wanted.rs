//! The kind of value that a question asks for.

use proviso_text::regex;

#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// A period or a date.
    Time,
    /// A sum or a rate.
    Amount,
}

/// Whether it asks for a period, a date, a sum or a rate.
pub fn asks_for_a_figure(question: &str) -> bool {
    Wanted::by(question).is_some()
}

impl Wanted {
    pub fn by(question: &str) -> Option<Wanted> {
        let time = regex!(
            r"(?i)how (?:long|soon|fast|quick|often|far (?:ahead|in advance)|many (?:\w+ )?(?:hours|days|weeks|months|years)|much (?:\w+ )?(?:notice|warning|time))|when(?:['’]s| is| are| do| must| will| can)|deadline|what date|多久|几天|多少[天年]|几[年号点]|几个月|多长|什么时候|啥时候|何时"
        );
        let amount = regex!(
            r"(?i)how much|what.{0,25}(?-u:\b)(?:cost|pay|owe|rate|fee|price)|多少(?:钱|[？?，,]|$)|几倍"
        );
        let time = time.is_match(question).then_some(Wanted::Time);
        time.or(amount.is_match(question).then_some(Wanted::Amount))
    }

    pub fn is_in(self, text: &str) -> bool {
        let stated = match self {
            Wanted::Time => regex!(
                r"(?i)(?:[0-9]|one|two|three|four|five|six|seven|ten|twelve|teen|ty)[) -]{0,3}(?:[a-z]+ )?(?:minute|hour|day|week|month|year)|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*,? [0-9]|[0-9]/[0-9]+/[0-9]|[0-9一二三四五六七八九十两_] ?个?(?:工作|自然)?(?:[日天月年周]|小时)"
            ),
            Wanted::Amount => regex!(r"(?i)[$€£¥] ?[0-9]|%|per ?cent|[0-9],[0-9]{3}|元|分之|倍"),
        };
        stated.is_match(text)
    }
}
