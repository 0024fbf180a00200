//! `cargo xtask serve`: the built site, on loopback.

use crate::regen::SITE;
use anyhow::{Result, anyhow, ensure};
use std::fs::File;
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Component, Path, PathBuf};
use tiny_http::{Header, Response, Server};

#[derive(clap::Args)]
pub struct Options {
    /// The port; 0 takes any free one
    #[arg(long, default_value_t = 8000)]
    port: u16,
}

pub fn run(options: &Options) -> Result<()> {
    let (server, address) = bind(options.port)?;
    println!("Serving {address} (Ctrl-C stops)");
    answer(&server);
    Ok(())
}

/// The server, and the address of its home page.
pub fn bind(port: u16) -> Result<(Server, String)> {
    ensure!(
        crate::root().join(SITE).join("index.html").exists(),
        "there is no site yet: run `cargo xtask regen`"
    );
    let server = Server::http((Ipv4Addr::LOCALHOST, port));
    let server = server
        .map_err(|error| anyhow!("cannot listen on port {port} (--port sets another): {error}"))?;
    let address = format!("http://{}/", server.server_addr());
    Ok((server, address))
}

/// Answers requests for as long as the process lives.
pub fn answer(server: &Server) {
    let site = crate::root().join(SITE);
    for request in server.incoming_requests() {
        let mut headers = request.headers().iter();
        let host = headers.find(|header| header.field.equiv("Host"));
        let is_local = host.is_none_or(|host| is_local(host.value.as_str()));
        let path = file_for(&site, request.url());
        let file = path.and_then(|path| Some((File::open(&path).ok()?, content_type(&path))));
        // A browser that hangs up is no failure of the server.
        let _ = match file {
            _ if !is_local => request.respond(
                Response::from_string("Open the site as localhost.").with_status_code(403),
            ),
            Some((file, header)) => request.respond(Response::from_file(file).with_header(header)),
            None => request.respond(Response::from_string("No such page.").with_status_code(404)),
        };
    }
}

/// A web page whose own host name has been pointed at this machine must not read the site.
fn is_local(host: &str) -> bool {
    let name = host.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let name = name.strip_suffix(':').unwrap_or(host);
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
    address.is_ok() || name.eq_ignore_ascii_case("localhost")
}

/// The file that an address names, if it is really inside the site and is not hidden.
fn file_for(site: &Path, url: &str) -> Option<PathBuf> {
    let path = percent_encoding::percent_decode_str(url.split('?').next()?)
        .decode_utf8()
        .ok()?;
    let index = if path.ends_with('/') {
        "index.html"
    } else {
        ""
    };
    let path = PathBuf::from(format!("{}{index}", path.strip_prefix('/')?));
    let is_public = |path: &Path| {
        path.components().all(|part| {
            matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."))
        })
    };
    let site = site.canonicalize().ok().filter(|_| is_public(&path))?;
    let file = site.join(path).canonicalize().ok()?;
    (is_public(file.strip_prefix(site).ok()?) && file.is_file()).then_some(file)
}

fn content_type(path: &Path) -> Header {
    let media_type = mime_guess::from_path(path).first_or_text_plain();
    Header::from_bytes("Content-Type", format!("{media_type}; charset=utf-8"))
        .expect("the header is ASCII")
}

#[cfg(all(test, unix))]
mod tests {
    use super::{content_type, file_for, is_local};
    use std::fs;
    use std::os::unix::fs::symlink;

    #[test]
    fn only_files_inside_the_site_are_served() {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        let site = top.join("site");
        fs::create_dir_all(site.join("a b")).unwrap();
        for name in ["index.html", "a b/index.html", ".bindery-site", "../secret"] {
            fs::write(site.join(name), "").unwrap();
        }
        for (target, name) in [("../secret", "leak"), ("..", "up"), ("index.html", "home")] {
            symlink(target, site.join(name)).unwrap();
        }
        let served = |url: &str| file_for(&site, url);
        assert_eq!(served("/"), Some(site.join("index.html")));
        assert_eq!(served("/home"), Some(site.join("index.html")));
        assert_eq!(served("/a%20b/?q=../x"), Some(site.join("a b/index.html")));
        for outside in [
            "/../secret",
            "/%2e%2e/secret",
            "/a%20b/..%2f..%2fsecret",
            &format!("/{}/secret", top.display()),
            "/leak",
            "/up/secret",
            "/.bindery-site",
        ] {
            assert_eq!(served(outside), None, "{outside}");
        }
    }

    #[test]
    fn only_this_machine_may_name_the_server() {
        for host in [
            "localhost",
            "localhost:8000",
            "127.0.0.1",
            "127.0.0.1:80",
            "[::1]:80",
        ] {
            assert!(is_local(host), "{host}");
        }
        for host in [
            "lamp.example:8000",
            "localhost.example",
            "127.0.0.1.example",
        ] {
            assert!(!is_local(host), "{host}");
        }
    }

    #[test]
    fn each_kind_of_file_has_its_media_type() {
        for (name, media_type) in [
            ("a.html", "text/html"),
            ("a.js", "text/javascript"),
            ("a.svg", "image/svg+xml"),
            ("doxygen.tag", "text/plain"),
        ] {
            let header = content_type(name.as_ref());
            assert_eq!(
                header.value.as_str(),
                format!("{media_type}; charset=utf-8")
            );
        }
    }
}
