//! A native player's connection to a room, on a thread of its own.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::time::Duration;

use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message};

use super::socket::{Socket, SocketEvent};

const PATIENCE: Duration = Duration::from_secs(10);
/// The longest that a message waits on either side of the thread.
const POLL: Duration = Duration::from_millis(2);
/// Well above the longest that a room sends.
const LONGEST_MESSAGE: usize = 1 << 20;
const MOST_WAITING: usize = 256;

pub struct WebSocket {
    address: Uri,
    /// Dropping these ends their thread.
    channels: Option<(Sender<Vec<u8>>, Receiver<SocketEvent>)>,
}

impl WebSocket {
    pub fn new(address: Uri) -> Self {
        let channels = None;
        Self { address, channels }
    }
}

impl Socket for WebSocket {
    fn connect(&mut self) {
        let (outgoing, to_send) = mpsc::channel();
        let (arrived, events) = mpsc::sync_channel(MOST_WAITING);
        let address = self.address.clone();
        let talk = move || {
            // However it has ended, the match tries again.
            let _ = talk(&address, &to_send, &arrived);
            let _ = arrived.send(SocketEvent::Closed);
        };
        let thread = std::thread::Builder::new().name("room".into()).spawn(talk);
        self.channels = thread.ok().map(|_| (outgoing, events));
    }

    fn send(&mut self, message: Vec<u8>) {
        if let Some((outgoing, _)) = &self.channels {
            let _ = outgoing.send(message);
        }
    }

    fn receive(&mut self) -> Option<SocketEvent> {
        self.channels.as_ref()?.1.try_recv().ok()
    }
}

impl Drop for WebSocket {
    /// Lets the last message out before the process ends.
    fn drop(&mut self) {
        if let Some((outgoing, events)) = self.channels.take() {
            drop(outgoing);
            let _ = events.recv_timeout(25 * POLL);
        }
    }
}

fn open(address: &Uri) -> std::io::Result<TcpStream> {
    let is_secure = address.scheme_str() == Some("wss");
    let port = address
        .port_u16()
        .unwrap_or(if is_secure { 443 } else { 80 });
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']);
    let mut places = (host, port).to_socket_addrs()?;
    let stream = places.find_map(|place| TcpStream::connect_timeout(&place, PATIENCE).ok());
    let stream = stream.ok_or(ErrorKind::NotConnected)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    Ok(stream)
}

fn talk(
    address: &Uri,
    to_send: &Receiver<Vec<u8>>,
    arrived: &SyncSender<SocketEvent>,
) -> Result<(), Box<dyn std::error::Error>> {
    let stream = open(address)?;
    let handle = stream.try_clone()?;
    let config = WebSocketConfig::default()
        .max_message_size(Some(LONGEST_MESSAGE))
        .max_frame_size(Some(LONGEST_MESSAGE));
    let (mut socket, _) = tungstenite::client_tls_with_config(address, stream, Some(config), None)?;
    handle.set_nonblocking(true)?;
    arrived.send(SocketEvent::Opened)?;
    let unless_busy = |error| match error {
        Error::Io(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(()),
        other => Err(Box::new(other)),
    };
    loop {
        match to_send.try_recv() {
            Ok(message) => socket.send(message.into()).or_else(unless_busy)?,
            Err(TryRecvError::Disconnected) => return Ok(socket.close(None)?),
            Err(TryRecvError::Empty) => match socket.read() {
                Ok(Message::Binary(bytes)) => arrived.send(SocketEvent::Message(bytes.into()))?,
                Ok(_) => {}
                Err(error) => {
                    unless_busy(error)?;
                    socket.flush().or_else(unless_busy)?;
                    std::thread::sleep(POLL);
                }
            },
        }
    }
}
