//! javac in a warm JVM, to try a file in milliseconds where Maven takes seconds.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::error::Result;
use crate::process::{Command, Limits, Reply, Server};
use crate::toolchain::Diagnostic;
use crate::toolchain::switch::Screen;

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Javac {
    pub command: Command,
    pub server: Option<Server>,
}

impl Screen for Javac {
    fn errors(&mut self, path: &str, bytes: &[u8]) -> Result<Option<Vec<Diagnostic>>> {
        let mut server = self.server.take().map_or_else(|| Server::start(&self.command), Ok)?;
        server.limit(Limits { cpu: Some(PATIENCE), idle: Some(PATIENCE), ..Limits::default() });
        server.send(&[path, &BASE64_STANDARD.encode(bytes)]);
        let mut errors = Vec::new();
        while let Reply::Line(fields) = server.receive()? {
            let [_, line, message] = &fields[..] else {
                self.server = Some(server);
                return Ok(Some(errors));
            };
            let message = message.lines().next().unwrap_or_default().into();
            errors.push(Diagnostic { path: path.into(), line: line.parse().unwrap_or(0), message });
        }
        Ok(None)
    }
}
