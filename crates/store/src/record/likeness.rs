use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// Tells a contract's next version from another contract. It holds hashes, and none of the text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Likeness {
    /// The smallest hashes of the text's runs of letters. Texts share these as they share runs.
    pub runs: BTreeSet<u32>,
    pub parties: BTreeSet<u32>,
    /// The capitalised words of the opening, where the parties and the subject are named.
    pub names: BTreeSet<u32>,
    pub dates: BTreeSet<u32>,
}
