//! Everything that the UI can call. `ui/src/ipc/bindings.ts` is generated from this list.

mod annotations;
mod asking;
mod attachments;
mod brief;
mod check;
mod desktop;
mod memo;
mod models;
mod projects;
mod review;
mod sessions;
mod settings;
mod terms;
mod versions;

use proviso_engine::view::Failure;
use proviso_engine::{DEFAULT_PROJECT, Engine, Error};
use specta_typescript::semantic::Configuration;
use tauri::State;
use tauri_specta::{Builder, ErrorHandlingMode, collect_commands, collect_events};

use crate::events::ShellEvent;

type Reply<T> = Result<T, Failure>;
type Shared<'a> = State<'a, Opened>;

/// The engine, or why it could not be opened.
pub struct Opened(Reply<Engine>);

impl From<Result<Engine, Error>> for Opened {
    fn from(engine: Result<Engine, Error>) -> Opened {
        Opened(engine.map_err(Failure::from))
    }
}

impl Opened {
    fn get(&self) -> Reply<Engine> {
        self.0.clone()
    }

    /// Runs a blocking call off the UI thread, and off the runtime's.
    async fn run<T: Send + 'static>(
        &self,
        call: impl FnOnce(&Engine) -> Result<T, Error> + Send + 'static,
    ) -> Reply<T> {
        let engine = self.get()?;
        let reply =
            tauri::async_runtime::spawn_blocking(move || call(&engine).map_err(Failure::from));
        reply.await.map_err(internal)?
    }
}

/// A panic, or a fault of the toolkit that the user can do nothing about.
fn internal<E>(_: E) -> Failure {
    Error::Internal.failure()
}

pub fn ipc() -> Builder<tauri::Wry> {
    Builder::new()
        .error_handling(ErrorHandlingMode::Throw)
        .disable_serde_phases()
        // The engine's fractions are always finite, so none of them arrives as `null`.
        .semantic_types(Configuration::empty().enable_lossless_floats())
        .constant("DEFAULT_PROJECT", DEFAULT_PROJECT)
        .events(collect_events![ShellEvent])
        .commands(collect_commands![
            projects::projects,
            projects::project_named,
            projects::default_project,
            projects::rename_project,
            projects::delete_project,
            projects::add_note,
            projects::edit_note,
            projects::delete_note,
            projects::set_masked_names,
            sessions::sessions,
            sessions::new_session,
            sessions::session,
            sessions::rename_session,
            sessions::choose,
            sessions::save_draft,
            sessions::clear,
            sessions::delete_session,
            sessions::export_session,
            sessions::inspect,
            sessions::pin,
            sessions::edit_pin,
            sessions::unpin,
            attachments::attachments,
            attachments::watch,
            attachments::attach_files,
            attachments::attach_folder,
            attachments::attach_sample,
            attachments::offered_files,
            attachments::attach_offered,
            attachments::detach,
            attachments::folders,
            attachments::detach_folder,
            attachments::unlock,
            attachments::relink,
            attachments::identify,
            attachments::document_text,
            attachments::references,
            attachments::scanned_lines,
            attachments::find_in_files,
            attachments::file_bytes,
            attachments::locate,
            annotations::annotations,
            annotations::annotate,
            annotations::set_comment,
            annotations::pin_annotation,
            annotations::remove_annotation,
            versions::compare,
            versions::comparison_gaps,
            versions::comments_by_author,
            versions::save_redline,
            asking::preview,
            asking::ask,
            asking::read_ahead,
            asking::stop,
            asking::snapshots,
            asking::masked,
            asking::export_snapshot,
            asking::replay_snapshot,
            settings::settings,
            settings::set_settings,
            settings::author,
            settings::set_author,
            settings::window_state,
            settings::set_window_state,
            settings::profiles,
            settings::save_profile,
            settings::delete_profile,
            settings::test_connection,
            settings::presets,
            settings::discover,
            settings::is_local,
            models::models_installed,
            models::list_models,
            models::fetch_models,
            models::test_model,
            models::stop_testing_model,
            models::choose_model,
            models::stop_fetching_models,
            models::choose_model_file,
            models::remove_model,
            check::playbooks,
            check::save_playbook,
            check::delete_playbook,
            check::open_playbook,
            check::share_playbook,
            check::set_positions,
            check::parties,
            check::suggested_playbooks,
            check::read_position,
            check::edit_finding,
            check::settle_suggestion,
            check::write_mark_up,
            review::review_table,
            review::set_review_questions,
            review::plan_review,
            review::run_review,
            review::stop_review,
            review::edit_cell,
            review::plan_fill,
            review::fill_terms,
            review::cell_snapshot,
            review::export_review,
            review::checklists,
            review::save_checklist,
            review::delete_checklist,
            brief::brief,
            brief::set_party,
            brief::export_brief,
            terms::register,
            terms::correct_term,
            terms::export_register,
            terms::slips,
            terms::dismiss_slip,
            memo::memo_contents,
            memo::export_memo,
            desktop::system_locale,
            desktop::set_menu,
            desktop::set_dark,
            desktop::open_link,
        ])
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    #[test]
    fn the_bindings_are_current() {
        let committed = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/src/ipc/bindings.ts");
        let folder = tempfile::tempdir().unwrap();
        let generated = folder.path().join("bindings.ts");
        super::ipc().export(specta_typescript::Typescript::default(), &generated).unwrap();
        if env::var_os("UPDATE_BINDINGS").is_some() {
            fs::copy(&generated, committed).unwrap();
        }
        let read = |path: &str| fs::read_to_string(path).unwrap().replace('\r', "");
        assert!(
            read(generated.to_str().unwrap()) == read(committed),
            "Run `UPDATE_BINDINGS=1 cargo test -p proviso-desktop`."
        );
    }
}
