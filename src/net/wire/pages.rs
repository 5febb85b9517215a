//! What a browser is given: the game itself if its site is at hand, and otherwise how to join.
//!
//! Neither depends on the code in the path, so a page tells nothing of any room.

use std::path::{Path, PathBuf};

use http::{HeaderValue, Request, Response, StatusCode, header};
use http_body_util::Either;
use tower_http::services::{ServeFile, fs::ServeFileSystemResponseBody};

use super::link::is_a_file;

const HOW_TO_JOIN: &str = "This is an invitation to a match of Pong on Bevy: a free game of two paddles \
    and a ball.\n\n\
    You need the same version as whoever sent you this link, so ask them for their copy, or for the \
    address of its source. With Rust, `cargo install --locked --path .` in that folder builds it.\n\n\
    Then start the game, choose Play online and Join a match, and paste the link to this page.\n\
    Or run: pong join LINK\n\n\
    If they host with --web, this page is the game itself, and you need nothing.\n";

const INDEX: &str = "index.html";

pub(super) type Body = Either<String, ServeFileSystemResponseBody>;

/// A folder that `scripts/web` has built the site in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebFolder(PathBuf);

impl WebFolder {
    /// `None` if it has no `index.html`.
    pub fn at(path: impl Into<PathBuf>) -> Option<Self> {
        Some(Self(path.into())).filter(|folder| folder.0.join(INDEX).is_file())
    }

    pub(in crate::net) fn path(&self) -> PathBuf {
        std::path::absolute(&self.0).unwrap_or(self.0.clone())
    }

    /// The folder `web`, if that lies beside the running program.
    pub fn beside_the_program() -> Option<Self> {
        Self::at(std::env::current_exe().ok()?.canonicalize().ok()?.with_file_name("web"))
    }

    /// The site is flat, so only the end of a path counts, and it works under any prefix. An end that
    /// is not a file's name, such as a room's code, is the page itself.
    fn file(&self, path: &str) -> Option<PathBuf> {
        let name = path.rsplit('/').next().filter(|name| is_a_file(name)).unwrap_or(INDEX);
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
        let is_a_link = |ending| self.0.join(format!("{name}{ending}")).is_symlink();
        let is_inside =
            name.bytes().all(is_plain) && !["", ".br", ".gz"].into_iter().any(is_a_link);
        (is_inside && !name.starts_with('.'))
            .then(|| self.0.join(name))
            .filter(|path| Path::is_file(path))
    }
}

pub(super) async fn page<B: Send + 'static>(
    folder: Option<&WebFolder>,
    request: Request<B>,
) -> Response<Body> {
    // The page names each other file with a hash of the site, so those never go stale.
    let is_versioned = request.uri().query().is_some_and(|query| query.starts_with("v="));
    let file = folder.map(|folder| folder.file(request.uri().path()));
    let lasts = is_versioned && matches!(&file, Some(Some(file)) if !file.ends_with(INDEX));
    let mut response = match file {
        None => plain(StatusCode::OK, HOW_TO_JOIN),
        Some(None) => plain(StatusCode::NOT_FOUND, "There is no such file.\n"),
        Some(Some(file)) => {
            match ServeFile::new(file)
                .precompressed_br()
                .precompressed_gzip()
                .try_call(request)
                .await
            {
                Ok(response) => response.map(Either::Right),
                Err(_) => plain(StatusCode::INTERNAL_SERVER_ERROR, "The file cannot be read.\n"),
            }
        }
    };
    let caching = if lasts && response.status().is_success() {
        "max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    for (name, value) in [
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
        (header::CONNECTION, "close"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn plain(status: StatusCode, words: &str) -> Response<Body> {
    let mut response = Response::new(Either::Left(words.into()));
    *response.status_mut() = status;
    let text = HeaderValue::from_static("text/plain; charset=utf-8");
    response.headers_mut().insert(header::CONTENT_TYPE, text);
    response
}
