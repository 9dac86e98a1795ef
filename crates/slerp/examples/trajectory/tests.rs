use super::*;

const WALK: &str = include_str!("walk.txt");

/// The samples and the summary, or the error.
fn outcome(text: &str, arguments: &[&str]) -> Result<(String, String), String> {
    let (options, mut out) =
        (Options::parse_from([&["trajectory", "log"], arguments].concat()), Vec::new());
    let summary = resample(text, &options, &mut out).map_err(|error| format!("{error:#}"));
    assert_eq!(summary.is_err(), out.is_empty());
    Ok((String::from_utf8(out).unwrap(), summary?))
}

#[test]
fn samples_in_a_gap_are_counted_and_left_out() {
    let (samples, summary) = outcome(WALK, &["--rate", "20"]).unwrap();
    assert_eq!(
        summary,
        "6 poses over 2.400 s, resampled at 20 Hz: 10 samples written, and 39 fell into gaps of over 1.0000 s"
    );
    let second: Vec<f64> =
        samples.lines().nth(2).unwrap().split(' ').map(|field| field.parse().unwrap()).collect();
    let (sin, cos) = (0.0436_f64.atan2(0.9990) / 2.0).sin_cos();
    assert!(
        second
            .iter()
            .zip([0.05, 0.075, 0.0, 1.5, 0.0, 0.0, sin, cos])
            .all(|(got, want)| (got - want).abs() < 1e-15)
    );
    assert!(
        outcome(WALK, &["--max-gap", "2", "--smooth"])
            .unwrap()
            .1
            .contains("241 samples written, and 0 fell")
    );
}

#[test]
fn a_pose_at_the_edge_of_a_gap_is_not_in_it() {
    let log = [0.1, 0.2, 0.3, 5.2, 5.3].map(|time| format!("{time} 0 0 0 0 0 0 1\n")).concat();
    assert!(outcome(&log, &["--rate", "10"]).unwrap().1.contains("5 samples written, and 48 fell"));
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let poses = WALK.split_once("qw\n").unwrap().1;
    for text in [
        format!("\u{feff}{}", poses.replace('\n', "\r\n\r\n")),
        poses.replace('\n', "\r").replace(' ', "\t"),
        poses.replace('\n', " # fine, not #N/A\n  "),
        format!("0,1,2,3,4,5,6,7\n{poses}"),
        format!(
            "A walk\ntimestamp,x,y,z,qx,qy,qz,qw\n{},,,\n",
            poses.replace(' ', ", ").replace('\n', ",\n")
        ),
        format!("\"{}", poses.replace(' ', "\";\"").replace('\n', "\"\n\"")),
    ] {
        assert_eq!(outcome(&text, &[]), outcome(WALK, &[]), "{text}");
    }
}

#[test]
fn a_bad_line_is_an_error_with_its_number() {
    for (good, bad, message) in [
        ("0.30 0.02", "0.30", "line 5: it needs the 8 fields"),
        ("0.30", "NaN", "line 5: tx is `NaN`, which is not a finite number"),
        ("2.3 ", "#DIV/0! ", "line 7: time is `#DIV/0!`"),
        ("0.0 0.00", "O.0 0.00", "line 3: time is `O.0`"),
        ("2.3 ", "0.25 ", "line 7: its time is earlier than the one before"),
        ("0.7071 0.7071", "0 0", "line 8: its quaternion is zero"),
        ("2.3 ", "lost\n2.3 ", "line 7: it needs the 8 fields"),
        ("qx qy qz qw", "qw qx qy qz", "line 2: the columns are `time tx ty tz qw qx qy qz`"),
        (
            "time tx ty tz qx qy qz qw",
            "format: time (s) tx ty tz qw qx qy qz",
            "line 2: the columns are",
        ),
        ("0.0 0.00", "0|0|0|0|0|0|0|1\n0.0 0.00", "line 3: it needs the 8 fields"),
        ("0.0 0.00", "#N/A #N/A\n0.0 0.00", "line 3: it needs the 8 fields"),
        ("0.0 0.00", "0,0;0,0;0,0;0,0;0,0;0,0;0,0;1,0\n0.0 0.00", "line 3: time is `0,0`"),
        ("2.4 ", "2400000000 ", "is over 100000000 samples"),
        (WALK, "# nothing", "it has no lines of"),
    ] {
        let error = outcome(&WALK.replace(good, bad), &[]).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
