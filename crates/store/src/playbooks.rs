use crate::db::Db;
use crate::error::Result;

impl Db<'_> {
    pub fn playbooks(&self) -> Result<Vec<String>> {
        self.all("SELECT text FROM playbooks ORDER BY key", [], |row| row.get(0))
    }

    pub fn put_playbook(&self, key: &str, text: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO playbooks VALUES (?, ?)", (key, text)).map(drop)
    }

    /// Whether there was one.
    pub fn delete_playbook(&self, key: &str) -> Result<bool> {
        Ok(self.run("DELETE FROM playbooks WHERE key = ?", [key])? > 0)
    }
}
