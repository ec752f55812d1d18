//! How times, hashes and JSON lie in the database.

use std::time::SystemTime;

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Error, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
use vitrine_host::Hash;

/// In milliseconds since 1970.
pub fn now() -> i64 {
    let since = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    since.as_millis() as i64
}

pub struct Hex(pub Hash);

impl ToSql for Hex {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.0.to_string().into_sql(to)
    }
}

impl FromSql for Hex {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value
            .as_str()?
            .parse()
            .map(Self)
            .map_err(FromSqlError::other)
    }
}

pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0);
        text.map_err(|error| Error::ToSqlConversionFailure(error.into()))?
            .into_sql(to)
    }
}

/// Null is read as JSON's null.
impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let text = value.as_str_or_null()?.unwrap_or("null");
        serde_json::from_str(text)
            .map(Self)
            .map_err(FromSqlError::other)
    }
}
