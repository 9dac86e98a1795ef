//! Tracks of each kind of key, behind one interface that takes and gives arrays.

use crate::argument::Argument;
use crate::output::Output;
use crate::pieces::{Options, Pieces};
use crate::rows::{Element, Float, Reader, Rows, room_for};
use crate::times::{Instants, Times};
use crate::{detached_if_long, tiles};
use pyo3::prelude::*;
use slerp::track::Key;
use slerp::{Rigid, Track};

/// An array of results, or the index of a time that must raise an error.
pub type Sampled<'py> = PyResult<Result<Bound<'py, PyAny>, usize>>;

pub trait Sampler: Send + Sync {
    fn values<'py>(&self, times: &Times<'py>) -> Sampled<'py>;
    fn angular_velocities<'py>(&self, times: &Times<'py>) -> Sampled<'py>;
}

/// A key that is a row of `N` numbers, of which the last four are its quaternion.
///
/// # Safety
///
/// It must have the layout of that row.
unsafe trait Row<const N: usize>: Key<Real: Float> + 'static {
    fn angular_velocity(track: &Track<Self>, time: f64) -> [Self::Real; 3];

    fn from_rows(rows: &[[Self::Real; N]]) -> &[Self] {
        // SAFETY: the trait's promise.
        unsafe { std::slice::from_raw_parts(rows.as_ptr().cast(), rows.len()) }
    }

    fn from_rows_mut(rows: &mut [[Self::Real; N]]) -> &mut [Self] {
        // SAFETY: the trait's promise.
        unsafe { std::slice::from_raw_parts_mut(rows.as_mut_ptr().cast(), rows.len()) }
    }
}

// SAFETY: it is the row.
unsafe impl<T: Float> Row<4> for [T; 4] {
    fn angular_velocity(track: &Track<Self>, time: f64) -> [T; 3] {
        track.angular_velocity(time)
    }
}

// SAFETY: `Rigid` is `repr(C)`: three numbers, then four.
unsafe impl<T: Float> Row<7> for Rigid<T> {
    fn angular_velocity(track: &Track<Self>, time: f64) -> [T; 3] {
        track.angular_velocity(time)
    }
}

/// `row` with its quaternion's components taken from these places.
#[inline(always)]
fn reordered<T: Copy, const N: usize>(mut row: [T; N], places: [usize; 4]) -> [T; N] {
    let quat = places.map(|place| row[N - 4 + place]);
    row[N - 4..].copy_from_slice(&quat);
    row
}

struct Keys<K: Key, const N: usize> {
    pieces: Pieces<K>,
    scalar_first: bool,
}

/// A track through one or more `keys` in a single axis, at as many `times`.
pub fn sampler(
    times: &Times<'_>,
    keys: &Argument<'_>,
    options: Options,
    scalar_first: bool,
) -> PyResult<Box<dyn Sampler>> {
    Ok(match (keys.element(), keys.width()) {
        (Element::F32, 4) => {
            Box::new(Keys::<[f32; 4], 4>::new(times, keys, options, scalar_first)?)
        }
        (Element::F32, _) => {
            Box::new(Keys::<Rigid<f32>, 7>::new(times, keys, options, scalar_first)?)
        }
        (_, 4) => Box::new(Keys::<[f64; 4], 4>::new(times, keys, options, scalar_first)?),
        _ => Box::new(Keys::<Rigid<f64>, 7>::new(times, keys, options, scalar_first)?),
    })
}

impl<K: Row<N>, const N: usize> Keys<K, N>
where
    Self: Send + Sync,
{
    fn new(
        times: &Times<'_>,
        keys: &Argument<'_>,
        options: Options,
        scalar_first: bool,
    ) -> PyResult<Self> {
        let (py, count) = (keys.array().py(), keys.shape()[0]);
        let (mut times, mut keys) = (times.reader(), Reader::new(Rows::new(keys, keys.shape())));
        detached_if_long(py, count, || {
            let mut rows = keys.read(0..count)?;
            let mut scalar_last;
            if scalar_first {
                scalar_last = room_for(count)?;
                scalar_last.extend(rows.iter().map(|&row| reordered(row, [1, 2, 3, 0])));
                rows = &scalar_last;
            }
            let pieces = match times.read(0..count)? {
                Instants::Floats(times) => Pieces::new(times, K::from_rows(rows), options)?,
                Instants::Counts(times) => Pieces::new(times, K::from_rows(rows), options)?,
            };
            Ok(Self { pieces, scalar_first })
        })
    }

    /// A new array, with the row of `M` numbers that `sample` gives for each of `times`.
    fn each<'py, const M: usize>(
        &self,
        times: &Times<'py>,
        sample: impl Fn(&Track<K>, &[f64], &mut [[K::Real; M]]) + Sync,
    ) -> Sampled<'py> {
        let py = times.values.array().py();
        let mut output = Output::<K::Real, M>::new(py, times.values.shape())?;
        let (mut times, mut writer) = (times.reader(), output.writer());
        let outside = detached_if_long(py, writer.count(), || -> PyResult<_> {
            let (offsets, nan) = (&mut Vec::new(), [slerp::Real::of(f64::NAN); M]);
            for tile in tiles(writer.count()) {
                let (first, out) = (tile.start, writer.rows(tile.clone()));
                let filled = match times.read(tile)? {
                    Instants::Floats(times) => self.pieces.fill(times, offsets, out, nan, &sample),
                    Instants::Counts(times) => self.pieces.fill(times, offsets, out, nan, &sample),
                };
                if let Err(index) = filled {
                    return Ok(Some(first + index));
                }
            }
            Ok(None)
        })?;
        outside.map_or_else(|| output.finish().map(Ok), |index| Ok(Err(index)))
    }
}

impl<K: Row<N>, const N: usize> Sampler for Keys<K, N>
where
    Self: Send + Sync,
{
    fn values<'py>(&self, times: &Times<'py>) -> Sampled<'py> {
        self.each(times, |track, times, out| {
            track.sample_many(times, K::from_rows_mut(out));
            if self.scalar_first {
                out.iter_mut().for_each(|row| *row = reordered(*row, [3, 0, 1, 2]));
            }
        })
    }

    fn angular_velocities<'py>(&self, times: &Times<'py>) -> Sampled<'py> {
        let scale: K::Real = slerp::Real::of(times.clock.counts_in_a_unit());
        self.each(times, |track, times, out| {
            for (&time, out) in times.iter().zip(out) {
                *out = K::angular_velocity(track, time).map(|part| part * scale);
            }
        })
    }
}
