use std::sync::Arc;

use proviso_search::Model;

use crate::error::Result;
use crate::shared::Shared;
use crate::view::Event;

const MB: u64 = 1_000_000;

/// The models that run inside Proviso.
#[derive(Clone, Copy)]
pub struct LocalModels<'a>(pub(crate) &'a Arc<Shared>);

impl LocalModels<'_> {
    pub fn installed(self) -> bool {
        Model::ALL.into_iter().all(|model| self.0.documents.models.is_installed(model))
    }

    pub fn fetch(self) -> Result<()> {
        let last = parking_lot::Mutex::new(None);
        Ok(self.0.documents.models.fetch(&|done, total| {
            if last.lock().replace(done / MB) != Some(done / MB) {
                self.0.emit(Event::Models {
                    done_mb: (done / MB) as u32,
                    total_mb: (total / MB) as u32,
                });
            }
        })?)
    }
}
