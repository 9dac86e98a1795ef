//! Turning channels into tracks.
//!
//! The `gltf` crate's accessors assume a valid file and panic otherwise, so everything that a
//! channel refers to is checked before they see it.

use super::error::{Cause, Error};
use crate::Rotation;
use crate::arrays::convert;
use crate::track::{Interpolation, Track};
use ::gltf::accessor::{DataType, Dimensions};
use ::gltf::animation::util::ReadOutputs;
use ::gltf::animation::{self, Channel, Property};
use ::gltf::json::validation::{Checked, Validate};
use ::gltf::{Accessor, Animation, Document, buffer, json};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;
use std::path::Path;

/// A document, and those of its buffers that rotations have needed so far.
pub(super) struct Source<'a> {
    document: &'a Document,
    blob: Option<Vec<u8>>,
    folder: Option<&'a Path>,
    buffers: BTreeMap<usize, buffer::Data>,
}

impl<'a> Source<'a> {
    pub(super) fn new(
        document: &'a Document,
        blob: Option<Vec<u8>>,
        folder: Option<&'a Path>,
    ) -> Self {
        Self { document, blob, folder, buffers: BTreeMap::new() }
    }

    /// The node and the track of each rotation channel.
    pub(super) fn rotation_tracks<Q: Rotation>(
        &mut self,
        animation: &Animation<'_>,
    ) -> Result<(Vec<usize>, Vec<Track<Q>>), Error> {
        let json = &self.document.as_json().animations[animation.index()];
        (animation.channels().zip(&json.channels))
            .filter(|(_, raw)| raw.target.path == Checked::Valid(Property::Rotation))
            .map(|(channel, raw)| {
                let track = self.check_references(json, raw).and_then(|()| self.track(&channel));
                let track = track.map_err(|cause| Error::Channel {
                    animation: animation.index(),
                    channel: channel.index(),
                    cause,
                })?;
                Ok((raw.target.node.value(), track))
            })
            .collect()
    }

    fn validate(&self, name: &str, part: &impl Validate) -> Result<(), Cause> {
        let mut fault = Ok(());
        part.validate(
            self.document.as_json(),
            || json::Path::new().field(name),
            &mut |path, error| {
                fault = Err(format!("{}: {error}", path()).into());
            },
        );
        fault
    }

    fn check_references(
        &self,
        animation: &json::Animation,
        channel: &json::animation::Channel,
    ) -> Result<(), Cause> {
        let root = self.document.as_json();
        self.validate("target", &channel.target)?;
        let sampler =
            animation.samplers.get(channel.sampler.value()).ok_or("its sampler does not exist")?;
        self.validate("sampler", sampler)?;
        for (name, index) in [("input", sampler.input), ("output", sampler.output)] {
            let accessor = &root.accessors[index.value()];
            self.validate(name, accessor)?;
            let sparse = accessor
                .sparse
                .iter()
                .flat_map(|sparse| [sparse.indices.buffer_view, sparse.values.buffer_view]);
            for view in sparse.chain(accessor.buffer_view) {
                self.validate("bufferView", &root.buffer_views[view.value()])?;
            }
        }
        Ok(())
    }

    /// Loads the buffer behind `count` elements of `size` bytes, and checks that it holds them.
    fn load_span(
        &mut self,
        view: &buffer::View<'_>,
        offset: usize,
        count: usize,
        size: usize,
    ) -> Result<(), Cause> {
        let (buffer, index) = (view.buffer(), view.buffer().index());
        if !self.buffers.contains_key(&index) {
            let data = self.read(&buffer).map_err(|cause| match buffer.source() {
                buffer::Source::Uri(uri) if !uri.starts_with("data:") => {
                    format!("cannot read buffer {uri}: {cause}")
                }
                _ => format!("cannot read buffer {index}: {cause}"),
            })?;
            self.buffers.insert(index, data);
        }
        let stride = view.stride().unwrap_or(size);
        let wide = |value: usize| value as u128;
        let fits = count > 0
            && stride >= size
            && wide(offset) + wide(stride) * wide(count - 1) + wide(size) <= wide(view.length())
            && wide(view.offset()) + wide(view.length()) <= wide(self.buffers[&index].len());
        if !fits {
            return Err(format!(
                "bufferView {} does not hold {count} elements of {size} bytes",
                view.index()
            )
            .into());
        }
        Ok(())
    }

    fn read(&mut self, buffer: &buffer::Buffer<'_>) -> Result<buffer::Data, Cause> {
        let packing =
            self.document.extensions_required().find(|name| name.ends_with("_meshopt_compression"));
        match (buffer.source(), packing) {
            (buffer::Source::Bin, Some(packing)) if buffer.index() > 0 => {
                Err(format!("it is packed with {packing}, which is not supported").into())
            }
            (buffer::Source::Uri(uri), _)
                if !uri.contains(':') && urlencoding::decode(uri).is_err() =>
            {
                Err("its name is not UTF-8".into())
            }
            (source, _) => {
                Ok(buffer::Data::from_source_and_blob(source, self.folder, &mut self.blob)?)
            }
        }
    }

    fn load(&mut self, accessor: &Accessor<'_>) -> Result<(), Cause> {
        if let Some(view) = accessor.view() {
            self.load_span(&view, accessor.offset(), accessor.count(), accessor.size())?;
        }
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            self.load_span(
                &indices.view(),
                indices.offset(),
                sparse.count(),
                indices.index_type().size(),
            )?;
            self.load_span(&values.view(), values.offset(), sparse.count(), accessor.size())?;
            // Only a first time can be zero and no key can, so a longer count is never real. This
            // also keeps memory in proportion to the file.
            if accessor.view().is_none() && accessor.count() / 3 > sparse.count() {
                return Err(
                    format!("sparse accessor {} leaves keys at zero", accessor.index()).into()
                );
            }
        }
        Ok(())
    }

    fn track<Q: Rotation>(&mut self, channel: &Channel<'_>) -> Result<Track<Q>, Cause> {
        let (input, output) = (channel.sampler().input(), channel.sampler().output());
        if (input.data_type(), input.dimensions()) != (DataType::F32, Dimensions::Scalar) {
            return Err("its times are not float scalars".into());
        }
        if output.data_type() == DataType::U32 || output.dimensions() != Dimensions::Vec4 {
            return Err("its rotations are not VEC4s of floats, shorts or bytes".into());
        }
        self.load(&input)?;
        self.load(&output)?;
        let reader =
            channel.reader(|buffer| self.buffers.get(&buffer.index()).map(|data| &data[..]));
        let (Some(times), Some(ReadOutputs::Rotations(values))) =
            (reader.read_inputs(), reader.read_outputs())
        else {
            return Err("its data cannot be read".into());
        };
        let times: Vec<f64> = times.map(f64::from).collect();
        let values: Vec<[Q::Scalar; 4]> = values.into_f32().map(convert).collect();
        let keys = |step: usize| {
            values
                .iter()
                .skip(step / 2)
                .step_by(step)
                .map(|&key| Q::from_xyzw(key))
                .collect::<Vec<_>>()
        };
        Ok(match channel.sampler().interpolation() {
            animation::Interpolation::Step => Track::new(&times, &keys(1), Interpolation::Step),
            animation::Interpolation::Linear => Track::new(&times, &keys(1), Interpolation::Linear),
            animation::Interpolation::CubicSpline => {
                let tangents =
                    |skip| values.iter().skip(skip).step_by(3).copied().collect::<Vec<_>>();
                Track::cubic_spline(&times, &tangents(0), &keys(3), &tangents(2))
            }
        }?)
    }
}
