use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
    time::Duration,
};

use copychess_games::FileDownloadError;
use copychess_speech::{MODEL_BYTES, ModelStore, SpeechError};

use crate::recordings::model_folder;

/// A loopback server of the model's files, whose weights go through `spoil`.
fn serve(spoil: fn(&mut Vec<u8>)) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<_> = BufReader::new(&stream)
                .lines()
                .map(Result::unwrap)
                .take_while(|line| !line.is_empty())
                .collect();
            let name = &head[0].split(' ').nth(1).unwrap()[1..];
            let mut body = fs::read(model_folder().join(name)).unwrap();
            if name == "model.safetensors" {
                spoil(&mut body);
            }
            let head = format!(
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            );
            let _ = stream
                .write_all(head.as_bytes())
                .and_then(|()| stream.write_all(&body));
        }
    });
    url
}

#[tokio::test]
async fn only_the_pinned_model_is_kept() {
    let data = tempfile::tempdir().unwrap();
    let store = ModelStore::in_data_folder(data.path());
    assert!(matches!(
        store
            .download("http://127.0.0.1:1", Duration::ZERO, drop)
            .await,
        Err(FileDownloadError::Offline { .. })
    ));
    let altered = store
        .download(
            &serve(|weights| weights[100_000_000] ^= 1),
            Duration::ZERO,
            drop,
        )
        .await;
    assert!(matches!(
        altered,
        Err(FileDownloadError::Checksum { name }) if name == "model.safetensors"
    ));
    assert!(matches!(store.load(), Err(SpeechError::NoModel)));
    assert_eq!(
        fs::read_dir(data.path().join("speech")).unwrap().count(),
        1,
        "the tokenizer alone"
    );

    let mut told = Vec::new();
    store
        .download(&serve(|_| {}), Duration::ZERO, |bytes| told.push(bytes))
        .await
        .unwrap();
    assert!(told.is_sorted() && told.last() == Some(&MODEL_BYTES));
    assert!(store.load().is_ok());
    store.remove().unwrap();
    assert_eq!(store.folder(), None);
}

#[test]
fn a_folder_is_chosen_only_if_it_has_a_model_and_is_never_deleted() {
    let (data, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let store = ModelStore::in_data_folder(data.path());
    assert!(matches!(
        store.choose(other.path()),
        Err(SpeechError::File { .. })
    ));
    fs::copy(
        model_folder().join("tokenizer.json"),
        other.path().join("tokenizer.json"),
    )
    .unwrap();
    fs::write(other.path().join("model.safetensors"), "no tensors").unwrap();
    assert!(matches!(
        store.choose(other.path()),
        Err(SpeechError::NotWhisper { .. })
    ));
    assert_eq!(store.folder(), None);

    store.choose(&model_folder()).unwrap();
    assert_eq!(store.folder(), Some(model_folder()));
    store.remove().unwrap();
    assert_eq!(store.folder(), None);
    assert!(model_folder().join("model.safetensors").exists());
}
