//! Just enough HTTP, written by hand because server libraries will not cut a reply short.

use std::{
    collections::HashMap,
    io::{self, BufRead, BufReader, Write},
    net::TcpStream,
    thread,
    time::Duration,
};

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Request {
    pub is_head: bool,
    pub path: String,
    pub query: HashMap<String, String>,
    /// By lower-case name.
    pub headers: HashMap<String, String>,
}

impl Request {
    pub(crate) fn read(stream: &TcpStream) -> io::Result<Self> {
        let mut lines = BufReader::new(stream).lines();
        let first = lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
        let target = first.split(' ').nth(1).ok_or(io::ErrorKind::InvalidData)?;
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let headers = lines.map_while(|line| {
            let line = line.ok()?;
            let (name, value) = line.split_once(':')?;
            Some((name.to_lowercase(), value.trim().to_owned()))
        });
        Ok(Self {
            is_head: first.starts_with("HEAD "),
            path: path.to_owned(),
            query: url::form_urlencoded::parse(query.as_bytes())
                .into_owned()
                .collect(),
            headers: headers.collect(),
        })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    /// Both sites turn away requests with no user agent or a library's own.
    pub(crate) fn names_its_app(&self) -> bool {
        let is_stock = |agent: &str| {
            ["reqwest", "curl", "python"]
                .iter()
                .any(|s| agent.starts_with(s))
        };
        self.header("user-agent")
            .is_some_and(|agent| !is_stock(agent))
    }

    /// Whether the user agent gives one word, a username or an address, to write to.
    pub(crate) fn names_a_contact(&self) -> bool {
        let agent = self.header("user-agent").unwrap_or_default();
        let contact = agent
            .split_once("contact: ")
            .map(|(_, rest)| rest.trim_end_matches(')'));
        contact.is_some_and(|contact| !contact.is_empty() && !contact.contains(' '))
    }

    pub(crate) fn takes_gzip(&self) -> bool {
        self.header("accept-encoding")
            .is_some_and(|list| list.contains("gzip"))
    }
}

pub enum Ending {
    Whole,
    Cut,
    Stall,
}

pub struct Response {
    pub status: u16,
    pub kind: &'static str,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
    pub ending: Ending,
}

impl Response {
    pub fn new(status: u16, kind: &'static str, body: String) -> Self {
        Self {
            status,
            kind,
            headers: Vec::new(),
            body: body.into_bytes(),
            ending: Ending::Whole,
        }
    }

    pub fn json(body: Value) -> Self {
        Self::new(200, "application/json", body.to_string())
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self {
            status,
            ..Self::json(json!({ "error": message }))
        }
    }

    pub fn html(status: u16) -> Self {
        let page = "<!DOCTYPE html><html><body>Sign in to continue</body></html>";
        Self::new(status, "text/html; charset=utf-8", page.to_owned())
    }

    pub fn ending(mut self, ending: Ending, after_bytes: usize) -> Self {
        self.body.truncate(after_bytes);
        Self { ending, ..self }
    }

    pub fn write(mut self, stream: &mut TcpStream, delay: Duration, gzip: bool) -> io::Result<()> {
        // A file is sent as it is, and all else in chunks.
        let is_file = self
            .headers
            .iter()
            .any(|(name, _)| *name == "Content-Length");
        let mut encoder = (gzip && self.status == 200 && !is_file)
            .then(|| GzEncoder::new(Vec::new(), Compression::fast()));
        (self.headers).extend(
            encoder
                .is_some()
                .then(|| ("Content-Encoding", "gzip".to_owned())),
        );
        let mut head = format!(
            "HTTP/1.1 {} Mock\r\nContent-Type: {}\r\n",
            self.status, self.kind
        );
        for (name, value) in self.headers {
            head += &format!("{name}: {value}\r\n");
        }
        if !is_file {
            head += "Transfer-Encoding: chunked\r\n";
        }
        head += "Connection: close\r\n\r\n";
        stream.set_nodelay(true)?;
        stream.write_all(head.as_bytes())?;
        for line in self.body.split_inclusive(|&byte| byte == b'\n') {
            thread::sleep(delay);
            match &mut encoder {
                Some(encoder) => {
                    encoder.write_all(line)?;
                    encoder.flush()?;
                    write_chunk(stream, &std::mem::take(encoder.get_mut()))?;
                }
                None if is_file => stream.write_all(line)?,
                None => write_chunk(stream, line)?,
            }
        }
        if let (Some(encoder), Ending::Whole) = (encoder, &self.ending) {
            write_chunk(stream, &encoder.finish()?)?;
        }
        match self.ending {
            Ending::Whole if self.status != 304 && !is_file => stream.write_all(b"0\r\n\r\n"),
            Ending::Whole | Ending::Cut => Ok(()),
            Ending::Stall => io::copy(stream, &mut io::sink()).map(drop),
        }
    }
}

fn write_chunk(stream: &mut TcpStream, bytes: &[u8]) -> io::Result<()> {
    let size = format!("{:x}\r\n", bytes.len());
    stream.write_all(&[size.as_bytes(), bytes, b"\r\n"].concat())
}
