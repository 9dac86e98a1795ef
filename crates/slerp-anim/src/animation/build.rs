//! Arranging channels so that they sample quickly, in little more memory than their keys.

use super::Contents;
use super::keys::{Keys, reached_at};
use super::lone::Lone;
use super::places::Places;
use super::sample::{Group, Morph, Shared, Tracks};
use crate::layout::{BLOCK, ROTATION, SCALE, TRANSLATION};
use crate::{Channel, ChannelError, Error, Pose, Property};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;
use slerp::internal::{Curve, Timeline};
use slerp_core::PADDING;

/// Keys that more channels use than this are not copied into groups, which bounds the memory.
const MOST_COPIES: usize = 4;
/// Fewer tracks than this on one timeline would leave most lanes empty.
const FEWEST_SHARING: usize = 4;
/// An animation gets a pose of its own for its constants while it stays within this many times its keys' size.
const MOST_GROWTH: f64 = 1.35;

/// What makes two channels' prepared keys the same: their arrays' addresses, and how they are read.
type Identity = [usize; 4];

struct Source {
    identity: Identity,
    /// How many channels have these keys.
    uses: usize,
    prepared: Option<(Keys, Curve)>,
}

/// What a channel drives.
enum Target {
    /// Its joint's rows from this one on.
    Rows(usize),
    Weights(Range<usize>),
}

/// A prepared channel of a translation, a rotation or a scale.
struct Track {
    joint: usize,
    first_row: usize,
    curve: Curve,
    keys: Keys,
    uses: usize,
}

impl Target {
    fn of(channel: &Channel, rest: &Pose) -> Option<Self> {
        let weights = (channel.joint < rest.len()).then(|| rest.morph_range(channel.joint))?;
        match channel.property {
            Property::Translation => Some(Self::Rows(TRANSLATION)),
            Property::Rotation => Some(Self::Rows(ROTATION)),
            Property::Scale => Some(Self::Rows(SCALE)),
            Property::MorphWeights => (!weights.is_empty()).then_some(Self::Weights(weights)),
            Property::MorphWeight(index) => {
                { weights }.nth(index).map(|place| Self::Weights(place..place + 1))
            }
        }
    }

    /// The numbers that it covers, counting through each joint's transform and then the morph weights.
    fn span(&self, joint: usize, rest: &Pose) -> Range<usize> {
        match *self {
            Self::Rows(row) => {
                10 * joint + row..10 * joint + row + 3 + usize::from(row == ROTATION)
            }
            Self::Weights(Range { start, end }) => 10 * rest.len() + start..10 * rest.len() + end,
        }
    }
}

fn identity(channel: &Channel, width: usize) -> Identity {
    let (times, values) = (channel.times.as_ptr().addr(), channel.values.as_ptr().addr());
    let is_morph = matches!(channel.property, Property::MorphWeights | Property::MorphWeight(_));
    [times, values, 2 * channel.interpolation as usize + usize::from(is_morph), width]
}

fn may_share(channel: &Channel) -> bool {
    Arc::strong_count(&channel.values) > 1
}

/// `items` in order. All of its uses share one copy of the sort, which is large beside a web page.
fn sorted<T>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<&T> {
    #[inline(never)]
    fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        order.sort_unstable_by(|&a, &b| compare(a, b));
        order
    }
    order(items.len(), &|a, b| compare(&items[a], &items[b]))
        .into_iter()
        .map(|index| &items[index])
        .collect()
}

pub(super) fn all(rest: &Arc<Pose>, clips: &[(&str, &[Channel])]) -> Result<Vec<Contents>, Error> {
    let channels =
        clips.iter().flat_map(|(_, channels)| *channels).filter(|channel| may_share(channel));
    let identify = |channel| {
        Some(identity(channel, Target::of(channel, rest)?.span(channel.joint, rest).len()))
    };
    let identities: Vec<_> = channels.filter_map(identify).collect();
    let source =
        |alike: &[&Identity]| Source { identity: *alike[0], uses: alike.len(), prepared: None };
    let mut sources: Vec<_> =
        sorted(&identities, Ord::cmp).chunk_by(|a, b| a == b).map(source).collect();
    clips
        .iter()
        .enumerate()
        .map(|(number, &(name, channels))| one(rest, (number, name), channels, &mut sources))
        .collect()
}

fn one(
    rest: &Arc<Pose>,
    (number, name): (usize, &str),
    channels: &[Channel],
    sources: &mut [Source],
) -> Result<Contents, Error> {
    let error = |&Channel { joint, property, .. }: &Channel, cause| Error::Channel {
        animation: name.into(),
        number,
        joint,
        property,
        cause,
    };
    let (mut tracks, mut morphs, mut spans) =
        (Vec::with_capacity(channels.len()), Vec::new(), Vec::with_capacity(channels.len()));
    // The floats that the channels came with, and those that are kept, with shared ones split evenly.
    let (mut duration, mut given, mut kept) = (0.0_f32, 0, 0);
    for channel in channels {
        let target =
            Target::of(channel, rest).ok_or_else(|| error(channel, ChannelError::NoSuchTarget))?;
        let span = target.span(channel.joint, rest);
        let mut own = Source { identity: identity(channel, span.len()), uses: 1, prepared: None };
        let find = || sources.binary_search_by_key(&own.identity, |source| source.identity).ok();
        let Source { uses, prepared, .. } =
            may_share(channel).then(find).flatten().map_or(&mut own, |index| &mut sources[index]);
        let (keys, curve) = match prepared {
            Some(prepared) => prepared,
            None => prepared
                .insert(Keys::new(channel, span.len()).map_err(|cause| error(channel, cause))?),
        }
        .clone();
        duration = duration.max(channel.times[channel.times.len() - 1]);
        given += channel.values.len() / *uses;
        kept += if keys.times().len() > 1 { keys.rows().len() / *uses } else { 0 };
        spans.push((span, channel));
        match target {
            Target::Rows(first_row) => {
                tracks.push(Track { joint: channel.joint, first_row, curve, keys, uses: *uses })
            }
            Target::Weights(weights) => morphs.push(Morph { curve, keys, weights }),
        }
    }
    let spans = sorted(&spans, |a, b| a.0.start.cmp(&b.0.start));
    if let Some([_, later]) = spans.array_windows().find(|[a, b]| b.0.start < a.0.end) {
        return Err(error(later.1, ChannelError::Repeated));
    }

    tracks.retain(|track| !track.stays_at(rest));
    let (mut base, pose_size) =
        (rest.clone(), 10 * BLOCK * rest.blocks.len() + rest.morph_weights.len());
    if (kept + pose_size) as f64 <= MOST_GROWTH * given as f64 {
        for Track { joint, first_row, keys, .. } in
            tracks.extract_if(.., |track| track.is_constant())
        {
            Arc::make_mut(&mut base).write(joint, first_row, keys.rows());
        }
    }
    let (shared, lone) = arrange(tracks);
    let tracks = Tracks { base, shared: shared.into(), lone: lone.into(), morphs: morphs.into() };
    Ok(Contents { name: name.into(), end: duration.into(), tracks })
}

impl Track {
    fn is_constant(&self) -> bool {
        self.keys.times().len() == 1
    }

    /// Whether it holds the rest pose but for rounding, as exporters' constant channels often do.
    fn stays_at(&self, rest: &Pose) -> bool {
        let (key, rows) = (self.keys.rows(), &rest.blocks[self.joint / BLOCK][self.first_row..]);
        let rounding =
            || 2.0 * f32::EPSILON * key.iter().fold(0.0_f32, |size, value| size.max(value.abs()));
        self.is_constant()
            && key
                .iter()
                .zip(rows)
                .all(|(key, row)| (key - row.0[self.joint % BLOCK]).abs() <= rounding())
    }

    /// An order in which tracks that can share a search are equal.
    fn compare_timelines(&self, other: &Self) -> Ordering {
        let [a, b] = [self, other].map(|track| (track.curve == Curve::Step, track.keys.times()));
        a.partial_cmp(&b).unwrap_or(Ordering::Equal)
    }

    /// What tracks must have in common to be sampled in one register.
    fn kind(&self) -> (usize, Curve) {
        (self.first_row, self.curve)
    }
}

fn arrange(tracks: Vec<Track>) -> (Vec<Shared>, Vec<Lone>) {
    let by_place = |a: &Track, b: &Track| (a.kind(), a.joint).cmp(&(b.kind(), b.joint));
    let is_copyable = |track: &Track| track.uses <= MOST_COPIES || track.is_constant();
    let by_timeline = |a: &Track, b: &Track| match [a, b].map(is_copyable) {
        [true, true] => a.compare_timelines(b),
        [a, b] => a.cmp(&b),
    };
    let (mut shared, mut lone) = (Vec::new(), Vec::<&Track>::new());
    for sharing in sorted(&tracks, |a, b| by_timeline(a, b).then(by_place(a, b)))
        .chunk_by(|a, b| by_timeline(a, b).is_eq())
    {
        if !is_copyable(sharing[0]) || sharing.len() < FEWEST_SHARING && !sharing[0].is_constant() {
            lone.extend(sharing);
            continue;
        }
        let Track { keys, curve, .. } = sharing[0];
        let timeline = Timeline::of_checked(Vec::from_iter(
            keys.times().iter().map(|&time| reached_at(time, *curve)),
        ));
        shared.push(Shared {
            rate: timeline.steady_rate(),
            timeline,
            groups: sharing.chunk_by(|a, b| a.kind() == b.kind()).map(group).collect(),
        });
    }
    let lone: Vec<_> = sorted(&lone, |a, b| by_place(a, b)).into_iter().copied().collect();
    let gathered = |tracks: &[&Track]| {
        let own_keys: usize =
            tracks.iter().map(|track| track.keys.times().len() / track.uses).sum();
        let keys = tracks.iter().map(|track| track.keys.clone()).collect();
        Lone::new(tracks[0].curve, places(tracks, true), keys, own_keys)
    };
    (shared, lone.chunk_by(|a, b| a.kind() == b.kind()).map(gathered).collect())
}

fn places(tracks: &[&Track], transposed: bool) -> Places {
    Places::new(
        tracks[0].first_row,
        &Vec::from_iter(tracks.iter().map(|track| track.joint)),
        transposed,
    )
}

fn group(tracks: &[&Track]) -> Group {
    let width = tracks.len();
    let mut rows = alloc::vec![PADDING as f32; width * tracks[0].keys.rows().len() + BLOCK];
    for (index, track) in tracks.iter().enumerate() {
        rows[index..]
            .iter_mut()
            .step_by(width)
            .zip(track.keys.rows())
            .for_each(|(place, &value)| *place = value);
    }
    Group {
        curve: tracks[0].curve,
        width: width as u32,
        rows: rows.into(),
        places: places(tracks, false),
    }
}
