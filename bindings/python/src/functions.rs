//! The functions that work on each element.

use crate::argument::Argument;
use crate::broadcast::{Along, Method, run};
use crate::rows::Float;
use crate::scipy;
use pyo3::prelude::*;
use slerp::batch;

type Object<'py> = Bound<'py, PyAny>;

struct Slerp;

impl Method<2, 4> for Slerp {
    fn apply<T: Float>([from, to]: [&[[T; 4]]; 2], t: &[T], out: &mut [[T; 4]]) {
        batch::slerp(from, to, t, out);
    }

    fn along<T: Float>() -> Option<Along<T, 2, 4>> {
        Some(|[from, to], t, out| batch::slerp_along(from, to, t, out))
    }
}

struct Nlerp;

impl Method<2, 4> for Nlerp {
    fn apply<T: Float>([from, to]: [&[[T; 4]]; 2], t: &[T], out: &mut [[T; 4]]) {
        batch::nlerp(from, to, t, out);
    }
}

struct Squad;

impl Method<4, 4> for Squad {
    fn apply<T: Float>([p, a, b, q]: [&[[T; 4]]; 4], t: &[T], out: &mut [[T; 4]]) {
        batch::squad(p, a, b, q, t, out);
    }
}

/// In `N` dimensions.
struct VectorSlerp;

impl<const N: usize> Method<2, N> for VectorSlerp {
    fn apply<T: Float>([from, to]: [&[[T; N]]; 2], t: &[T], out: &mut [[T; N]]) {
        let in_space =
            |vector: &[T; N]| [0, 1, 2].map(|axis| *vector.get(axis).unwrap_or(&T::of(0.0)));
        for (((from, to), &t), out) in from.iter().zip(to).zip(t).zip(out) {
            out.copy_from_slice(&slerp::vector::slerp(in_space(from), in_space(to), t)[..N]);
        }
    }
}

/// Runs `M` on quaternions. It treats all four components alike, so only SciPy needs to know their order.
fn on_rotations<'py, M: Method<K, 4>, const K: usize>(
    inputs: [(&'static str, &Object<'py>); K],
    t: &Object<'py>,
    out: Option<&Object<'py>>,
    scalar_first: bool,
) -> PyResult<Object<'py>> {
    let inputs =
        inputs.iter().map(|(name, value)| Argument::rotations(name, value, &[4], scalar_first));
    let inputs = inputs.collect::<PyResult<Vec<_>>>()?;
    let result = run::<M, K, 4>(&inputs.as_chunks().0[0], t, out)?;
    if out.is_some() || !inputs.iter().any(|input| input.is_rotation) {
        return Ok(result);
    }
    // An array's exact end keeps its length, which a `Rotation` must not.
    scipy::wrap(result, scalar_first, inputs.iter().all(|input| input.is_rotation))
}

/// Turns from `a` to `b` along the short arc at constant speed, and on past either end.
///
/// `a` and `b` have shape `(..., 4)` or are SciPy rotations, and `t` has shape `(...)`. They broadcast
/// together. Results are unit, except that `t` of 0 or 1 returns `a` or `±b` as it came. A zero quaternion
/// or a NaN gives NaN for that element alone. `out` may be one of the inputs, and is returned.
///
/// >>> slerp([0, 0, 0, 1], [0, 0, 1, 0], [1 / 3, 2 / 3]).round(3).tolist()
/// [[0.0, 0.0, 0.5, 0.866], [0.0, 0.0, 0.866, 0.5]]
#[pyfunction]
#[pyo3(name = "slerp", signature = (a, b, t, *, out = None, scalar_first = false))]
pub fn slerp_arrays<'py>(
    a: &Object<'py>,
    b: &Object<'py>,
    t: &Object<'py>,
    out: Option<&Object<'py>>,
    scalar_first: bool,
) -> PyResult<Object<'py>> {
    on_rotations::<Slerp, 2>([("a", a), ("b", b)], t, out, scalar_first)
}

/// Normalised lerp along the short arc, which strays from `slerp` by up to 8.15 degrees.
///
/// The arguments are those of `slerp`.
#[pyfunction]
#[pyo3(signature = (a, b, t, *, out = None, scalar_first = false))]
pub fn nlerp<'py>(
    a: &Object<'py>,
    b: &Object<'py>,
    t: &Object<'py>,
    out: Option<&Object<'py>>,
    scalar_first: bool,
) -> PyResult<Object<'py>> {
    on_rotations::<Nlerp, 2>([("a", a), ("b", b)], t, out, scalar_first)
}

/// Shoemake's SQUAD from `p` to `q`, shaped by the controls `a` and `b`.
///
/// No sign is flipped, so all four must be on the same side. The arguments broadcast as those of `slerp`
/// do. For a smooth curve through keys, `Track(times, keys, "squad")` finds the controls itself.
#[pyfunction]
#[pyo3(signature = (p, a, b, q, t, *, out = None, scalar_first = false))]
pub fn squad<'py>(
    p: &Object<'py>,
    a: &Object<'py>,
    b: &Object<'py>,
    q: &Object<'py>,
    t: &Object<'py>,
    out: Option<&Object<'py>>,
    scalar_first: bool,
) -> PyResult<Object<'py>> {
    on_rotations::<Squad, 4>([("p", p), ("a", a), ("b", b), ("q", q)], t, out, scalar_first)
}

/// Turns the direction from `a` to `b` at constant speed, and lerps the length.
///
/// `a` and `b` have shape `(..., 3)` or `(..., 2)`, and broadcast with `t`. They may have any length, and be
/// opposite. If either is zero, this is a plain lerp.
///
/// >>> vector_slerp([2, 0], [0, 4], 0.5).round(3).tolist()
/// [2.121, 2.121]
#[pyfunction]
#[pyo3(signature = (a, b, t, *, out = None))]
pub fn vector_slerp<'py>(
    a: &Object<'py>,
    b: &Object<'py>,
    t: &Object<'py>,
    out: Option<&Object<'py>>,
) -> PyResult<Object<'py>> {
    let a = Argument::rows("a", a, &[2, 3])?;
    let b = Argument::rows("b", b, &[a.width()])?;
    if a.width() == 2 {
        run::<VectorSlerp, 2, 2>(&[a, b], t, out)
    } else {
        run::<VectorSlerp, 2, 3>(&[a, b], t, out)
    }
}
