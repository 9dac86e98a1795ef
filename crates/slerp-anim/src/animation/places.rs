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
struct Piece {
    /// The first joint in the pose's register.
    joint: u32,
    /// Whether the next piece is of the next register of samples.
    is_last: bool,
    /// For each of the pose's lanes, the lane of its sample, or −1 to leave it.
    sources: [i8; BLOCK],
}

/// Where some tracks of one property go.
pub(super) struct Places {
    pub(super) first_row: usize,
    pieces: Box<[Piece]>,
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
        let mut pieces = Vec::new();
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
                pieces.push(Piece { joint: joint as u32, is_last, sources });
            }
        }
        Self { first_row, pieces: pieces.into() }
    }

    /// Writes every track. `sample` gives a register of them, from the track with that number on.
    #[inline(always)]
    pub(super) fn write<P: Part, V: Wide<Real = f32>>(
        &self,
        blocks: &mut [Block],
        sample: impl Fn(usize) -> Columns<V>,
    ) {
        let (mut pieces, mut first) = (self.pieces.iter(), 0);
        let first_row = if P::ROTATES { ROTATION } else { self.first_row.min(SCALE) };
        while pieces.len() > 0 {
            let samples = own_frame!(V, sample(first));
            for &Piece { joint, is_last, sources } in &mut pieces {
                let (block, lane) =
                    (joint as usize / BLOCK, joint as usize % BLOCK / V::LANES * V::LANES);
                for (row, samples) in
                    blocks[block][first_row..][..P::SIZE].iter_mut().zip(samples.0)
                {
                    samples.overlay(&sources, &mut row.0[lane..][..V::LANES]);
                }
                if is_last {
                    break;
                }
            }
            first += V::LANES;
        }
    }
}
