//! `vitrine serve`, as its API and its rooms are used.

mod boards;
mod cluster;
mod games;
mod guards;
mod hostile;
mod members;
mod rooms;
mod server;
mod storage;
