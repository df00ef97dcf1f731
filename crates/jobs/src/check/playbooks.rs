use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use proviso_library::{Freshness, Library};
use proviso_store::AttachmentId;
use proviso_terms::Language;
use proviso_terms::position::Side;
use proviso_text::Folded;

use super::file;
use proviso_table::Checklists;
use proviso_table::Shared;
use proviso_view::error::{Error, Field, Result, Setting, filled};
use proviso_view::{ChecklistOrigin, HousePosition, ListedPlaybook, Playbook};

macro_rules! shipped {
    ($($name:literal),*) => {[$((
        $name,
        include_str!(concat!("../../../../assets/playbooks/", $name, ".md")),
        include_str!(concat!("../../../../assets/playbooks/", $name, "-zh.md")),
    )),*]};
}

/// Each file's name, and its text in English and in Chinese.
const SHIPPED: [(&str, &str, &str); 16] = shipped! {
    "nda-recipient", "nda-discloser", "services-customer", "services-supplier",
    "lease-tenant", "lease-landlord", "employment-employee", "employment-employer",
    "sale-buyer", "sale-seller", "subscription-customer", "subscription-provider",
    "data-controller", "data-processor", "loan-borrower", "loan-lender"
};

const MOST_POSITIONS: usize = 200;
const LARGEST_FILE: u64 = 1_000_000;

/// Lists of house positions: those that ship with Proviso, and the user's own.
#[derive(Clone, Copy)]
pub struct Playbooks<'a>(pub &'a Arc<Shared>);

impl Playbooks<'_> {
    /// The shipped ones first.
    pub fn list(self) -> Result<Vec<ListedPlaybook>> {
        let listed = |text: &str, origin| ListedPlaybook { playbook: file::parse(text), origin };
        let shipped = SHIPPED.map(|(_, en, _)| en).into_iter().chain(SHIPPED.map(|(.., zh)| zh));
        let mut all: Vec<_> = shipped.map(|text| listed(text, ChecklistOrigin::Shipped)).collect();
        for text in self.0.library.lasting_store().read(|db| db.playbooks())? {
            let own = listed(&text, ChecklistOrigin::Own);
            match all.iter_mut().find(|it| is_named(&it.playbook, &own.playbook.name)) {
                Some(known) => *known = ListedPlaybook { origin: ChecklistOrigin::Edited, ..own },
                None => all.push(own),
            }
        }
        Ok(all)
    }

    /// Those for the draft's kind and language, with the user's edits. Given a party, only the one
    /// for its side, if that can be told.
    pub fn suggested(self, draft: AttachmentId, party: Option<&str>) -> Result<Vec<Playbook>> {
        let open = Library(&self.0.library).open(draft, Freshness::Stamp, None)?;
        let facts = &open.stated().facts;
        let shipped =
            SHIPPED.iter().filter(|(file, ..)| facts.kind.playbooks().iter().any(|it| it == file));
        let texts =
            shipped.map(|(_, en, zh)| if facts.language == Language::Chinese { zh } else { en });
        let all: Vec<_> =
            texts.map(|text| self.get(&file::parse(text).name)).collect::<Result<_>>()?;
        let side = |name: &str| Side::find(open.document(), &facts.parties, name);
        let Some(ours) = party.and_then(side) else { return Ok(all) };
        let is_ours =
            |it: &&Playbook| it.roles.iter().any(|role| side(role).as_ref() == Some(&ours));
        Ok(all.iter().find(is_ours).map_or(all.clone(), |playbook| vec![playbook.clone()]))
    }

    /// A playbook of that name, or else a checklist, or else a file at that path.
    pub fn get(self, name: &str) -> Result<Playbook> {
        let mut all: Vec<_> = self.list()?.into_iter().map(|it| it.playbook).collect();
        if let Some(at) = all.iter().position(|playbook| is_named(playbook, name)) {
            return Ok(all.swap_remove(at));
        }
        match Checklists(self.0).get(name) {
            Ok(list) => {
                let positions = list.questions.iter().map(|line| HousePosition::new(line));
                Ok(Playbook { name: list.name, roles: Vec::new(), positions: positions.collect() })
            }
            Err(Error::NoChecklist { .. }) if Path::new(name).exists() => self.read(name.as_ref()),
            Err(Error::NoChecklist { .. }) => {
                let known = all.into_iter().map(|playbook| playbook.name).collect();
                Err(Error::NoPlaybook { name: name.to_owned(), known })
            }
            Err(error) => Err(error),
        }
    }

    /// One with no heading is named after its file.
    pub fn read(self, path: &Path) -> Result<Playbook> {
        let mut bytes = Vec::new();
        let opened =
            File::open(path).and_then(|it| it.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
        let is_small = opened.map_err(Error::at(path))? as u64 <= LARGEST_FILE;
        let text = proviso_formats::decode(&bytes).ok().filter(|_| is_small);
        let mut playbook = file::parse(&text.ok_or(Setting::PlaybookFormat)?);
        if playbook.name.is_empty() {
            playbook.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        tidied(playbook)
    }

    /// As the file that it is shared as.
    pub fn text(self, playbook: Playbook) -> Result<String> {
        Ok(file::print(&tidied(playbook)?))
    }

    /// Saves over any playbook of that name.
    pub fn save(self, playbook: Playbook) -> Result<()> {
        let playbook = tidied(playbook)?;
        let key = key(filled(&playbook.name, Field::Name)?);
        Ok(self.0.store.write(|db| db.put_playbook(&key, &file::print(&playbook)))?)
    }

    /// Deletes the user's own playbook, or their edits to a shipped one.
    pub fn delete(self, name: &str) -> Result<()> {
        let key = key(&self.get(name)?.name);
        let deleted = self.0.store.erase(|db| db.delete_playbook(&key))?;
        deleted.then_some(()).ok_or(Setting::ShippedPlaybook.into())
    }
}

/// `nda-recipient` names "NDA, recipient".
fn key(name: &str) -> String {
    Folded::new(name).text
}

fn is_named(playbook: &Playbook, name: &str) -> bool {
    key(&playbook.name) == key(name)
}

/// Without blank positions or fallbacks.
pub(super) fn tidied(mut playbook: Playbook) -> Result<Playbook> {
    for position in &mut playbook.positions {
        position.text = position.text.trim().to_owned();
        let fallback = position.fallback.as_deref().map(str::trim);
        position.fallback = fallback.filter(|it| !it.is_empty()).map(str::to_owned);
    }
    playbook.positions.retain(|position| !position.text.is_empty());
    match playbook.positions.len() {
        0 => Err(Error::Blank(Field::Playbook)),
        1..=MOST_POSITIONS => Ok(playbook),
        _ => Err(Setting::PositionsOver(MOST_POSITIONS).into()),
    }
}
