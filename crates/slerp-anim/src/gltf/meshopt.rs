//! Unpacking a view of `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use super::Error;
use super::document::Packed;
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use std::prelude::rust_2024::*;
use std::{format_args, vec};

pub(super) fn unpack(view: &Packed, packed: &[u8]) -> Result<Vec<u8>, Error> {
    let (count, stride) = (view.count.0, view.byte_stride.0);
    let (mode, filter) = (&view.mode[..], view.filter.as_deref().unwrap_or("NONE"));
    let refused = || {
        Error::damaged(format_args!(
            "meshopt has no mode {mode:?} with filter {filter:?} and stride {stride}"
        ))
    };
    // Sparse accessors keep their indices in this mode.
    if let ("INDICES", "NONE", 2 | 4) = (mode, filter, stride) {
        let mut indices = vec![0_u32; count];
        indexcodec::decode_index_sequence(&mut indices, packed).map_err(damaged)?;
        return Ok(indices
            .iter()
            .flat_map(|index| index.to_le_bytes().into_iter().take(stride))
            .collect());
    }
    if mode != "ATTRIBUTES" || !(4..=256).contains(&stride) || stride % 4 != 0 {
        return Err(refused());
    }
    let mut bytes = vec![0; count * stride];
    vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, packed).map_err(damaged)?;
    Ok(match (filter, stride) {
        ("NONE", _) => bytes,
        ("QUATERNION", 8) => {
            filtered(&bytes, i16::from_le_bytes, vertexfilter::decode_filter_quat, i16::to_le_bytes)
        }
        ("EXPONENTIAL", _) => {
            filtered(&bytes, u32::from_le_bytes, vertexfilter::decode_filter_exp, u32::to_le_bytes)
        }
        ("OCTAHEDRAL", 4) => {
            filtered(&bytes, i8::from_le_bytes, vertexfilter::decode_filter_oct8, i8::to_le_bytes)
        }
        ("OCTAHEDRAL", 8) => filtered(
            &bytes,
            i16::from_le_bytes,
            vertexfilter::decode_filter_oct16,
            i16::to_le_bytes,
        ),
        _ => return Err(refused()),
    })
}

fn damaged(error: impl std::fmt::Debug) -> Error {
    Error::damaged(format_args!("its meshopt data is damaged: {error:?}"))
}

/// `bytes` after `filter` has worked on them as words.
fn filtered<T, const N: usize>(
    bytes: &[u8],
    read: fn([u8; N]) -> T,
    filter: fn(&mut [T]),
    write: fn(T) -> [u8; N],
) -> Vec<u8> {
    let mut words: Vec<T> = bytes.as_chunks().0.iter().copied().map(read).collect();
    filter(&mut words);
    words.into_iter().flat_map(write).collect()
}
