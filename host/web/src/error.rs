//! What is thrown to the page.

use serde::Serialize;
use vitrine_runtime::report::ErrorReport;
use wasm_bindgen::JsValue;

/// It reaches JavaScript as the JSON of its report.
pub struct Error(Box<ErrorReport>);

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    /// One with only a text, which must be escaped already.
    pub fn new(text: impl ToString) -> Self {
        ErrorReport::new(text).into()
    }

    pub fn into_report(self) -> ErrorReport {
        *self.0
    }
}

impl<E: Into<ErrorReport>> From<E> for Error {
    fn from(error: E) -> Self {
        Self(Box::new(error.into()))
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        json(&error.0).into()
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("reports have string keys")
}
