use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::Path,
    thread,
    time::Duration,
};

use copychess_games::{FileDownloadError, PinnedFile};

const ABC: PinnedFile = PinnedFile {
    name: "net",
    max_bytes: 3,
    sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
};

/// A status, the length that is promised, and what is sent of it.
type Answer = (u16, usize, &'static str);

/// Downloads from a loopback server that gives these answers, each to a request from that byte.
async fn download(folder: &Path, script: &[(u64, Answer)]) -> Result<(), FileDownloadError> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let (answers, (sender, asked)) = (script.to_vec(), std::sync::mpsc::channel());
    thread::spawn(move || {
        for (_, (status, length, body)) in answers {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head = lines.take_while(|line| !line.is_empty());
            let range = head.filter(|line| line.starts_with("range:"));
            sender.send(String::from_iter(range)).unwrap();
            let answer = format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\n\r\n{body}");
            stream.write_all(answer.as_bytes()).unwrap();
        }
    });
    let outcome = (ABC.download(&url, folder, Duration::from_millis(1), drop)).await;
    let expected = (script.iter()).map(|(from, _)| format!("range: bytes={from}-"));
    assert_eq!(Vec::from_iter(asked.try_iter()), Vec::from_iter(expected));
    outcome
}

#[tokio::test]
async fn a_broken_download_is_tried_again_from_where_it_broke() {
    let folder = tempfile::tempdir().unwrap();
    let script = [
        (0, (206, 3, "a")),
        (1, (503, 0, "")),
        (1, (206, 2, "b")),
        (2, (206, 1, "c")),
    ];
    download(folder.path(), &script).await.unwrap();
    assert_eq!(fs::read(folder.path().join("net")).unwrap(), b"abc");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    // A file that is there is not asked for again.
    download(folder.path(), &[]).await.unwrap();
}

#[tokio::test]
async fn a_later_download_goes_on_from_one_that_failed() {
    for rest in [(206, 1, "c"), (200, 3, "abc")] {
        let folder = tempfile::tempdir().unwrap();
        let cut = download(folder.path(), &[(0, (200, 3, "ab"))]).await;
        assert!(matches!(cut, Err(FileDownloadError::Offline { .. })));
        assert!(!folder.path().join("net").exists());
        download(folder.path(), &[(2, rest)]).await.unwrap();
        assert_eq!(fs::read(folder.path().join("net")).unwrap(), b"abc");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("net.part"), "abc").unwrap();
    download(folder.path(), &[(3, (416, 0, ""))]).await.unwrap();
}

#[tokio::test]
async fn a_wrong_or_refused_file_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let other = download(folder.path(), &[(0, (200, 3, "abd"))]).await;
    assert!(matches!(other, Err(FileDownloadError::Checksum { .. })));
    let gone = download(folder.path(), &[(0, (404, 0, ""))]).await;
    assert!(matches!(
        gone,
        Err(FileDownloadError::Refused { status: 404, .. })
    ));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
