//! Tests a model on this computer. Its questions take the path of any other, in a library of their
//! own that holds only the fictional samples and is never stored.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use proviso_formats::Isolation;
use proviso_library::{Library, Options};
use proviso_models::chat::{Profile, Published};
use proviso_search::Models;
use proviso_store::SessionId;
use proviso_store::record::{Notice, Outcome, Tested, TurnState};
use proviso_view::error::{Error, Result};
use proviso_view::{Ask, Event, ModelTest, Writing};
use tokio::task::block_in_place;
use tokio_util::sync::CancellationToken;

use super::fit::{Attempt, fit};
use super::questions::{PAPERS, Paper, Question};
use super::{LocalModels, file_bytes};
use crate::run::{Chances, Keep, Run};
use crate::{Answering, Claim, Form, Shared, Target};

impl LocalModels<'_> {
    /// Tests a model of the catalogue or a GGUF file, or with none named, whatever answers by
    /// default. A model that was not measured for the catalogue then writes only where it passed.
    pub async fn test(self, name_or_file: Option<&Path>) -> Result<ModelTest> {
        let stop = CancellationToken::new();
        std::mem::replace(&mut *self.0.testing.lock(), stop.clone()).cancel();
        stop.run_until_cancelled(self.run_test(name_or_file)).await.unwrap_or(Err(Error::Stopped))
    }

    pub fn stop_testing(self) {
        self.0.testing.lock().cancel();
    }

    async fn run_test(self, name_or_file: Option<&Path>) -> Result<ModelTest> {
        let mut target = block_in_place(|| match name_or_file {
            Some(named) => Target::on_trial(self.0, Some(self.find(named)?.1)),
            None => Target::on_trial(self.0, None),
        })?;
        target.keep_connected(self.0).await?;
        let to = target.destination.clone().ok_or(Error::NoModel)?;
        let total = PAPERS.iter().map(|paper| paper.questions().len() as u32).sum();
        let (mut seconds, mut profile) = (Vec::new(), Profile::default());
        let (mut right, mut misleading) = (0, 0);
        for paper in &PAPERS {
            let folder = tempfile::tempdir().map_err(Error::at(Path::new(paper.file)))?;
            let mut attempts = Vec::new();
            let session =
                block_in_place(|| TestSession::new(self.0, &target, paper, folder.path()))?;
            for question in paper.questions() {
                let (model, done) = (to.model.clone(), seconds.len() as u32);
                self.0.library.emit(Event::Testing { model, done, total });
                let started = Instant::now();
                attempts.push(session.attempt(&question).await?);
                seconds.push(started.elapsed().as_secs_f32());
            }
            let (thresholds, tally) = fit(&attempts);
            match paper.is_chinese {
                true => profile.chinese = thresholds,
                false => profile.english = thresholds,
            }
            (right, misleading) = (right + tally.right, misleading + tally.misleading);
        }

        let file_bytes = target.built_in().and_then(|model| file_bytes(&model.file));
        block_in_place(|| {
            let tested = Some(Tested { profile, file_bytes });
            self.0.store.write(|db| db.update_model_facts(&to, |facts| facts.tested = tested))
        })?;
        let measured = Published::named(&to.model).and_then(|it| it.profile);
        seconds.sort_by(f32::total_cmp);
        Ok(ModelTest {
            writing: Writing::from(measured.filter(|_| to.is_built_in()).unwrap_or(profile)),
            model: to.model,
            questions: total,
            right,
            misleading,
            median_seconds: (f64::from(seconds[seconds.len() / 2]) * 10.0).round() / 10.0,
        })
    }
}

/// A session with one sample attached, whose questions all go to the model on trial.
struct TestSession {
    shared: Arc<Shared>,
    session: SessionId,
}

impl TestSession {
    /// Search is by keyword, so that every computer sets the same test.
    fn new(shared: &Shared, target: &Target, paper: &Paper, folder: &Path) -> Result<TestSession> {
        let options = Options {
            home: folder.to_owned(),
            isolation: Isolation::InProcess,
            models: Models::at(folder.to_owned()),
            document_password: None,
        };
        let (library, session) = proviso_library::Shared::one_off(options, "test")?;
        let mut own = Shared::new(Arc::new(library), shared.overrides.clone());
        own.on_trial = Some(target.clone());
        let file = folder.join(paper.file);
        std::fs::write(&file, paper.contract).map_err(Error::at(&file))?;
        Library(&own.library).attach(session, &[file])?;
        Ok(TestSession { shared: Arc::new(own), session })
    }

    async fn attempt(&self, question: &Question) -> Result<Attempt> {
        let ask = Ask::new(self.session, &question.question);
        let (by_search, _) = self.answer(&Ask { quotes: true, ..ask.clone() }).await?;
        let (outcome, chances) = self.answer(&ask).await?;
        let is_written = outcome.answered && !outcome.is_quotes();
        Ok(Attempt {
            is_silent: question.clause.is_none(),
            search_finds_it: question.is_quoted_in(&by_search),
            written: is_written.then(|| question.is_answered_by(&outcome.answer)),
            declined: !outcome.answered,
            chances,
        })
    }

    /// A model that cannot run has not been tested, so its failure ends the test.
    async fn answer(&self, ask: &Ask) -> Result<(Outcome, Chances)> {
        let claim = Claim::default();
        let scope = block_in_place(|| Answering(&self.shared).resolve(ask, Form::Chat, &claim))?;
        let mut run = Run::new(&self.shared, &scope, claim, Keep::Nothing);
        let outcome = run.complete(&mut |_| {}).await?.outcome;
        let quoted_instead = outcome.notices.iter().find_map(|notice| match notice {
            Notice::QuotedInstead { failure } => Some(failure),
            _ => None,
        });
        match (&outcome.state, quoted_instead) {
            (TurnState::Failed { failure }, _) | (_, Some(failure)) => {
                Err(Error::Again(failure.clone()))
            }
            _ => Ok((outcome, run.chances)),
        }
    }
}
