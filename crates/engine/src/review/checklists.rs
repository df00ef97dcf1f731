//! Named lists of questions: those that ship with Proviso, and the user's own.

use crate::view::{Checklist, ChecklistOrigin};
use crate::{Engine, Error, Result, filled};

/// Each is a Markdown heading over a list.
const SHIPPED: [&str; 8] = [
    include_str!("../../../../assets/checklists/nda.md"),
    include_str!("../../../../assets/checklists/services.md"),
    include_str!("../../../../assets/checklists/lease.md"),
    include_str!("../../../../assets/checklists/employment.md"),
    include_str!("../../../../assets/checklists/nda-zh.md"),
    include_str!("../../../../assets/checklists/services-zh.md"),
    include_str!("../../../../assets/checklists/lease-zh.md"),
    include_str!("../../../../assets/checklists/employment-zh.md"),
];

fn shipped(markdown: &str) -> Checklist {
    let after = |mark: &'static str| {
        markdown.lines().filter_map(move |line| line.strip_prefix(mark)).map(str::to_owned)
    };
    Checklist {
        name: after("# ").collect(),
        questions: after("- ").collect(),
        origin: ChecklistOrigin::Shipped,
    }
}

impl Engine {
    /// The shipped ones first.
    pub fn checklists(&self) -> Result<Vec<Checklist>> {
        let mut all = Vec::from(SHIPPED.map(shipped));
        for (name, questions) in self.0.store.read(|db| db.checklists())? {
            match all.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&name)) {
                Some(known) => {
                    (known.questions, known.origin) = (questions, ChecklistOrigin::Edited)
                }
                None => all.push(Checklist { name, questions, origin: ChecklistOrigin::Own }),
            }
        }
        Ok(all)
    }

    pub fn checklist(&self, name: &str) -> Result<Checklist> {
        let all = self.checklists()?;
        let found =
            all.iter().find(|checklist| checklist.name.eq_ignore_ascii_case(name.trim())).cloned();
        let names =
            || all.iter().map(|checklist| checklist.name.as_str()).collect::<Vec<_>>().join(", ");
        found.ok_or_else(|| Error::NoChecklist(name.to_owned(), names()))
    }

    /// Saves over any checklist of that name. Blank questions are left out.
    pub fn save_checklist(&self, name: &str, questions: &[String]) -> Result<()> {
        let name = filled(name, "checklist's name")?;
        let questions: Vec<String> =
            questions.iter().map(|q| q.trim().to_owned()).filter(|q| !q.is_empty()).collect();
        if questions.is_empty() {
            return Err(Error::Blank("checklist"));
        }
        self.0.store.write(|db| db.put_checklist(name, &questions))
    }

    /// Deletes the user's own checklist, or their edits to a shipped one.
    pub fn delete_checklist(&self, name: &str) -> Result<()> {
        let name = self.checklist(name)?.name;
        let deleted = self.0.store.write(|db| db.delete_checklist(&name))?;
        deleted.then_some(()).ok_or(Error::Setting(
            "A shipped checklist cannot be deleted. Save over it to change it",
        ))
    }
}
