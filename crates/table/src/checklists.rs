use std::sync::Arc;

use crate::Shared;
use proviso_view::error::{Error, Field, Result, Setting, filled};
use proviso_view::{Checklist, ChecklistOrigin};

/// Each is a Markdown heading over a list.
const SHIPPED: [&str; 8] = [
    include_str!("../../../assets/checklists/nda.md"),
    include_str!("../../../assets/checklists/services.md"),
    include_str!("../../../assets/checklists/lease.md"),
    include_str!("../../../assets/checklists/employment.md"),
    include_str!("../../../assets/checklists/nda-zh.md"),
    include_str!("../../../assets/checklists/services-zh.md"),
    include_str!("../../../assets/checklists/lease-zh.md"),
    include_str!("../../../assets/checklists/employment-zh.md"),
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

/// Named lists of questions: those that ship with Proviso, and the user's own.
#[derive(Clone, Copy)]
pub struct Checklists<'a>(pub &'a Arc<Shared>);

impl Checklists<'_> {
    /// The shipped ones first.
    pub fn list(self) -> Result<Vec<Checklist>> {
        let mut all = Vec::from(SHIPPED.map(shipped));
        for (name, questions) in self.0.library.lasting_store().read(|db| db.checklists())? {
            match all.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&name)) {
                Some(known) => {
                    (known.questions, known.origin) = (questions, ChecklistOrigin::Edited)
                }
                None => all.push(Checklist { name, questions, origin: ChecklistOrigin::Own }),
            }
        }
        Ok(all)
    }

    pub fn get(self, name: &str) -> Result<Checklist> {
        let all = self.list()?;
        let found =
            all.iter().find(|checklist| checklist.name.eq_ignore_ascii_case(name.trim())).cloned();
        let known = all.into_iter().map(|checklist| checklist.name).collect();
        found.ok_or(Error::NoChecklist { name: name.to_owned(), known })
    }

    /// Saves over any checklist of that name. Blank questions are left out.
    pub fn save(self, name: &str, questions: &[String]) -> Result<()> {
        let name = filled(name, Field::Name)?;
        let questions: Vec<String> =
            questions.iter().map(|q| q.trim().to_owned()).filter(|q| !q.is_empty()).collect();
        if questions.is_empty() {
            return Err(Error::Blank(Field::Checklist));
        }
        Ok(self.0.store.write(|db| db.put_checklist(name, &questions))?)
    }

    /// Deletes the user's own checklist, or their edits to a shipped one.
    pub fn delete(self, name: &str) -> Result<()> {
        let name = self.get(name)?.name;
        let deleted = self.0.store.write(|db| db.delete_checklist(&name))?;
        deleted.then_some(()).ok_or(Setting::ShippedChecklist.into())
    }
}
