//! The one error type: what went wrong, where, and what to do about it.

use std::fmt;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose problem an error is, which decides the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A bad call, config or input.
    Input,
    /// The unmutated project cannot be used.
    Project,
    /// The machine failed: a full disk, a program that cannot start.
    Environment,
    Interrupted,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub cause: Cause,
    pub message: String,
    pub place: Option<String>,
    /// Output of the user's command that explains the failure.
    pub output: Option<String>,
    pub remedy: Option<String>,
}

impl Error {
    fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into(), place: None, output: None, remedy: None }
    }

    pub fn input(message: impl Into<String>) -> Self {
        Self::new(Cause::Input, message)
    }

    pub fn project(message: impl Into<String>) -> Self {
        Self::new(Cause::Project, message)
    }

    pub fn environment(message: impl Into<String>) -> Self {
        Self::new(Cause::Environment, message)
    }

    pub fn interrupted() -> Self {
        Self::new(Cause::Interrupted, "interrupted")
    }

    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { place: Some(place.to_string()), ..self }
    }

    pub fn output(self, output: impl Into<String>) -> Self {
        Self { output: Some(output.into()), ..self }
    }

    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// An unknown name, with the nearest valid one or else all of them.
    pub fn unknown<'a>(what: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let mut valid: Vec<&str> = valid.into_iter().collect();
        valid.sort_unstable();
        valid.dedup();
        let distance = |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
        let nearest = valid.iter().min_by_key(|other| distance(other));
        let remedy = match nearest {
            Some(nearest) if distance(nearest) <= name.len().div_ceil(3) => format!("did you mean `{nearest}`?"),
            Some(nearest) => format!("the nearest is `{nearest}`; use one of: {}", valid.join(", ")),
            None => "remove it".to_string(),
        };
        Self::input(format!("unknown {what} `{name}`")).remedy(remedy)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// Names the file in a failed file operation.
pub trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T, E: fmt::Display> AtPath<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| {
            Error::environment(error.to_string())
                .at(path.display())
                .remedy("check that the path can be read and written, and that its disk has room")
        })
    }
}
