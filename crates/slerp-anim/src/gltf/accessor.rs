//! Accessors as floats, each decoded once.

use super::Error;
use super::buffers::Buffers;
use super::document::{Accessor, Document, Shape, Sparse, Whole};
use super::error::at;
use std::prelude::rust_2024::*;
use std::sync::Arc;
use std::{format_args, vec};

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(Whole(code): Whole) -> Result<Self, Error> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(Error::damaged(format_args!("there is no componentType {code}"))),
        })
    }

    /// Its bytes, and the value that stands for 1 when it is normalised.
    fn size_and_unit(self) -> (usize, f64) {
        match self {
            Self::I8 => (1, 127.0),
            Self::U8 => (1, 255.0),
            Self::I16 => (2, 32767.0),
            Self::U16 => (2, 65535.0),
            Self::U32 => (4, u32::MAX.into()),
            Self::F32 => (4, 1.0),
        }
    }

    /// The number at the start of `bytes`.
    #[inline]
    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => (bytes[0] as i8).into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

pub(super) struct Accessors<'a> {
    document: &'a Document<'a>,
    pub(super) buffers: Buffers<'a>,
    decoded: Vec<Option<(Shape, Arc<[f32]>)>>,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(document: &'a Document<'a>, buffers: Buffers<'a>) -> Self {
        Self { document, buffers, decoded: vec![None; document.accessors.len()] }
    }

    pub(super) fn is_decoded(&self, Whole(index): Whole) -> bool {
        self.decoded.get(index).is_some_and(Option::is_some)
    }

    /// The numbers of an accessor, which must have this `shape`.
    pub(super) fn floats(
        &mut self,
        Whole(index): Whole,
        shape: Shape,
    ) -> Result<Arc<[f32]>, Error> {
        if let Some(Some((known, floats))) = self.decoded.get(index)
            && *known == shape
        {
            return Ok(floats.clone());
        }
        let accessor = self.document.accessors.parse(index)?;
        let floats = at(format_args!("accessor {index}"), || self.decode(&accessor, shape))?;
        self.decoded[index] = Some((shape, floats.clone()));
        Ok(floats)
    }

    fn decode(&mut self, accessor: &Accessor, shape: Shape) -> Result<Arc<[f32]>, Error> {
        let width = shape as usize;
        if accessor.shape != shape {
            return Err(Error::damaged(format_args!(
                "its type is not {}",
                std::format!("{shape:?}").to_uppercase()
            )));
        }
        let (component, Whole(count)) = (Component::of(accessor.component_type)?, accessor.count);
        let (size, unit) = component.size_and_unit();
        let decode = |floats: &mut [f32], bytes: &[u8]| {
            if component == Component::F32 {
                return floats
                    .iter_mut()
                    .zip(bytes.as_chunks().0)
                    .for_each(|(float, &bytes)| *float = f32::from_le_bytes(bytes));
            }
            for (float, bytes) in floats.iter_mut().zip(bytes.chunks_exact(size)) {
                let value = component.read(bytes);
                *float =
                    (if accessor.normalized { (value / unit).max(-1.0) } else { value }) as f32;
            }
        };
        let place = |view| (view, accessor.byte_offset);
        // A count that the view cannot hold is damage, which is a better cause to name than the limit.
        if let Some(view) = accessor.buffer_view {
            let _ = self.elements(place(view), count, width * size)?;
        }
        self.buffers.budget.spend(count, width * size_of::<f32>())?;
        let mut shared: Arc<[f32]> = std::iter::repeat_n(0.0, count * width).collect();
        let floats = Arc::make_mut(&mut shared);
        if let Some(view) = accessor.buffer_view {
            let elements = self.elements(place(view), count, width * size)?;
            floats
                .chunks_mut(width)
                .zip(elements)
                .for_each(|(floats, bytes)| decode(floats, bytes));
        }
        if let Some(sparse @ Sparse { values, .. }) = &accessor.sparse {
            let indices = self.sparse_indices(sparse, count)?;
            let elements = self.elements(
                (values.buffer_view, values.byte_offset),
                indices.len(),
                width * size,
            )?;
            for (index, bytes) in indices.into_iter().zip(elements) {
                decode(&mut floats[index * width..][..width], bytes);
            }
        }
        Ok(shared)
    }

    /// The elements that `sparse` replaces, out of `count`.
    fn sparse_indices(&mut self, sparse: &Sparse, count: usize) -> Result<Vec<usize>, Error> {
        let (Sparse { count: Whole(replaced), indices, .. }, mut found) = (sparse, Vec::new());
        let component = Component::of(indices.component_type)?;
        if !matches!(component, Component::U8 | Component::U16 | Component::U32)
            || *replaced > count
        {
            return Err(Error::damaged(
                "its sparse indices are too many, or not unsigned integers",
            ));
        }
        for bytes in self.elements(
            (indices.buffer_view, indices.byte_offset),
            *replaced,
            component.size_and_unit().0,
        )? {
            let index = component.read(bytes) as usize;
            if index >= count {
                return Err(Error::damaged(format_args!(
                    "sparse index {index} is past the end of its {count} elements"
                )));
            }
            found.push(index);
        }
        Ok(found)
    }

    /// `count` elements of at least `size` bytes, from an offset in a view.
    fn elements(
        &mut self,
        (view, Whole(offset)): (Whole, Whole),
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, Error> {
        let (bytes, stride) = self.buffers.view(view)?;
        let (stride, bytes) = (stride.unwrap_or(size), bytes.get(offset..).unwrap_or_default());
        if stride < size
            || count
                > bytes.len().checked_sub(size).map_or(0, |after_first| after_first / stride + 1)
        {
            let view = view.0;
            return Err(Error::damaged(format_args!(
                "bufferView {view} does not hold {count} elements of {size} bytes"
            )));
        }
        Ok(bytes.chunks(stride).take(count))
    }
}
