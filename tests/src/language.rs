//! Fictional contracts and small talk, in both languages.

pub struct Language {
    chinese: bool,
}

pub const ENGLISH: Language = Language { chinese: false };
pub const CHINESE: Language = Language { chinese: true };

const SUBJECTS: [(&str, &str); 12] = [
    ("packaging", "包装"),
    ("labelling", "标签"),
    ("warehousing", "仓储"),
    ("training", "培训"),
    ("calibration", "校准"),
    ("recycling", "回收"),
    ("forecasting", "预测"),
    ("sampling", "抽样"),
    ("tooling", "模具"),
    ("cleaning", "清洁"),
    ("lighting", "照明"),
    ("signage", "标识"),
];

impl Language {
    /// Picks this language's wording.
    pub fn say<'a>(&self, english: &'a str, chinese: &'a str) -> &'a str {
        if self.chinese { chinese } else { english }
    }

    /// A contract with these clauses among `routine` others. 200 of those exceed any test's budget.
    pub fn contract(&self, title: &str, clauses: &[&str], routine: usize) -> String {
        let mut all: Vec<_> = (0..routine).map(|n| self.routine_clause(n)).collect();
        all.splice(routine / 2..routine / 2, clauses.iter().map(|clause| (*clause).to_owned()));
        let numbered = (1..).zip(all).map(|(n, clause)| {
            if self.chinese { format!("第{n}条 {clause}") } else { format!("{n}. {clause}") }
        });
        std::iter::once(title.to_owned()).chain(numbered).collect::<Vec<_>>().join("\n\n")
    }

    pub fn routine_clause(&self, n: usize) -> String {
        let ((english, chinese), site) = (SUBJECTS[n % SUBJECTS.len()], n + 1);
        if self.chinese {
            format!(
                "供方应当就{site}号厂区的{chinese}工作保存书面记录，每季度整理一次，并在需方提出合理要求时交由需方代表查阅。"
            )
        } else {
            format!(
                "The Supplier shall keep written records of {english} at site {site}, bring them up to date each quarter, and show them to the Buyer on reasonable request."
            )
        }
    }

    /// The `n`th of many messages that have nothing to do with any test's facts.
    pub fn small_talk(&self, n: usize) -> String {
        let (english, chinese) = SUBJECTS[n % SUBJECTS.len()];
        match (self.chinese, n % 3) {
            (false, 0) => format!("We looked at {english} for site {n} today. Anything to add?"),
            (false, _) => format!("Who keeps the {english} records at site {n}?"),
            (true, 0) => format!("我们今天看了{n}号厂区的{chinese}。有补充吗？"),
            (true, _) => format!("{n}号厂区的{chinese}记录由谁保存？"),
        }
    }
}
