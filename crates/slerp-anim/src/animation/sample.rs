//! Sampling an animation's tracks into a pose.

use super::keys::Keys;
use super::lone::Lone;
use super::places::Places;
use crate::Pose;
use crate::layout::{BLOCK, Block, ROTATION};
use alloc::boxed::Box;
use alloc::sync::Arc;
use core::ops::Range;
use slerp::internal::{Curve, DOT, Numbers, Part, Rotations, Timeline};
use slerp_core::{Columns, Job, Wide, own_frame};

pub(super) struct Tracks {
    /// What sampling starts from: the rest pose, or a copy with the constant channels in it.
    pub(super) base: Arc<Pose>,
    pub(super) shared: Box<[Shared]>,
    pub(super) lone: Box<[Lone]>,
    pub(super) morphs: Box<[Morph]>,
}

/// The tracks that have one timeline, and so one search.
pub(super) struct Shared {
    pub(super) timeline: Timeline,
    /// [`Timeline::steady_rate`].
    pub(super) rate: Option<f64>,
    pub(super) groups: Box<[Group]>,
}

/// Those of them that have one property and one curve.
pub(super) struct Group {
    pub(super) curve: Curve,
    pub(super) width: u32,
    /// Their rows, with each field's values side by side, padded so that any field loads as a register.
    pub(super) rows: Box<[f32]>,
    pub(super) places: Places,
}

/// A channel that drives these of a pose's morph weights.
pub(super) struct Morph {
    pub(super) curve: Curve,
    pub(super) keys: Keys,
    pub(super) weights: Range<usize>,
}

pub(super) struct Sample<'a> {
    pub(super) tracks: &'a Tracks,
    pub(super) time: f64,
    pub(super) pose: &'a mut Pose,
}

/// Calls `$method` with the part and the curve as constants, so that each has a loop of its own. On the web
/// the bytes matter more, so the curves share one.
macro_rules! specialised {
    ($tracks:ident.$method:ident($curve:expr, $($argument:expr),*)) => {
        if $tracks.places.first_row == ROTATION {
            specialised!(Rotations, $tracks.$method($curve, $($argument),*))
        } else {
            specialised!(Numbers<3>, $tracks.$method($curve, $($argument),*))
        }
    };
    ($part:ty, $tracks:ident.$method:ident($curve:expr, $($argument:expr),*)) => {
        match $curve {
            curve if cfg!(target_arch = "wasm32") => {
                own_frame!(V, $tracks.$method::<$part, V>(not_smooth(curve), $($argument),*))
            }
            Curve::Linear => own_frame!(V, $tracks.$method::<$part, V>(Curve::Linear, $($argument),*)),
            Curve::Step => own_frame!(V, $tracks.$method::<$part, V>(Curve::Step, $($argument),*)),
            _ => own_frame!(V, $tracks.$method::<$part, V>(Curve::Cubic, $($argument),*)),
        }
    };
}

/// `curve`, in a way that shows the compiler that it is not SQUAD.
#[inline(always)]
fn not_smooth(curve: Curve) -> Curve {
    if curve == Curve::Smooth { Curve::Cubic } else { curve }
}

impl Job for Sample<'_> {
    type Real = f32;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = f32>>(self) {
        let Self { tracks, time, pose } = self;
        copy::<V>(&tracks.base, pose);
        for Shared { timeline, rate, groups } in &tracks.shared {
            let (key, t) = match *rate {
                Some(rate) => timeline.find_at_rate(time, rate),
                None => timeline.find(time),
            };
            for group in groups {
                let curve = if t > 0.0 { group.curve } else { Curve::Step };
                specialised!(group.sample(curve, key, t as f32, &mut pose.blocks));
            }
        }
        for lone in &tracks.lone {
            specialised!(lone.sample(lone.curve, time, &mut pose.blocks));
        }
        for morph in &tracks.morphs {
            own_frame!(V, morph.sample::<V>(time, &mut pose.morph_weights));
        }
    }
}

/// [`Pose::copy_from`] without a call, after which every register would have to be loaded again.
#[inline(always)]
fn copy<V: Wide<Real = f32>>(base: &Pose, pose: &mut Pose) {
    for (block, base) in pose.blocks.iter_mut().zip(&base.blocks) {
        for lane in (0..BLOCK / V::LANES).map(|index| index * V::LANES) {
            for (row, base) in block.iter_mut().zip(base) {
                row.store::<V>(lane, base.load(lane));
            }
        }
    }
    if !base.morph_weights.is_empty() {
        pose.morph_weights.copy_from_slice(&base.morph_weights);
    }
}

/// `curve` at `t`, where `load` gives one field of each track, counting on into the next row.
#[inline(always)]
fn from_fields<P: Part, V: Wide>(curve: Curve, t: V, load: impl Fn(usize) -> V) -> Columns<V> {
    let last = P::SIZE - 1;
    curve.at::<P, _>(
        t,
        #[inline(always)]
        |field| {
            Columns([
                load(field),
                load(field + last.min(1)),
                load(field + last.min(2)),
                load(field + last),
            ])
        },
        #[inline(always)]
        || load(DOT),
    )
}

impl Group {
    #[inline(always)]
    fn sample<P: Part, V: Wide<Real = f32>>(
        &self,
        curve: Curve,
        key: usize,
        t: f32,
        blocks: &mut [Block],
    ) {
        let width = self.width as usize;
        let row = &self.rows[key * self.curve.fields::<P>() * width..];
        let last_field = if curve == Curve::Step { 0 } else { curve.fields::<P>() } + P::SIZE - 1;
        self.places.write::<P, V>(
            blocks,
            #[inline(always)]
            |first| {
                // One bounds check serves every field.
                let row = &row[first..][..last_field * width + V::LANES];
                from_fields::<P, V>(
                    curve,
                    V::splat(t),
                    #[inline(always)]
                    |field| V::load(&row[field * width..][..V::LANES]),
                )
            },
        );
    }
}

impl Morph {
    #[inline(always)]
    fn sample<V: Wide<Real = f32>>(&self, time: f64, weights: &mut [f32]) {
        let (key, t) = self.keys.find(time, self.curve);
        let (width, curve) =
            (self.weights.len(), if t > 0.0 { not_smooth(self.curve) } else { Curve::Step });
        let row = &self.keys.rows()[key * self.curve.fields::<Numbers<1>>() * width..];
        for (index, weights) in weights[self.weights.clone()].chunks_mut(V::LANES).enumerate() {
            let samples = from_fields::<Numbers<1>, V>(
                curve,
                V::splat(t),
                #[inline(always)]
                |field| V::load(&row[field * width + index * V::LANES..]),
            );
            samples.0[0].store(weights);
        }
    }
}
