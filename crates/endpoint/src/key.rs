//! API keys: held in the system's keyring, or in memory where there is none, and never in a file.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};

use crate::{Address, Error};

const SERVICE: &str = "Proviso";

/// A secret that neither prints nor serialises.
#[derive(Debug, Clone)]
pub struct Key(SecretString);

impl Key {
    pub fn new(pasted: String) -> Key {
        Key(pasted.trim().into())
    }

    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum KeyStorage {
    Keyring,
    ThisRunOnly,
}

/// Keys by origin, so that editing an endpoint's address cannot send its key elsewhere.
///
/// Every method blocks, for as long as a locked keyring shows its prompt.
#[derive(Debug, Default)]
pub struct Keys {
    this_run: Mutex<HashMap<String, Key>>,
}

impl Keys {
    pub fn save(&self, address: &Address, key: Key) -> Result<KeyStorage, Error> {
        let origin = address.origin()?;
        if entry(&origin).and_then(|entry| entry.set_password(key.expose())).is_ok() {
            self.this_run().remove(&origin);
            return Ok(KeyStorage::Keyring);
        }
        self.this_run().insert(origin, key);
        Ok(KeyStorage::ThisRunOnly)
    }

    pub fn load(&self, address: &Address) -> Result<Option<Key>, Error> {
        let origin = address.origin()?;
        if let Some(key) = self.this_run().get(&origin) {
            return Ok(Some(key.clone()));
        }
        Ok(if_present(entry(&origin).and_then(|entry| entry.get_password()))?.map(Key::new))
    }

    pub fn forget(&self, address: &Address) -> Result<(), Error> {
        let origin = address.origin()?;
        self.this_run().remove(&origin);
        if_present(entry(&origin).and_then(|entry| entry.delete_credential())).map(drop)
    }

    fn this_run(&self) -> MutexGuard<'_, HashMap<String, Key>> {
        self.this_run.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn entry(origin: &str) -> keyring::Result<keyring::Entry> {
    keyring::Entry::new(SERVICE, origin)
}

fn if_present<T>(outcome: keyring::Result<T>) -> Result<Option<T>, Error> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(keyring::Error::NoEntry | keyring::Error::NoDefaultStore) => Ok(None),
        Err(error) => Err(Error::Keyring { cause: error.to_string() }),
    }
}
