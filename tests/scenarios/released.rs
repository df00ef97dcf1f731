//! A data folder that release 0.1.0 wrote, beside what that release printed of it.

use std::fs;
use std::path::{Path, PathBuf};

use proviso_engine::Replace;
use proviso_engine::catalogue::Language;
use proviso_engine::view::{Cell, ReviewRun};
use proviso_tests::Desk;
use serde_json::{Value, json};

use crate::has;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/fixtures/release-0.1").join(name)
}

fn printed(name: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture(name)).unwrap()).unwrap()
}

/// With the files relinked to where they are now. The third was already missing.
fn opened() -> Desk {
    let mut desk = Desk::new(1_000);
    let cached = fs::read_dir(fixture("home/cache")).unwrap().map(|file| file.unwrap().file_name());
    fs::create_dir_all(desk.home().join("cache")).unwrap();
    for name in cached.map(|name| format!("cache/{}", name.display())).chain(["proviso.db".into()])
    {
        fs::write(desk.home().join(&name), fs::read(fixture("home").join(name)).unwrap()).unwrap();
    }
    desk.restart();
    desk.session = desk.engine.sessions().existing("heron", "lease").unwrap();
    for file in &desk.engine.library().attachments(desk.session).unwrap()[..2] {
        desk.engine.library().relink(file.id, &fixture("files").join(&file.name)).unwrap();
    }
    desk
}

/// Later releases may add fields. These ones moved, or are not stored.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, at: &str) {
    match then {
        Value::Object(fields) => fields.iter().for_each(|(name, then)| match name.as_str() {
            "path" | "earlier_version" => {}
            "cause" => assert_eq!(&now["failure"]["message"], then),
            _ => assert_holds(&now[name], then, &format!("{at}.{name}")),
        }),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{at}");
            items
                .iter()
                .enumerate()
                .for_each(|(n, then)| assert_holds(&now[n], then, &format!("{at}[{n}]")));
        }
        Value::Number(_) => {
            assert_eq!(now.as_f64().map(|it| it as f32), then.as_f64().map(|it| it as f32), "{at}")
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}

#[test]
fn its_session_opens_whole() {
    let (desk, then) = (opened(), printed("show.json"));
    let (engine, sessions) = (&desk.engine, desk.engine.sessions());
    let session = sessions.get(desk.session).unwrap();
    assert_holds(&json!(session), &then["session"], "session");
    assert_holds(
        &json!(engine.projects().get(session.project).unwrap()),
        &then["project"],
        "project",
    );
    let summary = sessions.inspect(desk.session).unwrap().summary;
    assert_holds(&json!(summary), &then["inspection"]["summary"], "summary");
    let masked: Vec<_> =
        sessions.masked(desk.session).unwrap().into_iter().map(|it| it.value).collect();
    assert!(
        ["Heron Holdings", "lettings@example.com"]
            .iter()
            .all(|it| masked.contains(&it.to_string()))
    );
    assert_eq!(sessions.list("quarter day").unwrap().len(), 1);
    assert!(session.turns[10].ask.thorough && session.turns[10].plan.requests > 1);

    for turn in &session.turns {
        let snapshots = sessions.snapshots(desk.session, &turn.id).unwrap();
        assert!(!snapshots.is_empty() && snapshots.iter().all(|it| it.manifest.replay().is_ok()));
    }
    let (exported, third) = (printed("snapshot.json"), &session.turns[2].id);
    assert_holds(
        &json!(sessions.snapshots(desk.session, third).unwrap()[0]),
        &exported,
        "snapshot",
    );
    assert_eq!(
        json!(proviso_engine::replay(&exported.to_string()).unwrap()),
        exported["manifest"]["messages"]
    );
}

#[test]
fn its_table_checklist_and_endpoints_open_whole() {
    let desk = opened();
    let (engine, out) = (&desk.engine, desk.path("table.csv"));
    let table = engine.reviews().table(desk.session).unwrap();
    let attachments = Some(table.rows[..2].iter().map(|row| row.attachment).collect());
    let part = ReviewRun { attachments, ..ReviewRun::new(desk.session) };
    engine
        .exports()
        .review(
            &part,
            &[],
            Language::En,
            &engine.exports().output(&out, &[], Replace::OwnFile).unwrap(),
        )
        .unwrap();
    assert_eq!(fs::read_to_string(out).unwrap(), fs::read_to_string(fixture("table.csv")).unwrap());
    let cell = Cell { attachment: table.rows[0].attachment, column: table.columns[0].id };
    assert!(engine.reviews().cell_snapshot(cell).unwrap().unwrap().manifest.replay().is_ok());

    assert_eq!(engine.checklists().get("Short lease").unwrap().questions.len(), 2);
    let (endpoints, settings) =
        (engine.endpoints().list().unwrap(), engine.settings().get().unwrap());
    let forms: Vec<_> = endpoints
        .iter()
        .map(|it| (&it.form.name[..], &it.form.model[..], it.form.window))
        .collect();
    assert_eq!(forms, [("office", "gpt-4o", Some(16_000)), ("laptop", "granite", None)]);
    assert_eq!(
        (settings.budget_cap, settings.recent_exchanges, settings.profile),
        (700, 4, Some(endpoints[0].id))
    );
}

#[test]
fn its_conversation_goes_on() {
    let desk = opened();
    let ask = proviso_engine::view::Ask {
        budget: Some(3_000),
        ..desk.question("Is 13912345678 right for the rent?")
    };
    let text = desk.send(ask).text();
    for wanted in
        ["We act for the tenant.", "10,000 pounds", "14 June", "[NAME_1]", "Is [PHONE_1] right"]
    {
        has(&text, wanted);
    }
}
