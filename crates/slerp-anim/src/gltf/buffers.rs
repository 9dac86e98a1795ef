//! The bytes of buffers and their views, each fetched or unpacked once, and only if it is needed.

use super::document::{Document, Whole};
use super::error::at;
use super::{Error, ErrorKind, MOST_BYTES, meshopt};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;
use std::{format_args, io};

/// Gives the bytes at a URI, of which so many are needed.
pub(super) type Callback<'a> = dyn FnMut(&str, usize) -> io::Result<Vec<u8>> + 'a;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// How many more bytes the file may unpack to. Counts in a file cost nothing to write, and its accessors
/// can overlap, so its own size does not bound that.
pub(super) struct Budget(u64);

impl Budget {
    const AT_FIRST: u64 = 32 << 20;
    const FOR_EACH_BYTE_READ: u64 = 32;

    /// About what a node or an animation takes, however little the file says of it.
    pub(super) const FOR_EACH_ITEM: usize = 256;

    fn earn(&mut self, bytes: usize) {
        self.0 += Self::FOR_EACH_BYTE_READ * bytes as u64;
    }

    /// Allows `count` things of `size` bytes, or refuses.
    pub(super) fn spend(&mut self, count: usize, size: usize) -> Result<(), Error> {
        let bytes = count.checked_mul(size).filter(|&bytes| bytes < MOST_BYTES);
        self.0 = bytes.and_then(|bytes| self.0.checked_sub(bytes as u64)).ok_or_else(|| {
            Error::new(
                ErrorKind::TooLarge,
                "the file unpacks to over the limit of 32 MiB plus 32 times its size",
            )
        })?;
        Ok(())
    }
}

pub(super) struct Buffers<'a> {
    document: &'a Document<'a>,
    /// A GLB file's binary chunk.
    binary: Option<&'a [u8]>,
    callback: &'a mut Callback<'a>,
    buffers: BTreeMap<usize, Cow<'a, [u8]>>,
    unpacked_views: BTreeMap<usize, Vec<u8>>,
    pub(super) budget: Budget,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        document: &'a Document<'a>,
        file_size: usize,
        binary: Option<&'a [u8]>,
        callback: &'a mut Callback<'a>,
    ) -> Self {
        let mut budget = Budget(Budget::AT_FIRST);
        budget.earn(file_size);
        Self {
            document,
            binary,
            callback,
            buffers: BTreeMap::new(),
            unpacked_views: BTreeMap::new(),
            budget,
        }
    }

    /// The bytes of a view, and its stride if it has one.
    pub(super) fn view(&mut self, Whole(index): Whole) -> Result<(&[u8], Option<usize>), Error> {
        let view = self.document.views.get(index)?;
        let bytes = at(format_args!("bufferView {index}"), || {
            let Some(packed) = &view.extensions.meshopt else {
                return self.range([view.buffer, view.byte_offset, view.byte_length]);
            };
            if !self.unpacked_views.contains_key(&index) {
                // Reading a buffer raises the budget, so that comes first.
                let place = [packed.buffer, packed.byte_offset, packed.byte_length];
                self.range(place)?;
                self.budget.spend(packed.count.0, packed.byte_stride.0)?;
                let unpacked = meshopt::unpack(packed, self.range(place)?)?;
                self.unpacked_views.insert(index, unpacked);
            }
            Ok(&self.unpacked_views[&index][..])
        })?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    fn range(
        &mut self,
        [Whole(index), Whole(start), Whole(length)]: [Whole; 3],
    ) -> Result<&[u8], Error> {
        if !self.buffers.contains_key(&index) {
            let bytes = self.fetch(index)?;
            self.buffers.insert(index, bytes);
        }
        let buffer = &self.buffers[&index][..self.document.buffers.get(index)?.byte_length.0];
        let range = buffer.get(start..).and_then(|rest| rest.get(..length));
        range.ok_or_else(|| Error::damaged(format_args!("it runs past the end of buffer {index}")))
    }

    /// At least `byteLength` bytes of a buffer.
    fn fetch(&mut self, index: usize) -> Result<Cow<'a, [u8]>, Error> {
        let buffer = self.document.buffers.get(index)?;
        let (Whole(length), uri) = (buffer.byte_length, buffer.uri.as_deref());
        let data = uri.and_then(|uri| uri.strip_prefix("data:"));
        let name = uri
            .filter(|_| data.is_none())
            .map(|uri| std::format!(" ({uri:?})"))
            .unwrap_or_default();
        at(format_args!("buffer {index}{name}"), || {
            if length > MOST_BYTES {
                return Err(Error::new(ErrorKind::TooLarge, "it is over the limit of 2 GiB"));
            }
            let bytes = match (uri, data) {
                (_, Some(data)) => Cow::Owned(decode_data(data)?),
                (Some(uri), None) => {
                    let bytes =
                        (self.callback)(&percent_decode_str(uri).decode_utf8_lossy(), length)?;
                    self.budget.earn(bytes.len());
                    Cow::Owned(bytes)
                }
                (None, None) => {
                    let binary = self.binary.filter(|_| index == 0);
                    Cow::Borrowed(
                        binary
                            .ok_or_else(|| Error::damaged("it has no URI, and no binary chunk"))?,
                    )
                }
            };
            if bytes.len() < length {
                let found = bytes.len();
                return Err(Error::damaged(format_args!(
                    "it is truncated: it has {found} bytes, but its byteLength is {length}"
                )));
            }
            Ok(bytes)
        })
    }
}

/// The bytes of a URI, given what follows `data:`.
fn decode_data(data: &str) -> Result<Vec<u8>, Error> {
    let (_, text) =
        data.split_once(";base64,").ok_or_else(|| Error::damaged("its data URI is not base64"))?;
    let text: Cow<'_, [u8]> = percent_decode_str(text).into();
    BASE64
        .decode(text)
        .map_err(|error| Error::damaged(format_args!("its base64 is damaged: {error}")))
}
