//! Why physics refuses a request.

use std::fmt;

/// A refused request, or a declaration that cannot be met.
#[derive(Clone, PartialEq)]
pub struct Error {
    /// The name of the entity that it is about.
    pub entity: Option<String>,
    /// What is wrong.
    pub cause: Cause,
}

/// What an [`Error`] is about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// A number is out of its range.
    Range {
        /// Its key or its role.
        what: &'static str,
        /// The number.
        value: f32,
        /// The least and the most that it may be.
        allowed: [f32; 2],
    },
    /// A declaration breaks a rule, which this states.
    Declaration(String),
    /// The entity with this id has been despawned, or belongs to an earlier scene.
    Dead(u32),
    /// The entity has neither a body nor a collider.
    NoBody,
    /// The request is only for this kind of body.
    Needs(&'static str),
    /// There is no model or terrain of a name.
    Unknown(&'static str, String),
    /// A shape is to be fitted to an entity that has no bounds.
    NoBounds,
    /// This model has no volume for a hull, or no triangle for a mesh.
    Flat(String),
    /// There is no joint with this number.
    UnknownJoint(u32),
    /// A body's place or speed is no longer finite.
    Diverged,
}

impl Cause {
    pub(crate) fn rule(text: impl Into<String>) -> Self {
        Self::Declaration(text.into())
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self {
            entity: None,
            cause,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range {
                what,
                value,
                allowed: [least, most],
            } => write!(out, "{what} is {value}; use {least} to {most}"),
            Self::Declaration(rule) => out.write_str(rule),
            Self::Dead(id) => write!(out, "entity {id} is no longer alive"),
            Self::NoBody => out.write_str("it has no body; give it a body or a collider"),
            Self::Needs(kind) => write!(out, "this needs {kind}"),
            Self::Unknown(what, name) => write!(out, "there is no {what} {name:?}"),
            Self::NoBounds => out.write_str(
                "it has no hitbox, sprite or model to fit a collider to; give the collider a size",
            ),
            Self::Flat(model) => write!(out, "the model {model:?} is flat or empty; use a box"),
            Self::UnknownJoint(number) => write!(out, "there is no joint {number}"),
            Self::Diverged => out.write_str(
                "its body's place or speed is no longer finite; use smaller forces, or masses that are more alike",
            ),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.entity {
            Some(name) => write!(out, "physics: entity {name:?}: {}", self.cause),
            None => write!(out, "physics: {}", self.cause),
        }
    }
}

// A behaviour cannot return an error, so games `unwrap` these, and that shows this form.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

/// The furthest from 0 that any number may be.
pub(crate) const MOST: f32 = 1e9;
/// The least size or mass.
pub(crate) const LEAST: f32 = 1e-4;

/// A NaN is within no range.
pub(crate) fn within(what: &'static str, value: f32, allowed: [f32; 2]) -> Result<f32, Cause> {
    if (allowed[0]..=allowed[1]).contains(&value) {
        return Ok(value);
    }
    Err(Cause::Range {
        what,
        value,
        allowed,
    })
}

pub(crate) fn bounded(what: &'static str, vector: glam::Vec3) -> Result<glam::Vec3, Cause> {
    for value in vector.to_array() {
        within(what, value, [-MOST, MOST])?;
    }
    Ok(vector)
}
