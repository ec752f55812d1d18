//! Addresses, names, credentials and TLS.

use std::process::Command;

use crate::fleet::*;
use crate::support::*;

const SUBMIT: &str = "submit coins.wasm run.json --no-wait";

fn fleet(folder: Folder, settings: &str) -> Option<Fleet> {
    let fleet = Fleet::start(folder.with("coins"), settings)?;
    fleet.recording("run.json", "coins", "meadow", 5);
    Some(fleet)
}

#[test]
fn a_wrong_token_is_named_and_not_shown() {
    let settings = "authorization { token: right-secret }";
    let Some(fleet) = fleet(Folder::new(), settings) else {
        return;
    };
    for command in [SUBMIT, "worker"] {
        let wrong = fleet.run_with_variables(command, &[("VITRINE_NATS_TOKEN", "wrong-secret")]);
        assert!(!(wrong.stdout.clone() + &wrong.stderr).contains("secret"));
        wrong.refused(&[&fleet.address(), "refused the credentials"]);
    }
    let right = [("VITRINE_NATS_TOKEN", "right-secret")];
    fleet.run_with_variables(SUBMIT, &right).passed();
    fleet.folder.write("token", "\u{feff}right-secret\r\n");
    let worker = fleet.worker("--token-file token");
    worker.wait_for("done");
    assert!(!worker.output().contains("secret"));
}

#[test]
fn a_password_comes_from_a_file_or_the_environment() {
    let settings = "authorization { user: judge, password: right-secret }";
    let Some(fleet) = fleet(Folder::new(), settings) else {
        return;
    };
    let submit = format!("{SUBMIT} --user judge");
    assert_eq!(fleet.run(&submit).code, 2);
    let right = [("VITRINE_NATS_PASSWORD", "right-secret")];
    fleet.run_with_variables(&submit, &right).passed();
    let from_file = format!("{submit} --password-file password");
    fleet.folder.write("password", "right-secret\n");
    fleet.run(&from_file).passed();
    fleet.folder.write("password", "wrong-secret\n");
    fleet.run(&from_file).refused(&["refused the credentials"]);
}

#[test]
fn bad_arguments_are_refused() {
    let Some(fleet) = fleet(Folder::new(), "") else {
        return;
    };
    assert_eq!(fleet.folder.run("worker").code, 2);
    for name in ["a.b", "*", ">", "é", &"a".repeat(33)] {
        let outcome = fleet.run(&format!("{SUBMIT} --queue {name}"));
        outcome.refused(&["cannot name a queue"]);
    }
    for scheme in ["nats://judge:secret@", "ws://", "http://"] {
        let command = format!("{SUBMIT} --server {scheme}{}", fleet.address());
        let outcome = fleet.folder.run(&command);
        assert!(!outcome.stderr.contains("secret"));
        outcome.refused(&["nats://HOST:PORT"]);
    }
    fleet.run("submit . run.json").refused(&["is a folder"]);
    fleet.run("submit run.json run.json").refused(&["run.json"]);
    let outcome = fleet.run(&format!("{SUBMIT} --rules run.json"));
    outcome.refused(&["run.json:1"]);
    let outcome = fleet.run(&format!("{SUBMIT} --creds run.json"));
    outcome.refused(&["JWT and seed"]);
    assert!(fleet.stream("vitrine-default-jobs").is_null());
}

#[test]
fn tls_checks_both_ends() {
    if Command::new("openssl").arg("version").output().is_err() {
        return skip("openssl is not installed");
    }
    let folder = Folder::new();
    let certify = |name: &str, more: &str| {
        let arguments = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 \
             -subj /CN={name} -keyout {name}.key -out {name}.pem {more}"
        );
        let made = folder.run_program(Command::new("openssl"), &arguments, [""; 0]);
        made.passed();
    };
    let leaf = "-CA ca.pem -CAkey ca.key -addext basicConstraints=critical,CA:FALSE \
                -addext subjectAltName=IP:127.0.0.1";
    for (name, more) in [("ca", ""), ("other", ""), ("server", leaf), ("me", leaf)] {
        certify(name, more);
    }
    let settings = "tls { cert_file: server.pem, key_file: server.key, ca_file: ca.pem, verify: true, timeout: 30 }";
    let Some(secure) = fleet(folder, settings) else {
        return;
    };
    let me = "--tls-cert me.pem --tls-key me.key";
    let untrusted = secure.run(&format!("{SUBMIT} --tls-ca other.pem {me}"));
    untrusted.refused(&["cannot connect", "certificate"]);
    let nameless = secure.run(&format!("{SUBMIT} --tls-ca ca.pem"));
    nameless.refused(&["cannot connect"]);
    let trusted = format!("--tls-ca ca.pem {me}");
    secure.run(&format!("{SUBMIT} {trusted}")).passed();
    secure.worker(&trusted).wait_for("done");

    let plain = fleet(Folder::new(), "").unwrap();
    plain.folder.write("ca.pem", secure.folder.read("ca.pem"));
    let downgraded = plain.run(&format!("{SUBMIT} --tls-ca ca.pem"));
    downgraded.refused(&["cannot connect"]);
}
