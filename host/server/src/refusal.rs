//! Why a request is not granted.

use std::fmt::Display;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub type Result<T = ()> = std::result::Result<T, Refusal>;

/// The body of every error.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema, thiserror::Error)]
#[error("{error}")]
pub struct Refusal {
    /// For programs.
    pub kind: Kind,
    /// For people: what was wrong, and what to do.
    pub error: String,
}

/// The ways in which a request fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RefusalKind)]
pub enum Kind {
    Invalid,
    Unauthorized,
    Forbidden,
    NotFound,
    Timeout,
    NameTaken,
    NoBoard,
    NoSeat,
    TicketUsed,
    TicketExpired,
    TooLarge,
    OtherSeed,
    BadGame,
    TooEarly,
    TooMany,
    Internal,
    Busy,
    DiskFull,
}

impl Kind {
    pub fn because(self, why: impl Display) -> Refusal {
        Refusal {
            kind: self,
            error: why.to_string(),
        }
    }

    pub fn status(self) -> StatusCode {
        match self {
            Self::Invalid => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Timeout => StatusCode::REQUEST_TIMEOUT,
            Self::NameTaken | Self::NoBoard | Self::NoSeat | Self::TicketUsed => {
                StatusCode::CONFLICT
            }
            Self::TicketExpired => StatusCode::GONE,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::OtherSeed | Self::BadGame => StatusCode::UNPROCESSABLE_ENTITY,
            Self::TooEarly => StatusCode::TOO_EARLY,
            Self::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Self::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
        }
    }
}

/// For what is the server's own fault. The cause goes to the log, and not to the client.
pub fn internal(cause: impl Display) -> Refusal {
    Kind::Internal.because(cause)
}

pub fn no_such(what: &str) -> Refusal {
    Kind::NotFound.because(format_args!("there is no such {what} here"))
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.kind.status(), Json(&self)).into_response();
        if self.kind == Kind::Unauthorized {
            let scheme = header::HeaderValue::from_static("Bearer");
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, scheme);
        }
        // The layers above log it, or make a page of it.
        response.extensions_mut().insert(self);
        response
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DiskFull) => {
                Kind::DiskFull.because("the server has no room for more data; tell its owner")
            }
            _ => internal(format_args!("the database failed: {error}")),
        }
    }
}
