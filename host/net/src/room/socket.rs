//! What a player in a room needs of a network.

/// What has happened on a [`Socket`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketEvent {
    /// A new connection is open.
    Opened,
    /// A whole message has arrived.
    Message(Vec<u8>),
    /// The connection has ended, or could not be made.
    Closed,
}

/// Carries messages to a room and back, whole and in order. No call waits.
pub trait Socket {
    /// Ends any connection, with all that has arrived on it, and begins a new one.
    fn connect(&mut self);
    /// Sends a message, unless there is no connection.
    fn send(&mut self, message: Vec<u8>);
    /// The oldest event that has not been taken.
    fn receive(&mut self) -> Option<SocketEvent>;
}

impl<S: Socket + ?Sized> Socket for Box<S> {
    fn connect(&mut self) {
        (**self).connect();
    }

    fn send(&mut self, message: Vec<u8>) {
        (**self).send(message);
    }

    fn receive(&mut self) -> Option<SocketEvent> {
        (**self).receive()
    }
}
