//! Times as floats, integers or NumPy's dates, without losing a digit.

use crate::argument::{Argument, Array};
use crate::rows::{Element, Reader, Rows, to_float};
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use std::ops::Range;

const SECOND: i64 = 1_000_000_000;
/// What NaT becomes.
const NOT_A_TIME: i128 = i128::MIN;

/// What times measure. Dates and durations are counted in nanoseconds, whatever their unit.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Numbers,
    Dates,
    Durations,
}

impl Clock {
    pub fn name(self) -> &'static str {
        match self {
            Self::Numbers => "numbers",
            Self::Dates => "datetime64",
            Self::Durations => "timedelta64",
        }
    }

    /// How many of its counts are in the unit of time that velocities use.
    pub fn counts_in_a_unit(self) -> f64 {
        if self == Self::Numbers { 1.0 } else { SECOND as f64 }
    }
}

/// An array of times.
pub struct Times<'py> {
    pub values: Argument<'py>,
    pub clock: Clock,
    /// The nanoseconds in one of the values, unless they are plain numbers.
    unit: Option<i64>,
}

fn nanoseconds_in(unit: &str) -> Option<i64> {
    Some(match unit {
        "ns" => 1,
        "us" => 1000,
        "ms" => 1_000_000,
        "s" => SECOND,
        "m" => 60 * SECOND,
        "h" => 3600 * SECOND,
        "D" => 86_400 * SECOND,
        "W" => 7 * 86_400 * SECOND,
        _ => return None,
    })
}

impl<'py> Times<'py> {
    pub fn new(name: &'static str, array: Array<'py>) -> PyResult<Self> {
        static DATETIME_DATA: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let dtype = array.dtype();
        let clock = match dtype.kind() {
            b'M' => Clock::Dates,
            b'm' => Clock::Durations,
            b'f' | b'i' | b'u' => {
                let values = Argument::of_array(name, array)?;
                return Ok(Self { values, clock: Clock::Numbers, unit: None });
            }
            _ => {
                return Err(PyTypeError::new_err(format!(
                    "{name} must hold numbers, datetime64 or timedelta64, not {dtype}"
                )));
            }
        };
        let datetime_data = DATETIME_DATA.import(array.py(), "numpy", "datetime_data")?;
        let (unit, multiple): (String, i64) = datetime_data.call1((&dtype,))?.extract()?;
        // Months and years vary in length, and a bare NaT has no unit.
        if clock == Clock::Dates && matches!(&*unit, "Y" | "M" | "generic") {
            return Self::new(name, array.call_method1("astype", ("M8[D]",))?.cast_into()?);
        }
        let unit = nanoseconds_in(&unit).and_then(|unit| unit.checked_mul(multiple));
        let unit = unit.ok_or_else(|| {
            PyTypeError::new_err(format!(
                "{name} must have a unit from nanoseconds to weeks, not {dtype}"
            ))
        })?;
        let integers = format!("{}i8", char::from(dtype.byteorder()));
        let values =
            Argument::of_array(name, array.call_method1("view", (integers,))?.cast_into()?)?;
        Ok(Self { values, clock, unit: Some(unit) })
    }

    pub fn reader(&self) -> TimeReader<'_> {
        let rows = Rows::new(&self.values, self.values.shape());
        match self.values.element() {
            Element::F32 | Element::F64 => TimeReader::Floats(Reader::new(rows)),
            Element::I64 | Element::U64 => TimeReader::Counts(rows, self.unit, Vec::new()),
        }
    }
}

/// `max_gap` in the counts of `clock`.
pub fn checked_max_gap(max_gap: Array<'_>, clock: Clock) -> PyResult<f64> {
    let max_gap = Times::new("max_gap", max_gap)?;
    let (wanted, kind) = match clock {
        Clock::Numbers => (Clock::Numbers, "number"),
        Clock::Dates | Clock::Durations => (Clock::Durations, "timedelta"),
    };
    if max_gap.clock != wanted || !max_gap.values.shape().is_empty() {
        return Err(PyTypeError::new_err(format!(
            "max_gap must be one {kind}, as the times are {}",
            clock.name()
        )));
    }
    let gap = match max_gap.reader().read(0..1)? {
        Instants::Floats(gap) => gap[0],
        Instants::Counts(gap) => gap[0].since(Origin::default()),
    };
    if gap >= 0.0 { Ok(gap) } else { Err(PyValueError::new_err("max_gap must be zero or more")) }
}

/// Some of an array's times.
pub enum Instants<'a> {
    Floats(&'a [f64]),
    Counts(&'a [i128]),
}

/// Reads [`Times`] in order.
pub enum TimeReader<'a> {
    Floats(Reader<'a, f64, 1>),
    Counts(Rows<'a, 1>, Option<i64>, Vec<[i128; 1]>),
}

impl TimeReader<'_> {
    /// The times in `range`, which must not be empty.
    pub fn read(&mut self, range: Range<usize>) -> PyResult<Instants<'_>> {
        let (rows, unit, counts) = match self {
            Self::Floats(reader) => {
                return Ok(Instants::Floats(reader.read(range)?.as_flattened()));
            }
            Self::Counts(rows, unit, counts) => (rows, *unit, counts),
        };
        let count = |value: i128| match unit {
            None => value,
            Some(_) if value == i128::from(i64::MIN) => NOT_A_TIME,
            Some(unit) => value * i128::from(unit),
        };
        rows.gather(range, counts, |_| NOT_A_TIME, count)?;
        Ok(Instants::Counts(counts.as_flattened()))
    }
}

/// A count that times are measured from.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    count: i128,
    /// Two floats whose sum is exactly the count, which one might not be.
    parts: [f64; 2],
}

/// One time.
pub trait Instant: Copy {
    /// The time from `origin` to this one, which is exact if that is a small enough whole number.
    fn since(self, origin: Origin) -> f64;

    /// The origin for keys that begin at this one, if they need any.
    fn as_origin(self) -> Option<Origin>;
}

impl Instant for f64 {
    #[inline(always)]
    fn since(self, origin: Origin) -> f64 {
        self - origin.parts[0] - origin.parts[1]
    }

    fn as_origin(self) -> Option<Origin> {
        None
    }
}

impl Instant for i128 {
    #[inline(always)]
    fn since(self, origin: Origin) -> f64 {
        if self == NOT_A_TIME { f64::NAN } else { to_float(self - origin.count) }
    }

    fn as_origin(self) -> Option<Origin> {
        let nearest = self as f64;
        let parts = [nearest, (self - nearest as i128) as f64];
        (self != NOT_A_TIME).then_some(Origin { count: self, parts })
    }
}
