//! What a server keeps, whatever happens to it.

use std::os::unix::fs::PermissionsExt;
use std::sync::Mutex;

use serde_json::{Value, json};

use super::server::*;
use crate::support::*;

/// Hands in runs until the server is gone, and notes each that it acknowledges.
fn hand_in_runs(api: &Api, secret: &str, acknowledged: &Mutex<Vec<Value>>) -> Option<()> {
    loop {
        let mut ticket = api
            .try_as(secret, "POST /api/games/testbed/tickets", "")?
            .ok();
        let line = format!("POST /api/tickets/{}/run", text(&ticket["id"]));
        api.try_as(secret, &line, run_of(&ticket, 1).to_string())?
            .ok();
        acknowledged.lock().unwrap().push(ticket["id"].take());
    }
}

#[test]
fn killed_under_load_it_loses_no_run_that_it_acknowledged() {
    let folder = with_testbed();
    let acknowledged = Mutex::new(Vec::new());
    for round in 1..=3 {
        let mut server = Server::start(&folder, "--jobs 1");
        let api = server.api.clone();
        let secrets: Vec<_> = (0..6)
            .map(|index| api.player(&format!("p{round}{index}")))
            .collect();
        std::thread::scope(|scope| {
            for secret in &secrets {
                scope.spawn(|| hand_in_runs(&api, secret, &acknowledged));
            }
            eventually("runs", || {
                (acknowledged.lock().unwrap().len() >= 60 * round).then_some(())
            });
            // So that some are surely left without a verdict.
            server.signal_helpers("STOP");
            eventually("a backlog", || {
                (api.metric("vitrine_waiting_runs") > 10.0).then_some(())
            });
            server.signal_helpers("KILL");
            server.process.kill();
        });
    }
    let server = Server::start(&folder, "");
    for id in acknowledged.into_inner().unwrap() {
        assert_eq!(server.verdict(&id)["score"], 1, "{id}");
    }
    assert!(server.metric("vitrine_runs_total{status=\"ranked\"}") > 0.0);
}

#[test]
fn a_data_folder_is_one_servers_and_a_newer_or_foreign_database_is_left_alone() {
    let folder = with_testbed();
    let serve = "serve games --data kept --listen 127.0.0.1:0";
    let mut server = Server::start(&folder, "--data kept");
    let secret = server.player("Ada");
    folder.run(serve).refused(&["another server", "kept"]);
    let address = server.origin.strip_prefix("http://").unwrap();
    folder
        .run(&format!("serve games --listen {address}"))
        .refused(&["cannot listen", "--listen"]);
    folder
        .run("serve nowhere")
        .refused(&["nowhere", "name a folder"]);
    server.process.signal("INT");
    assert_eq!(server.process.exit_code(), Some(0));

    let file = std::fs::read(folder.path("kept/arcade.sqlite")).unwrap();
    let holds = |text: &str| file.windows(text.len()).any(|it| it == text.as_bytes());
    assert!(holds("Ada") && !holds(&secret) && !holds(OWNER));
    assert_eq!(
        folder.path("kept").metadata().unwrap().permissions().mode() & 0o777,
        0o700
    );
    // SQLite's header has the schema's version at 60, and the application at 68.
    assert_eq!(
        (&file[60..64], &file[68..72]),
        (&[0, 0, 0, 1][..], &b"VTRN"[..])
    );
    for (at, words) in [
        (63, "schema 2, which is newer"),
        (71, "not an arcade's"),
        (0, "restore it from a backup"),
    ] {
        let mut changed = file.clone();
        changed[at] += 1;
        folder
            .write("kept/arcade.sqlite", &changed)
            .run(serve)
            .refused(&[words]);
        assert!(std::fs::read(folder.path("kept/arcade.sqlite")).unwrap() == changed);
    }
    assert_eq!(
        folder
            .path("kept/owner-token")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o600
    );
    folder
        .write("kept/owner-token", "short")
        .run(serve)
        .refused(&["at least 16"]);
}

#[test]
fn a_database_that_was_copied_back_is_private_again() {
    let folder = with_testbed();
    let mut server = Server::start(&folder, "--data kept");
    let ada = server.player("Ada");
    server.process.kill();
    let files = ["", "-wal", "-shm"].map(|end| folder.path(&format!("kept/arcade.sqlite{end}")));
    for file in &files {
        std::fs::set_permissions(file, PermissionsExt::from_mode(0o644)).unwrap();
    }
    let server = Server::start(&folder, "--data kept");
    assert_eq!(server.ask(&ada, "GET /api/me", "").ok()["name"], "Ada");
    let modes = files.map(|file| file.metadata().unwrap().permissions().mode() & 0o777);
    assert_eq!(modes, [0o600; 3]);
}

#[test]
fn a_full_database_refuses_a_run_and_leaves_its_ticket_good() {
    let folder = with_testbed();
    let server = Server::start(&folder, "--data-size 1");
    let ada = server.player("Ada");
    let ticket = server.ticket(&ada);
    let line = format!("POST /api/tickets/{}/run", text(&ticket["id"]));
    let run = run_of(&ticket, 1).to_string();
    server
        .ask(&ada, &line, run.clone() + &" ".repeat(2 << 20))
        .refused(507, "disk_full");
    server.ask(&ada, &line, run).ok();
    assert_eq!(server.verdict(&ticket["id"])["score"], json!(1));
}
