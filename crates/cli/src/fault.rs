//! Why a command failed.

use proviso_engine::view::Failure;

use crate::output::worded;

pub type Result<T = ()> = std::result::Result<T, Fault>;

#[derive(Debug)]
pub enum Fault {
    Engine(Failure),
    Io(std::io::Error),
    Other(String),
}

impl Fault {
    pub fn message(self) -> String {
        match self {
            Fault::Engine(failure) => worded(&failure.words),
            Fault::Io(error) => error.to_string(),
            Fault::Other(message) => message,
        }
    }
}

impl From<proviso_engine::Error> for Fault {
    fn from(error: proviso_engine::Error) -> Fault {
        Fault::Engine(error.failure())
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Fault {
        Fault::Io(error)
    }
}
