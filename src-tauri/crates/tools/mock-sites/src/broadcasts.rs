//! Lichess's folder of monthly broadcast files, which a plain file server gives out.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::http::{Request, Response};

/// By file name.
pub type Months = BTreeMap<String, Vec<u8>>;

pub fn answer(months: &Months, name: &str, request: &Request) -> Response {
    let text = |lines: String| Response::new(200, "text/plain", lines);
    let sum = |file: &Vec<u8>| {
        String::from_iter(
            Sha256::digest(file)
                .iter()
                .map(|byte| format!("{byte:02x}")),
        )
    };
    let folder = format!(
        "http://{}/broadcast",
        request.header("host").unwrap_or_default()
    );
    match (name, months.get(name)) {
        ("list.txt", _) => text(
            months
                .keys()
                .rev()
                .map(|name| format!("{folder}/{name}\n"))
                .collect(),
        ),
        ("sha256sums.txt", _) => text(
            months
                .iter()
                .map(|(name, file)| format!("{}  {name}\n", sum(file)))
                .collect(),
        ),
        (_, Some(file)) => part_of(file, request),
        (_, None) => Response::html(404),
    }
}

fn part_of(file: &[u8], request: &Request) -> Response {
    let start = |range: &str| {
        range
            .strip_prefix("bytes=")?
            .strip_suffix('-')?
            .parse()
            .ok()
    };
    let (status, start) = match request.header("range").and_then(start) {
        Some(start) if start >= file.len() => return Response::html(416),
        Some(start) => (206, start),
        None => (200, 0),
    };
    let mut headers = vec![("Content-Length", (file.len() - start).to_string())];
    let range = format!("bytes {start}-{}/{}", file.len() - 1, file.len());
    headers.extend((status == 206).then_some(("Content-Range", range)));
    Response {
        headers,
        body: file[start..].to_vec(),
        ..Response::new(status, "application/octet-stream", String::new())
    }
}
