//! Column-major 4×4 matrices, and their product.

use slerp_core::{Real, Wide, indexed_closure, own_frame};

#[cfg(feature = "gltf")]
pub(crate) const IDENTITY: [f32; 16] =
    [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0];

/// A column-major 4×4 matrix: `[f32; 16]`, `[[f32; 4]; 4]`, or glam's `Mat4` behind its feature.
pub trait Matrix: Sized {
    /// The same memory as arrays.
    fn as_arrays(matrices: &[Self]) -> &[[f32; 16]];
    /// The same memory as arrays, to change.
    fn as_arrays_mut(matrices: &mut [Self]) -> &mut [[f32; 16]];
}

impl Matrix for [f32; 16] {
    #[inline]
    fn as_arrays(matrices: &[Self]) -> &[[f32; 16]] {
        matrices
    }

    #[inline]
    fn as_arrays_mut(matrices: &mut [Self]) -> &mut [[f32; 16]] {
        matrices
    }
}

impl Matrix for [[f32; 4]; 4] {
    #[inline]
    fn as_arrays(matrices: &[Self]) -> &[[f32; 16]] {
        matrices.as_flattened().as_flattened().as_chunks().0
    }

    #[inline]
    fn as_arrays_mut(matrices: &mut [Self]) -> &mut [[f32; 16]] {
        matrices.as_flattened_mut().as_flattened_mut().as_chunks_mut().0
    }
}

macro_rules! glam {
    ($($feature:literal => $glam:ident),*) => {$(
        #[cfg(feature = $feature)]
        #[allow(unsafe_code, reason = "a foreign edge")]
        impl Matrix for $glam::Mat4 {
            #[inline]
            fn as_arrays(matrices: &[Self]) -> &[[f32; 16]] {
                const { assert!(size_of::<Self>() == size_of::<[f32; 16]>()) };
                // SAFETY: `Mat4` is `repr(C)` over four columns of four floats, and at least as aligned.
                unsafe { core::slice::from_raw_parts(matrices.as_ptr().cast(), matrices.len()) }
            }

            #[inline]
            fn as_arrays_mut(matrices: &mut [Self]) -> &mut [[f32; 16]] {
                // SAFETY: as in `as_arrays`, and any sixteen floats are a valid value.
                unsafe { core::slice::from_raw_parts_mut(matrices.as_mut_ptr().cast(), matrices.len()) }
            }
        }
    )*};
}

glam!("glam-030" => glam030, "glam-031" => glam031, "glam-032" => glam032, "glam-033" => glam033, "glam-034" => glam);

/// `left` times `right`, which with `AFFINE` has `0, 0, 0, 1` as its last row.
///
/// A register holds as many of the product's columns as fit. Each is a sum of `left`'s columns.
#[inline(always)]
pub(crate) fn multiply<V: Wide<Real = f32>, const AFFINE: bool>(
    left: &[f32; 16],
    right: &[f32; 16],
) -> [f32; 16] {
    let (columns, mut product) = (left.as_chunks::<4>().0, [0.0; 16]);
    for (index, part) in product.chunks_exact_mut(V::LANES).enumerate() {
        own_frame!(V, {
            let start = index * V::LANES;
            let column = indexed_closure(
                #[inline(always)]
                |column: usize| {
                    own_frame!(V, V::load(&f32::flatten(&[columns[column]; 4])[start % 4..]))
                },
            );
            let [x, y, z, w] = spread::<V>(right, start);
            // Two short sums, because each joint waits for its parent.
            let last = if AFFINE && start + V::LANES <= 12 {
                column(2) * z
            } else {
                column(3).mul_add(w, column(2) * z)
            };
            (column(1).mul_add(y, column(0) * x) + last).store(part);
        });
    }
    product
}

/// For the register of `matrix` from `start` on, each of a column's four numbers in all of that column's lanes.
#[inline(always)]
fn spread<V: Wide<Real = f32>>(matrix: &[f32; 16], start: usize) -> [V; 4] {
    if const { V::LANES == 1 } {
        return matrix.as_chunks().0[start / 4].map(V::splat);
    }
    let columns = V::load(&matrix[start..]);
    let [low, high] = columns.zip(columns);
    let ([x, y], [z, w]) = (low.zip(low), high.zip(high));
    [x, y, z, w]
}
