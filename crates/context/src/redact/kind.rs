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
    Name,
}

impl Kind {
    pub(super) const ALL: [Kind; 9] = {
        use Kind::*;
        [Phone, Email, Id, Passport, Account, Card, Secret, Path, Name]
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
        }
    }
}
