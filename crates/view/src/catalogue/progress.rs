//! What is said while files are attached.

use proviso_store::record::Words;

use super::notices::thousands;
use crate::Stage;

#[rustfmt::skip]
pub fn progress(stage: Stage, done: u32, total: u32) -> Words {
    let (done, total) = (thousands(done), thousands(total));
    match stage {
        Stage::Reading => say!(
            "Read {done} of {total} files…",
            "已读取 {done}/{total} 个文件…"),
        Stage::Embedding => say!(
            "Indexed {done} of {total} files by meaning…",
            "已为 {done}/{total} 个文件建立语义索引…"),
    }
}

#[rustfmt::skip]
pub fn can_be_asked(embedded: u32, total: u32) -> Words {
    let (embedded, total) = (thousands(embedded), thousands(total));
    say!(
        "All {total} files can be asked about now, by keyword. {embedded} are indexed by meaning too. If you stop this, attaching again goes on from there.",
        "全部 {total} 个文件现在即可按关键词提问，其中 {embedded} 个已建立语义索引。中途停止后，再次添加即可继续。")
}

#[rustfmt::skip]
pub fn picked_up(files: u32) -> Words {
    let files = thousands(files);
    say!(
        "New files in the attached folders, now attached too: {files}.",
        "已添加的文件夹中有 {files} 个新文件，已一并添加。")
}
