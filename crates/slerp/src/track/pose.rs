//! Sampling a clip's groups of tracks into poses.

use super::curve::Rotations;
use super::many::{SampleMany, gather};
use super::rows::Rows;
use super::timeline::Timeline;
use alloc::vec::Vec;
use slerp_core::{Columns, Job, MAX_LANES, Quats, Real, Wide, own_frame};

/// The tracks that share a timeline and a curve.
#[derive(Clone, Debug)]
pub(super) struct Group<T> {
    rows: Rows<T, Rotations>,
    /// Each track's place in the pose, in rising order.
    joints: Vec<usize>,
    /// Whether those places have no gap.
    adjacent: bool,
}

/// A track with a timeline of its own, as key reduction leaves most of them.
#[derive(Clone, Debug)]
pub(super) struct Lone<T> {
    pub(super) timeline: Timeline,
    pub(super) rows: Rows<T, Rotations>,
    pub(super) joint: usize,
}

/// A clip's tracks.
#[derive(Clone, Debug)]
pub(super) struct Tracks<T> {
    pub(super) shared: Vec<(Timeline, Vec<Group<T>>)>,
    /// A list for each curve, so that neighbours can be gathered into one register.
    pub(super) lone: Vec<Vec<Lone<T>>>,
}

impl<T> Tracks<T> {
    pub(super) fn timelines(&self) -> usize {
        self.shared.len() + self.lone.iter().map(Vec::len).sum::<usize>()
    }
}

/// One pose, searching from `keys` as far as there are any.
pub(super) struct SamplePose<'a, T> {
    pub(super) tracks: &'a Tracks<T>,
    pub(super) keys: &'a mut [usize],
    pub(super) time: f64,
    pub(super) pose: &'a mut [[T; 4]],
}

#[inline(always)]
fn locate(timeline: &Timeline, time: f64, remembered: Option<&mut usize>) -> (usize, f64) {
    let time = timeline.fold(time).0;
    let Some(key) = remembered else { return timeline.find(time) };
    let t = timeline.locate(time, key);
    (*key, t)
}

/// Writes each of a block's rotations to its own joint.
#[inline(always)]
fn scatter<V: Wide>(
    block: Columns<V>,
    joints: impl Iterator<Item = usize>,
    pose: &mut [[V::Real; 4]],
) {
    let mut quats = [[Real::of(0.0); 4]; MAX_LANES];
    block.store(&mut quats);
    for (joint, &quat) in joints.zip(&quats[..V::LANES]) {
        pose[joint] = quat;
    }
}

impl<T: Real> Job for SamplePose<'_, T> {
    type Real = T;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = T>>(self) {
        let Self { tracks, keys, time, pose } = self;
        let mut remembered = keys.iter_mut();
        for (timeline, groups) in &tracks.shared {
            let (key, t) = locate(timeline, time, remembered.next());
            for group in groups {
                group.sample::<V>(key, t, pose);
            }
        }
        for block in tracks.lone.iter().flat_map(|lone| lone.chunks(V::LANES)) {
            let (mut t, mut sources) = ([T::of(0.0); MAX_LANES], [(&block[0].rows, 0); MAX_LANES]);
            for ((track, t), source) in block.iter().zip(&mut t).zip(&mut sources) {
                let (key, fraction) = locate(&track.timeline, time, remembered.next());
                (*t, *source) = (T::of(fraction), (&track.rows, key));
            }
            let samples = gather::<Rotations, V>(
                block[0].rows.curve,
                &t,
                #[inline(always)]
                |lane| sources[lane],
            );
            scatter(samples, block.iter().map(|track| track.joint), pose);
        }
    }
}

/// How many times are done together, so that their poses stay in cache.
const TILE: usize = 64;

/// A pose for each of `times`.
pub(super) struct SamplePoses<'a, T> {
    pub(super) tracks: &'a Tracks<T>,
    pub(super) joints: usize,
    pub(super) times: &'a [f64],
    pub(super) poses: &'a mut [[T; 4]],
}

impl<T: Real> Job for SamplePoses<'_, T> {
    type Real = T;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = T>>(self) {
        let Self { tracks, joints, times, poses } = self;
        let mut samples = [[T::of(0.0); 4]; TILE];
        for (times, poses) in times.chunks(TILE).zip(poses.chunks_mut(joints.saturating_mul(TILE)))
        {
            for (timeline, groups) in &tracks.shared {
                for (&time, pose) in times.iter().zip(poses.chunks_mut(joints)) {
                    let (key, t) = locate(timeline, time, None);
                    for group in groups {
                        group.sample::<V>(key, t, pose);
                    }
                }
            }
            // A track on its own fills the lanes with times instead.
            for Lone { timeline, rows, joint } in tracks.lone.iter().flatten() {
                let (out, numbers) = (&mut samples[..times.len()], &Rows::empty(rows.curve));
                own_frame!(
                    V,
                    SampleMany { timeline, rotations: rows, numbers, times, out }.run::<V>()
                );
                for (pose, &sample) in poses.chunks_mut(joints).zip(&samples) {
                    pose[*joint] = sample;
                }
            }
        }
    }
}

impl<T: Real> Group<T> {
    /// Merges the rows of single tracks with `keys` keys each, which drive `joints`.
    pub(super) fn new(rows: Vec<Rows<T, Rotations>>, joints: Vec<usize>, keys: usize) -> Self {
        let adjacent = joints[joints.len() - 1] - joints[0] < joints.len();
        Self { rows: Rows::merge(rows, keys), joints, adjacent }
    }

    #[inline(always)]
    fn sample<V: Wide<Real = T>>(&self, key: usize, t: f64, pose: &mut [[T; 4]]) {
        own_frame!(V, {
            let joints = &self.joints[..];
            self.rows.sample_all::<V>(
                key,
                t,
                #[inline(always)]
                |first: usize, block: Columns<V>| {
                    if self.adjacent {
                        let rest = &mut pose[joints[0] + first..joints[0] + joints.len()];
                        // A known length spares each register its own check.
                        match rest.get_mut(..V::LANES) {
                            Some(full) => block.store(full),
                            None => block.store(rest),
                        }
                    } else {
                        scatter(block, joints[first..].iter().copied(), pose);
                    }
                },
            );
        })
    }
}
