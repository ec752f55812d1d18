//! One key of an object, and the ways to read it.

use super::types::ValueType;
use crate::field::{Field, Object};

/// A key whose value is read as a `T`. `A` says what happens without it.
pub(crate) struct Key<T: 'static, A> {
    pub name: &'static str,
    pub about: &'static str,
    pub value_type: &'static dyn ValueType<Output = T>,
    pub absent: A,
}

/// What happens when a key is absent.
pub(crate) trait Absent<T> {
    const IS_ERROR: bool = false;

    fn default_value(&self) -> Option<T> {
        None
    }
}

pub(crate) struct Required;
pub(crate) struct Optional;
/// Makes the default.
pub(crate) struct Or<T>(pub fn() -> T);

impl<T> Absent<T> for Required {
    const IS_ERROR: bool = true;
}

impl<T> Absent<T> for Optional {}

impl<T> Absent<T> for Or<T> {
    fn default_value(&self) -> Option<T> {
        Some(self.0())
    }
}

impl<T, A: Absent<T>> Key<T, A> {
    /// The value as written, unless it counts as absent. Nothing is reported.
    pub fn given<'a>(&self, object: Object<'a>) -> Option<Field<'a>> {
        let field = object.get(self.name)?;
        (A::IS_ERROR || !self.value_type.selects_default(field)).then_some(field)
    }

    /// As [`given`](Self::given), but a required key that is absent is reported.
    pub fn field<'a>(&self, object: Object<'a>) -> Option<Field<'a>> {
        if A::IS_ERROR {
            object.require(self.name)
        } else {
            self.given(object)
        }
    }

    /// The value, or the default if it is absent. A bad value is reported and gives `None`.
    pub fn read(&self, object: Object<'_>) -> Option<T> {
        match self.field(object) {
            Some(field) => self.value_type.read(field),
            None => self.absent.default_value(),
        }
    }

    /// As [`read`](Self::read), where other values narrow what the row's type allows.
    pub fn read_with<'a>(
        &self,
        object: Object<'a>,
        read: impl FnOnce(Field<'a>) -> Option<T>,
    ) -> Option<T> {
        match self.field(object) {
            Some(field) => read(field),
            None => self.absent.default_value(),
        }
    }

    /// Reports the key if it is given.
    pub fn refuse(&self, object: Object<'_>, msg: &str) {
        if let Some(field) = object.get(self.name).filter(|field| !field.is_blank()) {
            field.report(msg);
        }
    }
}

// `value` is `read` with a stand-in for a bad value, so that reading can go on to the next error.

impl<T: Default> Key<T, Required> {
    pub fn value(&self, object: Object<'_>) -> T {
        self.read(object).unwrap_or_default()
    }
}

impl<T> Key<T, Optional> {
    pub fn value(&self, object: Object<'_>) -> Option<T> {
        self.read(object)
    }
}

impl<T> Key<T, Or<T>> {
    pub fn value(&self, object: Object<'_>) -> T {
        self.read(object).unwrap_or_else(self.absent.0)
    }

    pub fn default(&self) -> T {
        self.absent.0()
    }
}
