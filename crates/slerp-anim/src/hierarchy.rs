//! From a pose to matrices in model space.

use crate::layout::{Block, ROTATION, SCALE, TRANSLATION, registers};
use crate::matrix::multiply;
use crate::{Error, Joint};
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;
use slerp_core::{Job, Wide, indexed_closure, own_frame};

/// A joint that has a parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) joint: usize,
    pub(crate) parent: usize,
}

/// Every joint but the roots, after its parent. They come in chains, along which a matrix stays in its
/// registers. Each follows its longest branch, and chains that start nearer the root come first.
pub(crate) fn parents_first(joints: &[Joint]) -> Result<Box<[Step]>, Error> {
    let (mut order, mut children) =
        (Vec::with_capacity(joints.len()), vec![Vec::new(); joints.len()]);
    for (joint, &Joint { parent, .. }) in joints.iter().enumerate() {
        match parent {
            None => order.push(joint),
            Some(parent) => {
                children.get_mut(parent).ok_or(Error::NoSuchParent { joint, parent })?.push(joint)
            }
        }
    }
    let mut done = 0;
    while let Some(&joint) = order.get(done) {
        order.extend(&children[joint]);
        done += 1;
    }
    // Each joint's generations, itself included, and the child that has the most.
    let (mut heights, mut heirs) = (vec![0_usize; joints.len()], vec![None; joints.len()]);
    for &joint in order.iter().rev() {
        heirs[joint] = children[joint].iter().copied().max_by_key(|&child| heights[child]);
        heights[joint] = 1 + heirs[joint].map_or(0, |heir| heights[heir]);
    }
    // Going up from a joint that no root reaches ends in a cycle.
    if let Some(stranded) = heights.iter().position(|&height| height == 0) {
        let joint = joints.iter().fold(stranded, |joint, _| joints[joint].parent.unwrap_or(joint));
        return Err(Error::Cycle { joint });
    }
    let starts = order
        .into_iter()
        .filter(|&joint| joints[joint].parent.is_none_or(|parent| heirs[parent] != Some(joint)));
    let chains = starts.flat_map(|start| successors(Some(start), |&joint| heirs[joint]));
    Ok(chains.filter_map(|joint| Some(Step { joint, parent: joints[joint].parent? })).collect())
}

pub(crate) struct ModelMatrices<'a> {
    pub(crate) steps: &'a [Step],
    pub(crate) blocks: &'a [Block],
    pub(crate) model: &'a mut [[f32; 16]],
}

impl Job for ModelMatrices<'_> {
    type Real = f32;
    type Output = ();

    #[inline(always)]
    fn run<V: Wide<Real = f32>>(self) {
        let Self { steps, blocks, model } = self;
        for ((block, lane), matrices) in registers::<V>(model.len()).zip(model.chunks_mut(V::LANES))
        {
            own_frame!(V, write_matrices(&local_columns::<V>(&blocks[block], lane), matrices));
        }
        let (mut last, mut matrix) = (usize::MAX, [0.0; 16]);
        for &Step { joint, parent } in steps {
            if parent != last {
                matrix = model[parent];
            }
            (last, matrix) = (joint, multiply::<V, true>(&matrix, &model[joint]));
            model[joint] = matrix;
        }
    }
}

/// Each entry of the local matrices of a register of joints.
#[inline(always)]
fn local_columns<V: Wide<Real = f32>>(block: &Block, lane: usize) -> [[V; 4]; 4] {
    own_frame!(V, {
        let load = indexed_closure(
            #[inline(always)]
            |row| own_frame!(V, block[row].load::<V>(lane)),
        );
        let (x, y, z, w) =
            (load(ROTATION), load(ROTATION + 1), load(ROTATION + 2), load(ROTATION + 3));
        let (sx, sy, sz) = (load(SCALE), load(SCALE + 1), load(SCALE + 2));
        let (x2, y2, z2, zero, one) = (x + x, y + y, z + z, V::constant(0.0), V::constant(1.0));
        let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        [
            [(one - (yy + zz)) * sx, (xy + wz) * sx, (xz - wy) * sx, zero],
            [(xy - wz) * sy, (one - (xx + zz)) * sy, (yz + wx) * sy, zero],
            [(xz + wy) * sz, (yz - wx) * sz, (one - (xx + yy)) * sz, zero],
            [load(TRANSLATION), load(TRANSLATION + 1), load(TRANSLATION + 2), one],
        ]
    })
}

/// Transposes a register of matrices into as many as `matrices` has room for.
#[inline(always)]
fn write_matrices<V: Wide<Real = f32>>(columns: &[[V; 4]; 4], matrices: &mut [[f32; 16]]) {
    if const { V::LANES == 1 } {
        return matrices[0] = core::array::from_fn(|place| columns[place / 4][place % 4].first());
    }
    // Register `r` of these has one column of the joints `r`, `r + 4` and so on.
    let transposed = indexed_closure(
        #[inline(always)]
        |column: usize| {
            own_frame!(V, {
                let [x, y, z, w] = columns[column];
                let ([xz_low, xz_high], [yw_low, yw_high]) = (x.zip(z), y.zip(w));
                let ([first, second], [third, fourth]) = (xz_low.zip(yw_low), xz_high.zip(yw_high));
                [first, second, third, fourth]
            })
        },
    );
    let [a, b, c, d] = [transposed(0), transposed(1), transposed(2), transposed(3)];
    for r in 0..4 {
        for (index, register) in
            V::interleave_quads([a[r], b[r], c[r], d[r]]).into_iter().enumerate()
        {
            let (group, start) = (index * V::LANES / 16, index * V::LANES % 16);
            if let Some(matrix) = matrices.get_mut(4 * group + r) {
                register.store(&mut matrix[start..]);
            }
        }
    }
}
