//! Just enough HTTP, written by hand because server libraries will not cut a reply short.

use std::{
    collections::HashMap,
    io::{self, BufRead, BufReader, Write},
    net::TcpStream,
    thread,
    time::Duration,
};

use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Request {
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

    pub fn write(self, stream: &mut TcpStream, delay: Duration) -> io::Result<()> {
        let mut head = format!(
            "HTTP/1.1 {} Mock\r\nContent-Type: {}\r\n",
            self.status, self.kind
        );
        for (name, value) in self.headers {
            head += &format!("{name}: {value}\r\n");
        }
        head += "Connection: close\r\nTransfer-Encoding: chunked\r\n\r\n";
        stream.set_nodelay(true)?;
        stream.write_all(head.as_bytes())?;
        for line in self.body.split_inclusive(|&byte| byte == b'\n') {
            thread::sleep(delay);
            let size = format!("{:x}\r\n", line.len());
            stream.write_all(&[size.as_bytes(), line, b"\r\n"].concat())?;
        }
        match self.ending {
            Ending::Whole if self.status != 304 => stream.write_all(b"0\r\n\r\n"),
            Ending::Whole | Ending::Cut => Ok(()),
            Ending::Stall => io::copy(stream, &mut io::sink()).map(drop),
        }
    }
}
