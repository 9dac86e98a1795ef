//! Reading a log of poses, as people save it.

use anyhow::{Context, Result, anyhow, bail, ensure};
use slerp::{Interpolation, Rigid, Track, TrackError};

const COLUMNS: &str = "time tx ty tz qx qy qz qw";

/// The track through the poses in `text`. An error names its line.
pub fn read(text: &str, interpolation: Interpolation) -> Result<Track<Rigid<f64>>> {
    let (mut line_numbers, mut times, mut poses) = (Vec::new(), Vec::new(), Vec::new());
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (number, line) in (1_usize..).zip(text.split(['\n', '\r'])) {
        let row = read_line(line, times.is_empty()).with_context(|| format!("line {number}"))?;
        if let Some([time, x, y, z, rotation @ ..]) = row {
            line_numbers.push(number);
            times.push(time);
            poses.push(Rigid { translation: [x, y, z], rotation });
        }
    }
    Track::new(&times, &poses, interpolation).map_err(|error| {
        let at = |index: usize, cause| anyhow!("line {}: {cause}", line_numbers[index]);
        match error {
            TrackError::NoKeys => anyhow!("it has no lines of `{COLUMNS}`"),
            TrackError::TimeGoesBack { index } => {
                at(index, "its time is earlier than the one before")
            }
            TrackError::ZeroKey { index } => at(index, "its quaternion is zero"),
            TrackError::KeyTooLarge { index } => at(index, "its position is too large"),
            other => other.into(),
        }
    })
}

/// The numbers on a line, or `None` for a blank line, a comment, or a header above the first pose.
fn read_line(line: &str, may_be_header: bool) -> Result<Option<[f64; 8]>> {
    // A spreadsheet's error in a cell is no comment.
    let is_error = |rest: &str| {
        ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"]
            .iter()
            .any(|error| rest.starts_with(error))
    };
    let start =
        line.match_indices('#').map(|(start, _)| start).find(|&start| !is_error(&line[start..]));
    let (data, comment) = line.split_at(start.unwrap_or(line.len()));
    let fields = fields(data);
    // Without a header of its own, pandas numbers the columns.
    let is_header = may_be_header
        && (fields.iter().all(|field| is_name(field))
            || fields == ["0", "1", "2", "3", "4", "5", "6", "7"]);
    if is_header {
        check_order(data)?;
        check_order(comment)?;
    }
    if is_header || fields.is_empty() {
        return Ok(None);
    }
    let count = fields.len();
    let Ok(fields) = <[&str; 8]>::try_from(fields) else {
        bail!("it needs the 8 fields `{COLUMNS}`, with `.` as the decimal point, but has {count}");
    };
    let mut numbers = [0.0; 8];
    for ((number, field), column) in numbers.iter_mut().zip(fields).zip(COLUMNS.split(' ')) {
        let parsed = field.parse().ok().filter(|value: &f64| value.is_finite());
        *number = parsed
            .with_context(|| format!("{column} is `{field}`, which is not a finite number"))?;
    }
    Ok(Some(numbers))
}

/// The fields between semicolons, commas or white space, but for empty ones at the end.
fn fields(line: &str) -> Vec<&str> {
    let mut fields: Vec<_> = match [';', ','].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => line.split(mark).collect(),
        None => line.split_whitespace().collect(),
    };
    fields.iter_mut().for_each(|field| *field = field.trim().trim_matches('"').trim());
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

/// Whether `field` could be a word in a title or a header, and not a number or a mistake for one.
fn is_name(field: &str) -> bool {
    let first = field.chars().find(|letter| letter.is_alphanumeric());
    first.is_none_or(char::is_alphabetic)
        && !field.starts_with('#')
        && field.parse::<f64>().is_err()
}

/// Refuses names that put the axes in another order, such as `qw` first, which would read as wrong poses.
fn check_order(header: &str) -> Result<()> {
    let words = header.split(|letter: char| letter.is_whitespace() || ",;\"#".contains(letter));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    let axis = |word: &String| word.chars().rfind(|letter| "xyzw".contains(*letter));
    let axes: String = words.iter().filter_map(axis).collect();
    let names_each_axis =
        ['x', 'y', 'z'].iter().all(|&axis| axes.matches(axis).count() >= 2) && axes.contains('w');
    let is_in_order = axes.contains("xyzxyzw")
        && words.iter().take(1).all(|word| !word.ends_with('x') || axes.len() > 7);
    ensure!(
        !names_each_axis || is_in_order,
        "the columns are `{}`, but must be in the order `{COLUMNS}`",
        words.join(" ")
    );
    Ok(())
}
