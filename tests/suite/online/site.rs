//! Giving the site to browsers, and nothing else.

use std::{
    fs,
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
};

use pong::net::{Server, WebFolder};
use tempfile::TempDir;

use super::sockets::{ANY_PORT, address_of};
use crate::support::{assert_refuses, pong};

/// A site in the folder `web`, with a secret beside it.
fn serve() -> (SocketAddr, TempDir) {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("web")).unwrap();
    for name in [
        "secret.txt",
        "web/.secret.txt",
        "web/index.html",
        "web/game.wasm",
        "web/game.wasm.br",
        "web/game.wasm.gz",
    ] {
        fs::write(home.path().join(name), format!("This is {name}")).unwrap();
    }
    let server = Server::bind(ANY_PORT, WebFolder::at(home.path().join("web"))).unwrap();
    let address = address_of(&server.site());
    std::thread::spawn(|| server.relay());
    (address, home)
}

fn get(address: SocketAddr, path: &str, header: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: pong\r\n{header}\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn any_code_under_any_path_is_given_the_page() {
    let (address, _home) = serve();
    for path in ["/", "/00000-00000", "/00000-00000.", "/games/pong/7k3mq-9xw02/"] {
        let response = get(address, path, "Accept: */*");
        assert!(
            response.ends_with("This is web/index.html") && response.contains("text/html"),
            "{response}"
        );
    }
}

#[test]
fn a_file_is_sent_as_compressed_as_the_browser_can_take_and_can_be_cached() {
    let (address, _home) = serve();
    for (accepts, ending) in [("gzip, br", "wasm.br"), ("gzip", "wasm.gz"), ("identity", "wasm")] {
        let response = get(address, "/a/game.wasm?v=1", &format!("Accept-Encoding: {accepts}"));
        assert!(response.ends_with(ending), "{response}");
        assert!(
            response.contains("application/wasm") && response.contains("immutable"),
            "{response}"
        );
    }
    let page = get(address, "/?v=1", "Accept: */*");
    let time = page.lines().find_map(|line| line.strip_prefix("last-modified: ")).unwrap();
    assert!(page.contains("no-cache"), "{page}");
    assert!(get(address, "/", &format!("If-Modified-Since: {time}")).starts_with("HTTP/1.1 304"));
}

#[test]
#[cfg(unix)]
fn nothing_outside_the_folder_or_hidden_in_it_is_served() {
    let (address, home) = serve();
    fs::write(home.path().join("web/twin.js"), "").unwrap();
    for link in ["web/link.txt", "web/twin.js.gz"] {
        std::os::unix::fs::symlink("../secret.txt", home.path().join(link)).unwrap();
    }
    let absolute = format!("/{}/secret.txt", home.path().display());
    for path in [
        "/../secret.txt",
        "/..%2fsecret.txt",
        "/..\\secret.txt",
        "/..",
        "/.secret.txt",
        "/link.txt",
        "/twin.js",
        &absolute,
    ] {
        let response = get(address, path, "Accept-Encoding: gzip");
        assert!(response.starts_with("HTTP/1.1 404"), "{path}: {response}");
    }
}

#[test]
fn a_folder_that_is_not_the_site_is_refused() {
    let empty = tempfile::tempdir().unwrap();
    assert_refuses(
        pong("relay --port 0 --web").arg(empty.path()),
        2,
        &["no index.html", "scripts/web"],
    );
}
