//! Every job ends with one result, or is kept with a reason.

use std::time::Duration;

use serde_json::{Value, json};
use vitrine_format::Hash;
use vitrine_host::{Game, Options, Rules};

use crate::fleet::*;
use crate::support::*;

const ANY_SCENE: &str = r#"{"vitrine": "rules/1", "scenes": "any"}"#;
const SUBMIT_ENDLESS: &str = "submit testbed.wasm endless.json --rules any.json";

/// A fleet with `endless.json`, whose game stops only when its fuel is gone.
fn with_an_endless_game(settings: &str) -> Option<Fleet> {
    let folder = Folder::new().with("testbed").with("coins");
    let fleet = Fleet::start(folder, settings)?;
    fleet.recording("endless.json", "testbed", "stuck-tick", 1000);
    fleet.folder.write("any.json", ANY_SCENE);
    Some(fleet)
}

fn write_fuel_limit(fleet: &Fleet, fuel: u64) {
    let limits = json!({"vitrine": "limits/1", "fuel": fuel});
    fleet.folder.write("limits.json", limits.to_string());
}

#[track_caller]
fn assert_same_as_local(submitted: &Value, local: &Value) {
    let [submitted, local] = [submitted, local].map(|it| it["recordings"].as_array().unwrap());
    assert_eq!(submitted.len(), local.len());
    for (submitted, local) in submitted.iter().zip(local) {
        let mut submitted = submitted.clone();
        submitted.as_object_mut().unwrap().remove("job").unwrap();
        assert_eq!(&submitted, local);
    }
}

#[test]
fn a_thousand_jobs_outlast_a_killed_worker_and_a_restart() {
    let Some(mut fleet) = with_an_endless_game("") else {
        return;
    };
    let game = Game::load(&sample("coins"), &Options::default()).unwrap();
    let mut recording = fleet.recording("runs/0000.json", "coins", "meadow", 1);
    for index in 1..998 {
        recording["seed"] = index.into();
        recording["ticks"] = (2 + index % 7).into();
        let found = game.verify(recording.to_string().as_bytes(), &Rules::default());
        recording["trace_hash"] = found.trace_hash.unwrap().into();
        let file = format!("runs/{index:04}.json");
        fleet.folder.write(&file, recording.to_string());
    }
    fleet.folder.write("runs/0500-corrupt.json", b"{\"\xff\0");

    let submit = "submit coins.wasm runs --timeout 200";
    fleet.run(&format!("{SUBMIT_ENDLESS} --no-wait")).passed();
    let mut waiting = fleet.spawn(submit);
    eventually("a full queue", || {
        (fleet.stream("vitrine-default-jobs")["messages"] == 1000).then_some(())
    });
    let mut workers = [(); 3].map(|()| fleet.spawn("worker --lease 2 --jobs 2"));
    let written = |fleet: &Fleet| {
        let state = fleet.stream("KV_vitrine-default-results");
        state["last_seq"].as_u64().unwrap()
    };
    workers.iter().for_each(|it| drop(it.wait_for("ready")));
    eventually("some results", || (written(&fleet) >= 100).then_some(()));
    workers[0].kill();
    // Frozen workers cannot finish the queue before the restart.
    workers[1..].iter().for_each(|it| it.signal("STOP"));
    assert!(written(&fleet) < 900, "the restart would come too late");
    fleet.restart_server();
    workers[1..].iter().for_each(|it| it.signal("CONT"));

    assert_eq!(waiting.exit_code(), Some(3));
    let report: Value = serde_json::from_str(waiting.output().lines().last().unwrap()).unwrap();
    assert_eq!([&report["passed"], &report["failed"]], [997, 2]);
    assert_same_as_local(&report, &fleet.folder.run("verify coins.wasm runs").report);
    let endless = fleet.run(&format!("{SUBMIT_ENDLESS} --timeout 200")).report;
    assert_eq!(endless["recordings"][0]["rejection"]["kind"], "game_failed");
    let verify_endless = SUBMIT_ENDLESS.replace("submit", "verify");
    assert_same_as_local(&endless, &fleet.folder.run(&verify_endless).report);
    fleet.wait_for_an_empty_queue();

    // Submitting again only reads.
    let jobs = fleet.stream("vitrine-default-jobs")["last_seq"].take();
    assert_eq!(fleet.run(submit).report, report);
    assert_eq!(fleet.stream("vitrine-default-jobs")["last_seq"], jobs);
    // The sequence counts every write, so no result replaced another.
    assert_eq!(written(&fleet), 1000);
    assert_eq!(fleet.stream("KV_vitrine-default-results")["messages"], 1000);
    assert_eq!(fleet.stream("KV_vitrine-default-failed")["messages"], 0);
}

#[test]
fn large_files_and_doubled_jobs_give_one_result() {
    let Some(fleet) = with_an_endless_game("max_payload: 8192") else {
        return;
    };
    let recording = fleet.recording("run.json", "coins", "meadow", 5);
    let padded = recording.to_string() + &" ".repeat(100_000);
    fleet.folder.write("run.json", padded);
    let files = "coins.wasm run.json absent.json run.json";
    let late = fleet.run(&format!("submit {files} --timeout 0"));
    assert_eq!(late.refused(&["2 of 3", "no result yet"])["pending"], 2);

    let worker = fleet.worker("--jobs 2");
    let report = fleet.run(&format!("submit {files} --timeout 100")).report;
    assert_eq!(report["recordings"][0]["ticks"], 5);
    let local = fleet.folder.run(&format!("verify {files}")).report;
    assert_same_as_local(&report, &local);
    fleet.wait_for_an_empty_queue();
    worker.wait_for("duplicate");
    assert_eq!(fleet.stream("KV_vitrine-default-results")["last_seq"], 1);
    assert_eq!(worker.events("loaded").len(), 1);
}

#[test]
fn a_job_that_cannot_be_done_is_kept_with_its_reason() {
    let Some(fleet) = with_an_endless_game("") else {
        return;
    };
    // This job's game goes missing after it is queued.
    fleet.recording("run.json", "coins", "meadow", 5);
    fleet.run("submit coins.wasm run.json --no-wait").passed();
    let purge = json!({"filter": "$O.vitrine-default-objects.M.>"}).to_string();
    fleet.request("$JS.API.STREAM.PURGE.OBJ_vitrine-default-objects", &purge);
    let absent = json!({"vitrine": "job/1", "game": Hash::of(b""), "recording": {"text": ""}});
    let poisons = [
        ("not json".to_owned(), "line 1"),
        (r#"{"vitrine": "job/2"}"#.to_owned(), "job/2"),
        (absent.to_string(), "not in the object store"),
    ];
    for (message, _) in &poisons {
        fleet.request("vitrine.default.jobs.poison", message);
    }
    let worker = fleet.worker("--jobs 2");
    eventually("four failures", || {
        (worker.events("failed").len() == 4).then_some(())
    });
    fleet.wait_for_an_empty_queue();
    let read = |line: &Value| {
        let (bucket, job) = ("vitrine-default-failed", line["job"].as_str().unwrap());
        let subject = format!("$JS.API.DIRECT.GET.KV_{bucket}.$KV.{bucket}.{job}");
        fleet.request(&subject, "")
    };
    let kept: Vec<_> = worker.events("failed").iter().map(read).collect();
    for (message, why) in poisons {
        let kept = kept.iter().find(|it| it["message"]["text"] == message);
        let kept = kept.expect(&message);
        assert!(kept["reason"].as_str().unwrap().contains(why), "{kept}");
        assert_eq!(kept["deliveries"], 5);
    }

    let again = fleet.run("submit coins.wasm run.json --timeout 100");
    assert_eq!(
        again.report["recordings"][0]["ticks"], 5,
        "{}",
        again.stdout
    );
}

#[test]
fn a_workers_limits_bind() {
    let Some(fleet) = with_an_endless_game("") else {
        return;
    };
    let limits = r#"{"vitrine": "limits/1", "code_bytes": 100}"#;
    fleet.folder.write("limits.json", limits);
    let _worker = fleet.worker("--limits limits.json");
    let outcome = fleet.run(&format!("{SUBMIT_ENDLESS} --timeout 100"));
    let report = outcome.refused(&["gave up on 1 of 1"]);
    let why = report["recordings"][0]["error"].as_str().unwrap();
    assert!(why.contains("game cannot be used"), "{why}");
}

/// Returns once the server has taken a job from a dead worker of another queue. A whole lease has
/// then passed on the clock that matters.
fn outlast_a_lease(fleet: &Fleet) {
    fleet
        .run(&format!("{SUBMIT_ENDLESS} --no-wait --queue clock"))
        .passed();
    for delivery in 1..=2 {
        let worker = fleet.worker("--queue clock --limits limits.json");
        assert_eq!(worker.wait_for("started")["delivery"], delivery);
    }
}

#[test]
fn a_long_job_stays_with_its_worker_and_one_that_ends_workers_is_taken_out() {
    let Some(fleet) = with_an_endless_game("") else {
        return;
    };
    write_fuel_limit(&fleet, 1 << 40);
    let queued = fleet.run(&format!("{SUBMIT_ENDLESS} --no-wait")).passed();
    for delivery in 1..=5 {
        let worker = fleet.worker("--jobs 2 --limits limits.json");
        assert_eq!(worker.wait_for("started")["delivery"], delivery);
        if delivery == 1 {
            outlast_a_lease(&fleet);
            assert_eq!(worker.events("started").len(), 1);
        }
    }
    let worker = fleet.worker("");
    let failed = worker.wait_for("failed");
    assert_eq!(failed["job"], queued["recordings"][0]["job"]);
    let why = failed["reason"].as_str().unwrap();
    assert!(why.contains("no worker finished it"), "{why}");
    fleet.wait_for_an_empty_queue();
}

#[test]
fn sigterm_finishes_the_job_in_hand_and_takes_no_other() {
    let Some(fleet) = with_an_endless_game("") else {
        return;
    };
    write_fuel_limit(&fleet, 4_000_000_000);
    fleet.recording("later.json", "testbed", "stuck-tick", 1001);
    let submit = "submit testbed.wasm endless.json later.json --rules any.json --no-wait";
    fleet.run(submit).passed();
    let mut worker = fleet.worker("--jobs 1 --limits limits.json");
    worker.wait_for("started");
    worker.signal("TERM");
    assert_eq!(worker.exit_code(), Some(0));
    let mut events = lines(&worker.output());
    events.retain(|line| line["event"] != "connected" && line["event"] != "loaded");
    let events: Vec<_> = events.iter().map(|line| &line["event"]).collect();
    assert_eq!(events, ["ready", "started", "draining", "done", "stopped"]);
    eventually("one job left", || {
        (fleet.stream("vitrine-default-jobs")["messages"] == 1).then_some(())
    });
    assert_eq!(fleet.stream("KV_vitrine-default-results")["messages"], 1);
}

fn limit_age(fleet: &Fleet, stream: &str, age: Duration) {
    let mut config = fleet.request(&format!("$JS.API.STREAM.INFO.{stream}"), "")["config"].take();
    config["max_age"] = (age.as_nanos() as u64).into();
    config["duplicate_window"] = config["max_age"].clone();
    let answer = fleet.request(
        &format!("$JS.API.STREAM.UPDATE.{stream}"),
        &config.to_string(),
    );
    assert_eq!(answer["error"], Value::Null);
}

#[test]
fn a_fresh_job_renews_a_game_that_has_begun_to_age() {
    let Some(fleet) = with_an_endless_game("") else {
        return;
    };
    let objects = "OBJ_vitrine-default-objects";
    let submit = |ticks| {
        fleet.recording("run.json", "coins", "meadow", ticks);
        fleet.run("submit coins.wasm run.json --no-wait").passed();
        fleet.stream(objects)
    };
    let first = submit(1);
    assert_eq!(submit(2)["last_seq"], first["last_seq"]);
    limit_age(&fleet, objects, Duration::from_secs(40));
    let mut ticks = 3..;
    eventually("a new copy", || {
        assert_ne!(fleet.stream(objects)["messages"], 0, "the game has expired");
        (submit(ticks.next()?)["last_seq"] != first["last_seq"]).then_some(())
    });
}

#[test]
fn a_job_that_expires_is_not_waited_for() {
    let Some(fleet) = with_an_endless_game("") else {
        return;
    };
    let mut waiting = fleet.spawn(SUBMIT_ENDLESS);
    let jobs = "vitrine-default-jobs";
    eventually("the job", || {
        (fleet.stream(jobs)["messages"] == 1).then_some(())
    });
    limit_age(&fleet, jobs, Duration::from_secs(1));
    assert_eq!(waiting.exit_code(), Some(1));
    assert!(
        waiting.output().contains("submit it again"),
        "{}",
        waiting.output()
    );
}

#[test]
fn a_job_past_the_deadline_fails_at_once_and_has_no_result() {
    let Some(fleet) = with_an_endless_game("") else {
        return;
    };
    write_fuel_limit(&fleet, 1 << 50);
    let worker = fleet.worker("--limits limits.json --deadline 1");
    let outcome = fleet.run(SUBMIT_ENDLESS);
    assert!(
        outcome.code == 1 && outcome.stdout.contains("system"),
        "{}",
        outcome.stdout
    );
    assert!(worker.events("retry").is_empty());
    assert_eq!(fleet.stream("KV_vitrine-default-results")["messages"], 0);
}
