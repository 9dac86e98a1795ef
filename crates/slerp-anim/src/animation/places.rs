//! Moving samples to their joints.
//!
//! Only the joints that move are sampled, packed into as few registers as hold them. Each register is
//! then shuffled over the pose's registers by a plan that was made for this CPU.

use crate::layout::{BLOCK, Block, ROTATION, SCALE};
use alloc::boxed::Box;
use alloc::vec::Vec;
use slerp::internal::{Native, Part};
use slerp_core::{Backend, Columns, Job, Wide, own_frame};

/// The part of one register of samples that goes to one register of the pose.
struct Piece<'a> {
    /// The first joint in the pose's register.
    joint: usize,
    /// Whether the next piece is of the next register of samples.
    is_last: bool,
    /// For each of the pose's lanes, the lane of its sample, or −1 to leave it.
    sources: &'a [i8],
}

impl<'a> Piece<'a> {
    /// Adds it to `plan`, in four bytes and one for each lane. Narrow registers need many pieces, which at
    /// the size of the widest would outweigh a short clip's keys.
    fn push_onto(self, plan: &mut Vec<i8>) {
        let header = 2 * self.joint as u32 + u32::from(self.is_last);
        plan.extend_from_slice(&header.to_le_bytes().map(u8::cast_signed));
        plan.extend_from_slice(self.sources);
    }

    /// Takes the first piece off `plan`.
    #[inline(always)]
    fn take(plan: &mut &'a [i8], lanes: usize) -> Option<Self> {
        let (&[a, b, c, d], sources) = plan.split_off(..4 + lanes)?.split_first_chunk()?;
        let header = u32::from_le_bytes([a as u8, b as u8, c as u8, d as u8]) as usize;
        Some(Self { joint: header / 2, is_last: header % 2 == 1, sources })
    }
}

/// Where some tracks of one property go.
pub(super) struct Places {
    pub(super) first_row: usize,
    /// [`Piece`]s, one after another.
    plan: Box<[i8]>,
}

/// Which of a register's tracks each lane holds.
struct TrackInEachLane {
    /// Whether the tracks are loaded as whole quaternions, which reorders them on some back ends.
    transposed: bool,
}

impl Job for TrackInEachLane {
    type Real = f32;
    type Output = ([f32; BLOCK], usize);

    #[inline(always)]
    fn run<V: Wide<Real = f32>>(self) -> Self::Output {
        let mut tracks = core::array::from_fn(|track| track as f32);
        if self.transposed {
            V::load(&tracks).into_lane_order().store(&mut tracks);
        }
        (tracks, V::LANES)
    }
}

impl Places {
    /// The plan for tracks that drive the rows from `first_row` on of `joints`, which are in rising order.
    pub(super) fn new(first_row: usize, joints: &[usize], transposed: bool) -> Self {
        let (tracks, lanes) = Native.run(TrackInEachLane { transposed });
        let mut plan = Vec::new();
        for register in joints.chunks(lanes) {
            for together in register.chunk_by(|a, b| a / lanes == b / lanes) {
                let mut sources = [-1; BLOCK];
                for (lane, &track) in (0..).zip(&tracks[..lanes]) {
                    if let Some(joint) =
                        register.get(track as usize).filter(|joint| together.contains(joint))
                    {
                        sources[joint % lanes] = lane;
                    }
                }
                let (joint, is_last) =
                    (together[0] / lanes * lanes, together.last() == register.last());
                Piece { joint, is_last, sources: &sources[..lanes] }.push_onto(&mut plan);
            }
        }
        Self { first_row, plan: plan.into() }
    }

    /// Writes every track. `sample` gives a register of them, from the track with that number on.
    #[inline(always)]
    pub(super) fn write<P: Part, V: Wide<Real = f32>>(
        &self,
        blocks: &mut [Block],
        sample: impl Fn(usize) -> Columns<V>,
    ) {
        let (mut plan, mut first) = (&self.plan[..], 0);
        let first_row = if P::ROTATES { ROTATION } else { self.first_row.min(SCALE) };
        while !plan.is_empty() {
            let samples = own_frame!(V, sample(first));
            while let Some(Piece { joint, is_last, sources }) = Piece::take(&mut plan, V::LANES) {
                let (block, lane) = (joint / BLOCK, joint % BLOCK / V::LANES * V::LANES);
                for (row, samples) in
                    blocks[block][first_row..][..P::SIZE].iter_mut().zip(samples.0)
                {
                    samples.overlay(sources, &mut row.0[lane..][..V::LANES]);
                }
                if is_last {
                    break;
                }
            }
            first += V::LANES;
        }
    }
}
