//! What must hold of the source tree for it to build on every system.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// An import of `./Sidebar.svelte` also finds `sidebar.svelte.ts` where the disk ignores case.
#[test]
fn no_two_files_answer_to_one_name_on_a_disk_that_ignores_case() {
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("..")];
    let mut files = 0;
    while let Some(folder) = folders.pop() {
        let mut names = HashMap::new();
        for entry in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
            let name = entry.file_name().to_string_lossy().into_owned();
            if ["target", "node_modules", "dist", ".git"].contains(&name.as_str()) {
                continue;
            }
            let imported_as =
                name.strip_suffix(".ts").or(name.strip_suffix(".js")).unwrap_or(&name);
            let imported_as = if imported_as.contains('.') { imported_as } else { &name };
            let other = names.insert(imported_as.to_lowercase(), name.clone());
            assert_eq!(other, None, "beside {name} in {}", folder.display());
            folders.extend(entry.file_type().unwrap().is_dir().then(|| entry.path()));
            files += 1;
        }
    }
    assert!(files > 500, "only {files} files were seen");
}
