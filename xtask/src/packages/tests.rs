use super::{Set, Store};
use sha2::{Digest, Sha256};
use std::io::{Read, Write};
use std::net::TcpListener;
use std::{fs, thread};

fn package() -> Vec<u8> {
    let mut tar = tar::Builder::new(bzip2::write::BzEncoder::new(
        Vec::new(),
        bzip2::Compression::fast(),
    ));
    for path in ["include/a.h", "lib/big.so"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(4);
        header.set_mode(0o644);
        tar.append_data(&mut header, path, &b"text"[..]).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

fn set() -> Set {
    let pin = (
        "noarch/a-1.tar.bz2".into(),
        hex::encode(Sha256::digest(package())),
    );
    Set {
        name: "a".into(),
        pins: vec![pin],
        only: vec!["include".into()],
    }
}

/// A mirror on loopback that gives one answer, claiming the whole package's length, and closes.
fn mirror(cache: &tempfile::TempDir, body: Vec<u8>) -> Store {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let channel = format!("http://{}/channel/", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut request = [0; 4096];
        let len = stream.read(&mut request).unwrap();
        assert!(request[..len].starts_with(b"GET /channel/noarch/a-1.tar.bz2 "));
        write!(
            stream,
            "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n",
            package().len()
        )
        .unwrap();
        stream.write_all(&body).unwrap();
    });
    Store {
        cache: cache.path().into(),
        channel,
    }
}

#[test]
fn a_second_run_needs_no_mirror() {
    let cache = tempfile::tempdir().unwrap();
    let store = mirror(&cache, package());
    let folder = store.provide(&set()).unwrap();
    assert_eq!(fs::read(folder.join("include/a.h")).unwrap(), b"text");
    assert!(!folder.join("lib").exists());

    let offline = Store {
        channel: cache.path().join("absent").display().to_string(),
        ..store
    };
    assert_eq!(offline.provide(&set()).unwrap(), folder);
    fs::remove_dir_all(&folder).unwrap();
    assert!(
        offline
            .provide(&set())
            .unwrap()
            .join("include/a.h")
            .exists()
    );
}

#[test]
fn a_cut_or_corrupt_download_is_never_used() {
    let cache = tempfile::tempdir().unwrap();
    let mut corrupt = package();
    corrupt[20] ^= 1;
    for (body, complaint) in [
        (package()[..20].to_vec(), "cannot fetch"),
        (corrupt, "its sha256 is"),
    ] {
        let store = mirror(&cache, body);
        let error = store.provide(&set()).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error:#}");
        assert!(!store.folder(&set()).exists());
    }
    assert!(
        mirror(&cache, package())
            .provide(&set())
            .unwrap()
            .join("include/a.h")
            .exists()
    );
}

#[test]
fn a_download_that_rots_in_the_cache_is_fetched_again_from_a_folder() {
    let (cache, channel) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for (folder, content) in [
        (cache.path().join("downloads"), b"rot".to_vec()),
        (channel.path().join("noarch"), package()),
    ] {
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("a-1.tar.bz2"), content).unwrap();
    }
    let store = Store {
        cache: cache.path().into(),
        channel: channel.path().display().to_string(),
    };
    assert!(store.provide(&set()).unwrap().join("include/a.h").exists());
}

#[test]
fn a_cache_may_be_a_folder_with_other_files() {
    let cache = tempfile::tempdir().unwrap();
    let theirs = [
        "lock",
        "partial/notes",
        "downloads/partial",
        "downloads/a-1.tar.bz2",
    ];
    let theirs = theirs.map(|name| cache.path().join(name));
    for path in &theirs {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "mine").unwrap();
    }
    let folder = mirror(&cache, package()).provide(&set()).unwrap();
    assert!(folder.join("include/a.h").exists());
    assert_eq!(theirs.map(|path| fs::read(path).unwrap()), [b"mine"; 4]);
}
