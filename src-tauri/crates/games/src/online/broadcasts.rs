//! Lichess's monthly files of the tournament games that it has broadcast.

use std::{cmp::Reverse, collections::HashMap, path::Path};

use reqwest::{
    Method,
    header::{ACCEPT_ENCODING, CONTENT_LENGTH},
};

use super::{Connection, FetchError, Patience, Site};
use crate::{FileDownloadError, GameDate, PinnedFile};

const URL: &str = "https://database.lichess.org/broadcast";
const MAX_MONTH_BYTES: u64 = 2 << 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BroadcastMonth {
    pub date: GameDate,
    pub file_name: String,
    sha256: String,
}

#[derive(Clone)]
pub struct Broadcasts {
    connection: Connection,
    url: String,
}

impl Broadcasts {
    pub const CREDIT: &str =
        "Broadcast games are from Lichess (database.lichess.org), under the licence CC BY-SA 4.0.";

    /// `url` replaces the folder at Lichess.
    pub fn new(url: Option<&str>, patience: Patience) -> Result<Self, FetchError> {
        let url = url.unwrap_or(URL).to_owned();
        let connection = Connection::new(Site::Lichess, Some(&url), patience)?;
        Ok(Self { connection, url })
    }

    pub fn patience(&self) -> Patience {
        self.connection.patience
    }

    async fn text(&self, name: &str) -> Result<String, FetchError> {
        let request = self.connection.get(&[name]);
        let body = self
            .connection
            .send(request)
            .await?
            .found()?
            .bytes()
            .await?;
        Ok(String::from_utf8_lossy(&body).into_owned())
    }

    /// Those whose sums are published, newest first.
    pub async fn months(&self) -> Result<Vec<BroadcastMonth>, FetchError> {
        let (list, sums) = (
            self.text("list.txt").await?,
            self.text("sha256sums.txt").await?,
        );
        // Only a file's name is taken from the lists, so they cannot lead to another host or folder.
        let name_in = |text: &str| text.trim().rsplit(['/', ' ', '*']).next().map(String::from);
        let sum = |line: &str| Some((name_in(line)?, line.split(' ').next()?.to_lowercase()));
        let sums = HashMap::<_, _>::from_iter(sums.lines().filter_map(sum));
        let month = |line| {
            let file_name = name_in(line)?;
            let month = file_name.strip_prefix("lichess_db_broadcast_")?;
            let month = month.strip_suffix(".pgn.zst")?;
            Some(BroadcastMonth {
                date: month
                    .parse()
                    .ok()
                    .filter(|it: &GameDate| it.to_string() == month)?,
                sha256: sums.get(&file_name)?.clone(),
                file_name,
            })
        };
        let mut months = Vec::from_iter(list.lines().filter_map(month));
        months.sort_by_key(|month| Reverse(month.date));
        months.dedup();
        match months.is_empty() {
            true => Err(FetchError::Unreadable {
                site: Site::Lichess,
                detail: "it lists no month with a checksum".into(),
            }),
            false => Ok(months),
        }
    }

    /// In bytes, if the server says.
    pub async fn size(&self, month: &BroadcastMonth) -> Result<Option<u64>, FetchError> {
        let request = self.connection.request(Method::HEAD, &[&month.file_name]);
        let reply = self
            .connection
            .send(request.header(ACCEPT_ENCODING, "identity"))
            .await?;
        let length = reply
            .header(CONTENT_LENGTH)
            .filter(|_| reply.status().is_success());
        Ok(length.and_then(|length| length.parse().ok()))
    }

    /// Saves it in `folder` under its own name, going on from what an earlier call left there.
    pub async fn download(
        &self,
        month: &BroadcastMonth,
        folder: &Path,
        progress: impl FnMut(u64),
    ) -> Result<(), FileDownloadError> {
        let file = PinnedFile {
            name: &month.file_name,
            max_bytes: MAX_MONTH_BYTES,
            sha256: &month.sha256,
        };
        (file.download(&self.url, folder, self.patience().retry, progress)).await
    }
}
