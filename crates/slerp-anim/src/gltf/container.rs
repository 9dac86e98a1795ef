//! Telling a `.glb` from a `.gltf`, and finding its chunks.

use super::{Error, ErrorKind, MOST_BYTES};
use std::format_args;

/// The document's text, and the binary chunk if there is one.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Error> {
    if bytes.len() > MOST_BYTES {
        return Err(Error::new(ErrorKind::TooLarge, "the file is over the limit of 2 GiB"));
    }
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes {
        return Err(Error::damaged("the file is UTF-16, but glTF must be saved as UTF-8"));
    }
    if !bytes.starts_with(b"glTF") {
        return Ok((without_mark(bytes), None));
    }
    let cut_short = || Error::damaged("the GLB file is cut short, or has a wrong length in it");
    let word = |bytes: &[u8], start: usize| {
        let word = bytes.get(start..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<_, Error>(u32::from_le_bytes(*word) as usize)
    };
    let version = word(bytes, 4)?;
    if version != 2 {
        return Err(Error::new(
            ErrorKind::Version,
            format_args!("the file is GLB version {version}, not 2"),
        ));
    }
    let (mut left, mut json, mut binary) =
        (bytes.get(12..word(bytes, 8)?).ok_or_else(cut_short)?, None, None);
    while !left.is_empty() {
        let length = word(left, 0)?;
        let (chunk, rest) =
            left.get(8..).and_then(|rest| rest.split_at_checked(length)).ok_or_else(cut_short)?;
        match &left[4..8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        left = rest;
    }
    Ok((
        without_mark(json.ok_or_else(|| Error::damaged("the GLB file has no JSON chunk"))?),
        binary,
    ))
}

/// The specification lets readers ignore the byte order mark that Windows editors add.
fn without_mark(text: &[u8]) -> &[u8] {
    text.trim_prefix("\u{feff}".as_bytes())
}
