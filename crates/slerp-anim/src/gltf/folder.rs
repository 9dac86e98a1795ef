//! Reading files, and only those that a glTF file has any business with.

use super::{Error, MOST_BYTES};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::prelude::rust_2024::*;

/// How many buffers may name one file. Without a limit, a small document could fill memory with copies.
const MOST_READS: usize = 4;

/// The folder that a glTF file is in.
pub(super) struct Folder {
    path: PathBuf,
    reads: BTreeMap<PathBuf, usize>,
}

/// The size of the file at `path`. Opening anything but a regular file could block for ever.
fn size_of_regular_file(path: &Path) -> io::Result<u64> {
    let metadata = path.metadata()?;
    if metadata.is_file() {
        Ok(metadata.len())
    } else {
        Err(io::Error::other("it is not a regular file"))
    }
}

fn read_start(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    if length > MOST_BYTES as u64 {
        return Err(io::Error::new(ErrorKind::FileTooLarge, "it is over the limit of 2 GiB"));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize)?;
    File::open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Folder {
    /// The bytes of the file at `path`, and its folder.
    pub(super) fn open(path: &Path) -> Result<(Vec<u8>, Self), Error> {
        super::error::at(std::format_args!("cannot read {}", path.display()), || {
            let bytes = read_start(path, size_of_regular_file(path)?)?;
            let folder = std::path::absolute(path)?.with_file_name(".").canonicalize()?;
            Ok((bytes, Self { path: folder, reads: BTreeMap::new() }))
        })
    }

    /// Up to `length` bytes of the file at `uri`.
    pub(super) fn read(&mut self, uri: &str, length: usize) -> io::Result<Vec<u8>> {
        let outside = || io::Error::other("it is not a relative path inside the file's own folder");
        // The text is checked first, so that the error does not tell what exists elsewhere.
        let depth = uri.split(['/', '\\']).try_fold(0_usize, |depth, part| match part {
            ".." => depth.checked_sub(1),
            "" | "." => Some(depth),
            _ => Some(depth + 1),
        });
        if depth.is_none() || uri.starts_with(['/', '\\']) || uri.contains(':') {
            return Err(outside());
        }
        let path = self.path.join(uri).canonicalize()?;
        if !path.starts_with(&self.path) {
            return Err(outside());
        }
        let reads = self.reads.entry(path.clone()).or_default();
        *reads += 1;
        if *reads > MOST_READS {
            return Err(io::Error::new(
                ErrorKind::FileTooLarge,
                std::format!("over {MOST_READS} buffers name it"),
            ));
        }
        read_start(&path, size_of_regular_file(&path)?.min(length as u64))
    }
}
