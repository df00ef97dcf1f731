use serde::{Deserialize, Serialize};

/// What sort of value a placeholder stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Phone,
    Email,
    Id,
    Passport,
    Account,
    Card,
    Secret,
    Path,
    /// On the project's list.
    Name,
    /// A party, signatory or contact.
    Person,
    Address,
    /// A date of birth.
    Birth,
}

impl Kind {
    pub(super) const ALL: [Kind; 12] = {
        use Kind::*;
        [Phone, Email, Id, Passport, Account, Card, Secret, Path, Name, Person, Address, Birth]
    };

    pub(super) fn tag(self) -> &'static str {
        match self {
            Kind::Phone => "PHONE",
            Kind::Email => "EMAIL",
            Kind::Id => "ID",
            Kind::Passport => "PASSPORT",
            Kind::Account => "ACCOUNT",
            Kind::Card => "CARD",
            Kind::Secret => "SECRET",
            Kind::Path => "PATH",
            Kind::Name => "NAME",
            Kind::Person => "PERSON",
            Kind::Address => "ADDRESS",
            Kind::Birth => "BIRTHDATE",
        }
    }
}
