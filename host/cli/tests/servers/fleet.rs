//! Starts a server and workers, and looks into the server with a client of its own.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value, json};
use vitrine_format::Hash;

use crate::support::*;

/// A process whose output goes to a file. It is killed when dropped.
pub struct Process {
    child: Child,
    output: PathBuf,
}

impl Process {
    pub fn start(command: &mut Command, folder: &Folder) -> std::io::Result<Self> {
        let (_, output) = tempfile::NamedTempFile::new_in(folder.path("."))?.keep()?;
        let file = File::create(&output)?;
        command.current_dir(folder.path("."));
        let child = command.stdout(file.try_clone()?).stderr(file).spawn()?;
        Ok(Self { child, output })
    }

    /// Its whole lines so far.
    pub fn output(&self) -> String {
        let mut text = std::fs::read_to_string(&self.output).unwrap();
        text.truncate(text.rfind('\n').map_or(0, |end| end + 1));
        text
    }

    /// The lines of a worker's log that tell of `event`. Every line must be JSON.
    pub fn events(&self, event: &str) -> Vec<Value> {
        let mut events = lines(&self.output());
        events.retain(|line| line["event"] == event);
        events
    }

    #[track_caller]
    pub fn wait_for(&self, event: &str) -> Value {
        eventually(event, || self.events(event).into_iter().next())
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        let sent = Command::new("sh").args(["-c", &script]).status();
        assert!(sent.unwrap().success());
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("an exit", || self.child.try_wait().unwrap()).code()
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let output = self.output();
            let last: Vec<_> = output.lines().rev().take(8).collect();
            eprintln!("last lines first: {last:#.300?}");
        }
    }
}

pub struct Fleet {
    server: Process,
    port: String,
    pub folder: Folder,
}

impl Fleet {
    /// Starts a server on a free loopback port, with `settings` added to its configuration.
    pub fn start(folder: Folder, settings: &str) -> Option<Self> {
        let configuration = format!("jetstream {{ store_dir: store }}\n{settings}\n");
        folder.write("nats.conf", configuration);
        let Some((server, port)) = serve(&folder, "-1") else {
            skip("nats-server is not installed");
            return None;
        };
        Some(Self {
            server,
            port,
            folder,
        })
    }

    pub fn stop_server(&mut self) {
        self.server.signal("INT");
        self.server.exit_code();
    }

    pub fn restart_server(&mut self) {
        self.stop_server();
        (self.server, _) = serve(&self.folder, &self.port).unwrap();
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    /// Runs `vitrine` against this server, to its end.
    pub fn run(&self, arguments: &str) -> Outcome {
        self.run_with_variables(arguments, &[])
    }

    pub fn run_with_variables(&self, arguments: &str, variables: &[(&str, &str)]) -> Outcome {
        let mut command = vitrine();
        command.envs(variables.iter().copied());
        let server = ["--server".into(), self.address()];
        self.folder.run_program(command, arguments, server)
    }

    pub fn spawn(&self, arguments: &str) -> Process {
        let mut command = vitrine();
        command.args(arguments.split_whitespace());
        Process::start(command.args(["--server", &self.address()]), &self.folder).unwrap()
    }

    pub fn worker(&self, arguments: &str) -> Process {
        let worker = self.spawn(&format!("worker --lease 2 {arguments}"));
        worker.wait_for("ready");
        worker
    }

    /// Sends one request in the NATS protocol, and gives the body of the reply.
    pub fn request(&self, subject: &str, body: &str) -> Value {
        let mut socket = TcpStream::connect(self.address()).unwrap();
        let patience = Some(Duration::from_secs(60));
        socket.set_read_timeout(patience).unwrap();
        let (length, inbox) = (body.len(), socket.local_addr().unwrap().port());
        let request = format!(
            "CONNECT {{\"headers\":true}}\r\nSUB in.{inbox} 1\r\nPUB {subject} in.{inbox} {length}\r\n{body}\r\n"
        );
        socket.write_all(request.as_bytes()).unwrap();
        let mut reader = BufReader::new(socket);
        let mut lines = reader.by_ref().lines().map(Result::unwrap);
        let head = lines.find(|line| line.contains("MSG in.")).unwrap();
        let sizes: Vec<usize> = head.rsplit(' ').map_while(|it| it.parse().ok()).collect();
        let mut reply = vec![0; sizes[0]];
        reader.read_exact(&mut reply).unwrap();
        let headers = if head.starts_with('H') { sizes[1] } else { 0 };
        serde_json::from_slice(&reply[headers..]).unwrap_or_default()
    }

    pub fn stream(&self, name: &str) -> Value {
        self.request(&format!("$JS.API.STREAM.INFO.{name}"), "")["state"].take()
    }

    pub fn wait_for_an_empty_queue(&self) {
        eventually("an empty queue", || {
            (self.stream("vitrine-default-jobs")["messages"] == 0).then_some(())
        });
    }

    /// Writes a recording of a sample that is in the folder. Its trace hash is a false one.
    pub fn recording(&self, file: &str, game: &str, scene: &str, ticks: u64) -> Value {
        let game = std::fs::read(self.folder.path(&format!("{game}.wasm"))).unwrap();
        let recording = json!({
            "vitrine": "scenario/1", "scene": scene, "seed": 1, "ticks": ticks,
            "game_hash": Hash::of(&game), "trace_hash": Hash::of(b""),
        });
        self.folder.write(file, recording.to_string());
        recording
    }
}

fn vitrine() -> Command {
    let mut command = crate::support::vitrine();
    command.env_remove("VITRINE_NATS_TOKEN");
    command.env_remove("VITRINE_NATS_PASSWORD");
    command
}

fn serve(folder: &Folder, port: &str) -> Option<(Process, String)> {
    let arguments = ["-c", "nats.conf", "-a", "127.0.0.1", "-p", port];
    let server = Process::start(Command::new("nats-server").args(arguments), folder).ok()?;
    let port = eventually("the server's port", || {
        let output = server.output();
        let (_, rest) = output.split_once("client connections on 127.0.0.1:")?;
        let port = rest.lines().next()?.to_owned();
        output.contains("Server is ready").then_some(port)
    });
    Some((server, port))
}
