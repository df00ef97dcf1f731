//! Everything that the store keeps as JSON. These are formats on users' disks: a new variant or an
//! optional field is safe, and any other change needs a migration.

mod anchor;
mod cell;
mod decision;
mod failure;
mod file;
mod likeness;
mod notice;
mod position;
mod provenance;
mod row;
mod settings;
mod turn;

pub use anchor::*;
pub use cell::*;
pub use decision::*;
pub use failure::*;
pub use file::*;
pub use likeness::*;
pub use notice::*;
pub use position::*;
pub use provenance::*;
pub use row::*;
pub use settings::*;
pub use turn::*;
