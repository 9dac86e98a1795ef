//! Nodes as a skeleton, and the skins over it.

use super::accessor::Accessors;
use super::buffers::Budget;
use super::document::{self, Document, Node, Shape, Whole};
use super::error::at;
use super::{Error, ErrorKind};
use crate::matrix::IDENTITY;
use crate::{Joint, Skeleton, Skin, Transform};
use slerp::internal::Xyz;
use std::prelude::rust_2024::*;
use std::{format_args, vec};

const MOST_NODES: usize = 1 << 20;
/// The largest cosine between a matrix's axes that counts as rounding, and not as shear.
const MOST_SKEW: f64 = 1e-3;

/// The skeleton, and the joint and the skin of each skinned mesh.
pub(super) fn skeleton(
    document: &Document<'_>,
    budget: &mut Budget,
) -> Result<(Skeleton, Vec<(usize, usize)>), Error> {
    let count = document.nodes.len();
    if count > MOST_NODES {
        return Err(Error::new(
            ErrorKind::TooLarge,
            format_args!("the file has {count} nodes, and the limit is {MOST_NODES}"),
        ));
    }
    budget.spend(count + document.animations.len(), Budget::FOR_EACH_ITEM)?;
    let (mut joints, mut skinned) = (vec![Joint::default(); count], Vec::new());
    for index in 0..count {
        let node = document.nodes.parse(index)?;
        at(format_args!("node {index}"), || {
            for &Whole(child) in &node.children {
                let joint = joints.get_mut(child).ok_or_else(|| {
                    Error::damaged(format_args!("its child {child} does not exist"))
                })?;
                if let Some(other) = joint.parent.replace(index).filter(|&other| other != index) {
                    return Err(Error::damaged(format_args!(
                        "its child {child} is also a child of node {other}"
                    )));
                }
            }
            if let Some(Whole(skin)) = node.skin {
                document.skins.get(skin)?;
                skinned.push((index, skin));
            }
            let joint = &mut joints[index];
            (joint.rest, joint.morph_weights) =
                (rest(&node)?, morph_weights(document, &node, budget)?);
            joint.name = node.name.0;
            Ok(())
        })?;
    }
    Ok((Skeleton::new(&joints)?, skinned))
}

fn morph_weights(
    document: &Document<'_>,
    node: &Node,
    budget: &mut Budget,
) -> Result<Vec<f32>, Error> {
    let Some(Whole(mesh)) = node.mesh else { return Ok(Vec::new()) };
    let mesh = document.meshes.get(mesh)?;
    // All of a mesh's primitives have the same targets, if they have any.
    let targets =
        mesh.primitives.iter().map(|primitive| primitive.targets.len()).find(|&count| count > 0);
    budget.spend(mesh.primitives.len() + targets.unwrap_or(0), size_of::<f32>())?;
    let given = node.weights.as_ref().unwrap_or(&mesh.weights);
    Ok((0..targets.unwrap_or(0)).map(|target| given.get(target).copied().unwrap_or(0.0)).collect())
}

fn rest(node: &Node) -> Result<Transform, Error> {
    let Transform { translation, rotation, scale } = Transform::IDENTITY;
    match node.matrix {
        Some(matrix) if matrix != IDENTITY.map(f64::from) => decompose(matrix),
        _ => Ok(Transform {
            translation: node.translation.unwrap_or(translation),
            rotation: node.rotation.unwrap_or(rotation),
            scale: node.scale.unwrap_or(scale),
        }),
    }
}

/// The transform that has this matrix. A mirror goes into the scale along x.
fn decompose(matrix: [f64; 16]) -> Result<Transform, Error> {
    let column = |index: usize| Xyz::of([0, 1, 2].map(|row| matrix[4 * index + row]));
    let unit = |vector: Xyz| vector * (1.0 / vector.dot(vector).sqrt());
    let mut scale = [0, 1, 2].map(|axis| column(axis).dot(column(axis)).sqrt());
    if column(0).cross(column(1)).dot(column(2)) < 0.0 {
        scale[0] = -scale[0];
    }
    // An axis that is scaled to nothing can point anywhere that is square to the others.
    let mut axes =
        [0, 1, 2].map(|axis| (scale[axis] != 0.0).then(|| column(axis) * (1.0 / scale[axis])));
    for axis in 0..3 {
        let filled = match (axes[axis], axes[(axis + 1) % 3], axes[(axis + 2) % 3]) {
            (Some(known), ..) => known,
            (None, Some(next), Some(last)) => next.cross(last),
            (None, Some(other), None) | (None, None, Some(other)) => {
                let [x, y, z] = other.rounded::<f64>();
                unit(Xyz::of(if x.abs() > z.abs() { [-y, x, 0.0] } else { [0.0, -z, y] }))
            }
            (None, None, None) => Xyz::of([1.0, 0.0, 0.0]),
        };
        axes[axis] = Some(filled);
    }
    let [x, y, z] = axes.map(|axis| axis.unwrap_or(Xyz::ZERO));
    let skews = [x.dot(y), y.dot(z), z.dot(x), matrix[3], matrix[7], matrix[11], matrix[15] - 1.0];
    if !skews.iter().all(|skew| skew.abs() <= MOST_SKEW) {
        return Err(Error::damaged("its matrix shears or projects, which glTF does not allow"));
    }
    // Each of these is the quaternion times one of its components, so the longest is the most exact.
    let ([xx, xy, xz], [yx, yy, yz], [zx, zy, zz]) =
        (x.rounded::<f64>(), y.rounded::<f64>(), z.rounded::<f64>());
    let multiples = [
        [1.0 + xx - yy - zz, xy + yx, xz + zx, yz - zy],
        [xy + yx, 1.0 - xx + yy - zz, yz + zy, zx - xz],
        [xz + zx, yz + zy, 1.0 - xx - yy + zz, xy - yx],
        [yz - zy, zx - xz, xy - yx, 1.0 + xx + yy + zz],
    ];
    let longest = (0..4)
        .fold(3, |best, row| if multiples[row][row] > multiples[best][best] { row } else { best });
    let rotation = multiples[longest].map(|value| value as f32);
    Ok(Transform {
        translation: column(3).rounded(),
        rotation,
        scale: scale.map(|value| value as f32),
    })
}

pub(super) fn skins(
    document: &Document<'_>,
    skeleton: &Skeleton,
    accessors: &mut Accessors<'_>,
) -> Result<Vec<Skin>, Error> {
    let skin = |index| {
        let document::Skin { joints, inverse_bind_matrices } = document.skins.get(index)?;
        at(format_args!("skin {index}"), || {
            let joints: Vec<usize> = joints.iter().map(|joint| joint.0).collect();
            accessors.buffers.budget.spend(joints.len(), size_of_val(&IDENTITY))?;
            let Some(accessor) = *inverse_bind_matrices else {
                return Ok(Skin::new(skeleton, &joints, &vec![IDENTITY; joints.len()])?);
            };
            let floats = accessors.floats(accessor, Shape::Mat4)?;
            let matrices = floats.as_chunks::<16>().0;
            Ok(Skin::new(skeleton, &joints, &matrices[..matrices.len().min(joints.len())])?)
        })
    };
    (0..document.skins.len()).map(skin).collect()
}
