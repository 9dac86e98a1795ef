//! Moving one pose towards another, and adding one to another.

use crate::Pose;
use crate::layout::{BLOCK, ROTATION, SCALE, TRANSLATION};
use crate::layout::{inverse, load_quats, product, registers, store_quats};
use crate::sides::Sides;
use slerp::internal::Native;
use slerp_core::{Backend, Job, Quats, Wide, indexed_closure, kernel, own_frame};

/// The rows that move in a straight line.
const STRAIGHT: [usize; 6] =
    [TRANSLATION, TRANSLATION + 1, TRANSLATION + 2, SCALE, SCALE + 1, SCALE + 2];

/// How far each joint goes.
#[derive(Clone, Copy)]
pub(crate) enum Shares<'a> {
    Same(f32),
    /// Laid out as a mask's values.
    Each(&'a [f32]),
}

/// Moves `pose` towards `other`, which has the same size. Shares over 1 need `sides`.
#[inline(always)]
pub(crate) fn mix(pose: &mut Pose, other: &Pose, shares: Shares<'_>, sides: Option<&mut Sides>) {
    if let Shares::Same(share @ (0.0 | 1.0)) = shares {
        if share == 1.0 {
            pose.copy_from(other);
        }
        return sides.map_or((), Sides::forget);
    }
    for (index, (from, to)) in pose.morph_weights.iter_mut().zip(&other.morph_weights).enumerate() {
        let share = match shares {
            Shares::Same(share) => share,
            Shares::Each(shares) => shares[3 * BLOCK * other.blocks.len() + index],
        };
        *from += share * (to - *from);
    }
    match shares {
        Shares::Same(same) => mix_transforms(pose, other, same, &[], sides),
        Shares::Each(each) => mix_transforms(pose, other, 0.0, each, sides),
    }
}

/// It takes the shares apart, as copying the enum would stall on its own stores.
#[inline(never)]
fn mix_transforms(
    pose: &mut Pose,
    other: &Pose,
    same: f32,
    each: &[f32],
    sides: Option<&mut Sides>,
) {
    Native.run(Mix { pose, other, same, each, sides });
}

struct Mix<'a> {
    pose: &'a mut Pose,
    other: &'a Pose,
    same: f32,
    /// Empty if the shares are the same.
    each: &'a [f32],
    sides: Option<&'a mut Sides>,
}

impl Job for Mix<'_> {
    type Real = f32;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = f32>>(self) {
        let Self { pose, other, same, each, mut sides } = self;
        if let Some(sides) = &mut sides {
            sides.start_frame();
        }
        let blocks = pose.blocks.len();
        for (index, lane) in registers::<V>(pose.len()) {
            let (block, other) = (&mut pose.blocks[index], &other.blocks[index]);
            let share = indexed_closure(
                #[inline(always)]
                |part| match each {
                    [] => V::splat(same),
                    _ => V::load(&each[BLOCK * (part * blocks + index) + lane..][..V::LANES]),
                },
            );
            let t = share(0);
            let (from, to) =
                (load_quats(&block[ROTATION..], lane), load_quats(&other[ROTATION..], lane));
            let dot = from.dot(to);
            let mut mixed = own_frame!(V, kernel::with_dot(from, to, dot, t));
            if let Some(sides) = &mut sides {
                own_frame!(V, sides.follow((index, lane), [&from, &to], dot, t, &mut mixed));
            }
            store_quats(&mut block[ROTATION..], lane, mixed);
            for (rows, t) in [(TRANSLATION, share(1)), (SCALE, share(2))] {
                for row in rows..rows + 3 {
                    let from: V = block[row].load(lane);
                    block[row].store(lane, (other[row].load::<V>(lane) - from).mul_add(t, from));
                }
            }
        }
    }
}

/// Replaces `sample` with `base` plus how `sample` differs from `reference`.
pub(crate) fn add(sample: &mut Pose, reference: &Pose, base: &Pose, in_joint_frame: bool) {
    let others = reference.morph_weights.iter().zip(&base.morph_weights);
    for (sample, (reference, base)) in sample.morph_weights.iter_mut().zip(others) {
        *sample = base + (*sample - reference);
    }
    Native.run(Add { sample, reference, base, in_joint_frame });
}

struct Add<'a> {
    sample: &'a mut Pose,
    reference: &'a Pose,
    base: &'a Pose,
    in_joint_frame: bool,
}

impl Job for Add<'_> {
    type Real = f32;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = f32>>(self) {
        let Self { sample, reference, base, in_joint_frame } = self;
        for (index, lane) in registers::<V>(sample.len()) {
            let (sample, reference, base) =
                (&mut sample.blocks[index], &reference.blocks[index], &base.blocks[index]);
            let [last, first] = if in_joint_frame { [base, &*sample] } else { [&*sample, base] };
            let undone = product(
                inverse(load_quats::<V>(&reference[ROTATION..], lane)),
                load_quats(&first[ROTATION..], lane),
            );
            let sum = product(load_quats(&last[ROTATION..], lane), undone).normalize();
            store_quats(&mut sample[ROTATION..], lane, sum);
            for row in STRAIGHT {
                let change = sample[row].load::<V>(lane) - reference[row].load(lane);
                sample[row].store(lane, base[row].load::<V>(lane) + change);
            }
        }
    }
}
