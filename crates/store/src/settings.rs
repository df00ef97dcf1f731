use crate::db::{Db, Json, json};
use crate::error::Result;
use crate::id::ProfileId;
use crate::record::{ChatChoice, Destination, ModelFacts, ProfileForm, Settings};

pub struct ProfileRow {
    pub id: ProfileId,
    pub form: ProfileForm,
    pub has_key: bool,
}

impl Db<'_> {
    pub fn settings(&self) -> Result<Settings> {
        let sql = "SELECT value FROM settings WHERE name = 'settings'";
        Ok(self.one(sql, [], |row| json(row, "value"))?.unwrap_or_default())
    }

    pub fn set_settings(&self, settings: Settings) -> Result<()> {
        self.run("REPLACE INTO settings VALUES ('settings', ?)", [Json(settings)]).map(drop)
    }

    pub fn chat_choice(&self) -> Result<Option<ChatChoice>> {
        let sql = "SELECT value FROM settings WHERE name = 'own_model'";
        Ok(self.one(sql, [], |row| json(row, "value"))?.flatten())
    }

    pub fn set_chat_choice(&self, choice: Option<&ChatChoice>) -> Result<()> {
        self.run("REPLACE INTO settings VALUES ('own_model', ?)", [Json(choice)]).map(drop)
    }

    pub fn author(&self) -> Result<Option<String>> {
        let sql = "SELECT value FROM settings WHERE name = 'author'";
        Ok(self.one(sql, [], |row| json(row, "value"))?.flatten())
    }

    pub fn set_author(&self, name: Option<&str>) -> Result<()> {
        self.run("REPLACE INTO settings VALUES ('author', ?)", [Json(name)]).map(drop)
    }

    pub fn window_state(&self) -> Result<Option<String>> {
        self.one("SELECT value FROM settings WHERE name = 'window'", [], |row| row.get(0))
    }

    pub fn set_window_state(&self, state: &str) -> Result<()> {
        self.run("REPLACE INTO settings VALUES ('window', ?)", [state]).map(drop)
    }

    pub fn profiles(&self) -> Result<Vec<ProfileRow>> {
        self.all("SELECT * FROM profiles ORDER BY id", [], |row| {
            Ok(ProfileRow {
                id: row.get("id")?,
                form: json(row, "form")?,
                has_key: row.get("has_key")?,
            })
        })
    }

    pub fn put_profile(
        &self,
        id: Option<ProfileId>,
        form: &ProfileForm,
        has_key: bool,
    ) -> Result<ProfileId> {
        self.insert(
            "REPLACE INTO profiles VALUES (?, ?, ?) RETURNING id",
            (id, Json(form), has_key),
        )
    }

    pub fn delete_profile(&self, id: ProfileId) -> Result<()> {
        self.run("DELETE FROM profiles WHERE id = ?", [id]).map(drop)
    }

    pub fn model_facts(&self, to: &Destination) -> Result<ModelFacts> {
        let sql = "SELECT facts FROM models WHERE origin = ? AND model = ?";
        Ok(self.one(sql, (&to.origin, &to.model), |row| json(row, "facts"))?.unwrap_or_default())
    }

    pub fn update_model_facts(
        &self,
        to: &Destination,
        update: impl FnOnce(&mut ModelFacts),
    ) -> Result<()> {
        let mut facts = self.model_facts(to)?;
        update(&mut facts);
        self.run("REPLACE INTO models VALUES (?, ?, ?)", (&to.origin, &to.model, Json(facts)))
            .map(drop)
    }
}
