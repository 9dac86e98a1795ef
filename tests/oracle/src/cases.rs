//! Small inputs that break other libraries, with answers from mpmath at 50 digits.

use serde::Deserialize;

/// One entry of `cases.json`.
#[derive(Clone, Debug, Deserialize)]
pub struct Case<V> {
    /// A short name.
    pub id: String,
    /// The start.
    pub from: V,
    /// The end.
    pub to: V,
    /// The fraction.
    pub t: f64,
    /// The answer, where there is only one.
    pub want: Option<V>,
    /// Degrees for rotations, and relative distance for vectors.
    #[serde(default)]
    pub tolerance: f64,
    /// The rule, where there is no single answer.
    #[serde(default)]
    pub must: String,
}

fn cases<V: for<'a> Deserialize<'a>>(op: &str) -> Vec<Case<V>> {
    let all: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../cases.json")).expect("JSON");
    let wanted = all.into_iter().filter(|case| case["op"] == op);
    wanted.map(|case| serde_json::from_value(case).expect("a case")).collect()
}

/// The quaternion cases.
pub fn rotations() -> Vec<Case<[f64; 4]>> {
    cases("slerp")
}

/// The vector cases.
pub fn vectors() -> Vec<Case<[f64; 3]>> {
    cases("vector")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact;

    #[test]
    fn the_oracle_matches_the_fifty_digit_answers() {
        let mut checked = 0;
        for Case { id, from, to, t, want, .. } in rotations() {
            let Some(want) = want else { continue };
            let error = exact::signed_degrees(exact::slerp(from, to, t), want);
            assert!(error < 1e-13, "{id}: {error:e}°");
            checked += 1;
        }
        for Case { id, from, to, t, want, .. } in vectors() {
            let Some(want) = want else { continue };
            let error =
                exact::distance(exact::vector_slerp(from, to, t), want) / exact::length(want);
            assert!(error < 1e-15 * t.max(1.0), "{id}: {error:e}");
            checked += 1;
        }
        assert_eq!(checked, 31);
    }
}
