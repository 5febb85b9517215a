//! A replay as bytes: a mark, a version, and a gzip stream, which has the checksum.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::{
    Replay, ReplayError, Summary,
    limits::{self, MAX_BYTES, MAX_SUMMARY_BYTES},
    migration::{read_body, read_summary},
};
use crate::text::{printable, shortened};

const MARK: &[u8; 4] = b"PONG";
const VERSION: u16 = 2;

impl Replay {
    /// Reads and checks a file. `Playback` checks the values in it, against the app's own limits.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        Self::read(BufReader::new(File::open(path)?))
    }

    /// Reads and checks the bytes of a file.
    pub fn read(from: impl BufRead) -> Result<Self, ReplayError> {
        let (version, mut stream) = unpack(from)?;
        let (line, mut rest) = (first_line(&mut stream)?, Vec::new());
        stream.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut rest).map_err(explain)?;
        if rest.len() > MAX_BYTES {
            let most = MAX_BYTES / 1_000_000;
            return Err(ReplayError::PastALimit(format!("it unpacks to more than {most} MB")));
        }
        // The checksum has now passed.
        let replay =
            Self { summary: parse_summary(&line, version)?, body: read_body(rest, version)? };
        limits::check(&replay).map(|()| replay)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let write = || {
            let start = [&MARK[..], &VERSION.to_le_bytes()].concat();
            let mut stream = GzEncoder::new(start, Compression::new(2));
            writeln!(stream, "{}", ron::to_string(&self.summary).map_err(io::Error::other)?)?;
            stream.write_all(&postcard::to_vec(&self.body).map_err(io::Error::other)?)?;
            stream.finish()
        };
        write().expect("plain data always encodes, and memory takes it")
    }
}

impl Summary {
    /// Reads only the start of a file, which may yet turn out to be damaged.
    pub fn read(from: impl BufRead) -> Result<Self, ReplayError> {
        let (version, mut stream) = unpack(from)?;
        parse_summary(&first_line(&mut stream)?, version)
    }
}

/// The version, and what follows it.
fn unpack(mut from: impl BufRead) -> Result<(u16, impl BufRead), ReplayError> {
    let mut start = Vec::new();
    from.by_ref().take(6).read_to_end(&mut start)?;
    let Some(version) = start.strip_prefix(MARK) else { return Err(ReplayError::NotAReplay) };
    match version.try_into().map(u16::from_le_bytes) {
        // A stream can also be endless and unpack to nothing.
        Ok(version @ 1..=VERSION) => {
            Ok((version, BufReader::new(GzDecoder::new(from.take(2 * MAX_BYTES as u64)))))
        }
        Ok(0) => Err(ReplayError::NotAReplay),
        Ok(newer) => Err(ReplayError::Newer(newer)),
        Err(_) => Err(ReplayError::Truncated),
    }
}

fn first_line(stream: &mut impl BufRead) -> Result<Vec<u8>, ReplayError> {
    let mut line = Vec::new();
    stream.take(MAX_SUMMARY_BYTES as u64).read_until(b'\n', &mut line).map_err(explain)?;
    if line.len() == MAX_SUMMARY_BYTES {
        return Err(ReplayError::PastALimit("its description is longer than 1 MB".into()));
    }
    Ok(line)
}

fn parse_summary(line: &[u8], version: u16) -> Result<Summary, ReplayError> {
    let summary = read_summary(line, version).map_err(damaged)?;
    limits::check_summary(&summary).map(|()| summary)
}

fn explain(error: io::Error) -> ReplayError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => ReplayError::Truncated,
        _ => damaged(error),
    }
}

fn damaged(cause: impl ToString) -> ReplayError {
    ReplayError::Damaged(printable(&shortened(&cause.to_string())))
}
