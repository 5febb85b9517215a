//! Writing a file so that it is always either wholly old or wholly new.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Where a path leads, through any links, whether or not there is a file there yet. The folder for
/// it is made.
pub(super) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            path.parent().map(fs::create_dir_all).transpose()?;
            return Ok(path);
        }
        let target = path.read_link()?;
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = destination(path)?;
    // A temporary file is usually private. This one is made as any file is, under the user's umask.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
