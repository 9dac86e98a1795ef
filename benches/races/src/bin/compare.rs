//! Us and every published method: instructions, time and errors in one table, and a picture of it.

use anyhow::{Context, Result, ensure};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use slerp_benches::inputs::{IN_CACHE, Inputs, Kind};
use slerp_benches::race::{Race, Runnable, reference};
use slerp_benches::races::{Published, published};
use slerp_oracle::exact;
use slerp_oracle::metrics::{self, Metrics, Subject};
use std::process::Command;
use std::time::Duration;

const PICTURE: &str = "docs/images/speed-and-error.svg";

struct Row {
    name: &'static str,
    batch: bool,
    nanoseconds: f64,
    metrics: Metrics,
}

impl Row {
    fn is_ours(&self) -> bool {
        self.name.starts_with("slerp")
    }
}

fn main() -> Result<()> {
    if let [_, name, repeats] = &std::env::args().collect::<Vec<_>>()[..] {
        return repeat(name, repeats.parse()?);
    }
    let methods = published();
    let subjects: Vec<Subject<'_>> = methods.iter().map(|method| &*method.run).collect();
    let rows: Vec<_> =
        (methods.iter().zip(times()).zip(metrics::survey(&subjects, 1_000_000, |_| ())))
            .map(|((&Published { name, batch, .. }, nanoseconds), metrics)| Row {
                name,
                batch,
                nanoseconds,
                metrics,
            })
            .collect();

    println!(
        "| Method | Instructions | ns | Angle | Distance² | Norm | Fed back | Snap |\n|{}",
        " --- |".repeat(8)
    );
    for Row { name, nanoseconds, metrics, .. } in &rows {
        let Metrics { angle, squared_distance, norm, drift, snap, .. } = metrics;
        let instructions = instructions(name)?.map_or("–".into(), |count| format!("{count:.1}"));
        let others = [squared_distance, norm, drift, snap]
            .map(|worst| format!("{:.1e}", worst.value))
            .join(" | ");
        println!(
            "| {name} | {instructions} | {nanoseconds:.2} | {:.3e}° | {others} |",
            angle.value
        );
    }

    let metrics = |name| {
        rows.iter()
            .find(|row| row.name == name)
            .map(|row| row.metrics)
            .context("a rival is missing")
    };
    ensure!(
        (metrics("Article")?.squared_distance.value / 3.6e-8 - 1.0).abs() < 0.02,
        "the article's error is not as published"
    );
    ensure!(
        (metrics("nlerp")?.angle.value - 8.149).abs() < 1e-3,
        "nlerp's error is not as published"
    );
    for ours in rows.iter().filter(|row| row.is_ours()) {
        let better = |rival: &&Row| {
            !rival.is_ours()
                && rival.batch == ours.batch
                && rival.nanoseconds < ours.nanoseconds
                && rival.metrics.angle.value < ours.metrics.angle.value
        };
        let names: Vec<_> = rows.iter().filter(better).map(|rival| rival.name).collect();
        println!(
            "Faster and more accurate than {}: {}",
            ours.name,
            if names.is_empty() { "none".into() } else { names.join("; ") }
        );
    }
    draw(&rows)?;
    println!("Drew {PICTURE}");
    Ok(())
}

fn times() -> Vec<f64> {
    let answer = |inputs: &Inputs<f32>, index, _: &[[f32; 4]]| {
        let (from, to, t) = inputs.exact(index);
        exact::slerp(from, to, t)
    };
    let race = Race::new(Inputs::new(Kind::Random, IN_CACHE), IN_CACHE, answer);
    let add = |race: Race<_, _>, Published { name, run, .. }| {
        race.with(reference(name).within(8.2), move |inputs: &Inputs<f32>, out| {
            run(&inputs.from, &inputs.to, &inputs.t, out)
        })
    };
    published().into_iter().fold(race, add).time(Duration::from_secs(10))
}

/// What this program does when it is started under valgrind to be counted.
fn repeat(name: &str, repeats: usize) -> Result<()> {
    let Inputs { from, to, t, .. } = Inputs::<f32>::new(Kind::Random, IN_CACHE);
    let (method, mut out) = (
        published().into_iter().find(|method| method.name == name).context("not on this CPU")?,
        from.clone(),
    );
    (0..repeats).for_each(|_| (method.run)(&from, &to, &t, &mut out));
    Ok(())
}

/// The instructions that run for one element, loop included. valgrind cannot run AVX-512.
fn instructions(name: &str) -> Result<Option<f64>> {
    if name.contains("AVX-512") {
        return Ok(None);
    }
    let count = |repeats: &str| -> Result<f64> {
        let arguments = ["--tool=callgrind", "--callgrind-out-file=/dev/null"];
        let output = Command::new("valgrind")
            .args(arguments)
            .arg(std::env::current_exe()?)
            .args([name, repeats])
            .output()?;
        let report = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{name} failed under valgrind: {report}");
        let line = report
            .lines()
            .find_map(|line| line.split_once("Collected : "))
            .context("valgrind gave no count")?;
        Ok(line.1.trim().parse()?)
    };
    Ok(Some((count("5")? - count("1")?) / (4 * IN_CACHE) as f64))
}

fn draw(rows: &[Row]) -> Result<()> {
    let picture = SVGBackend::new(PICTURE, (900, 540)).into_drawing_area();
    picture.fill(&WHITE)?;
    let slowest = rows.iter().map(|row| row.nanoseconds).fold(0.0, f64::max);
    let mut chart = ChartBuilder::on(&picture)
        .caption("Speed against error: lower and further left is better", ("sans-serif", 22))
        .margin(14)
        .x_label_area_size(46)
        .y_label_area_size(70)
        .build_cartesian_2d(
            (0.15..2.5 * slowest)
                .log_scale()
                .with_key_points(vec![0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0]),
            (2e-6..40.0).log_scale(),
        )?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(RGBColor(228, 228, 228))
        .label_style(("sans-serif", 15))
        .x_label_formatter(&|time| format!("{time}"))
        .y_label_formatter(&|error| format!("{error:.0e}°"))
        .x_desc("nanoseconds a slerp (squares are batches)")
        .y_desc("worst error")
        .draw()?;

    let spots: Vec<_> = rows
        .iter()
        .map(|row| chart.backend_coord(&(row.nanoseconds, row.metrics.angle.value.min(20.0))))
        .collect();
    let mut taken: Vec<_> = spots.iter().map(|&(x, y)| [x - 6, y - 6, x + 6, y + 6]).collect();
    for (row, &(x, y)) in rows.iter().zip(&spots) {
        let colour = if row.is_ours() { RGBColor(0, 133, 119) } else { RGBColor(95, 100, 115) };
        if row.batch {
            picture.draw(&Rectangle::new([(x - 5, y - 5), (x + 5, y + 5)], colour.filled()))?;
        } else {
            picture.draw(&Circle::new((x, y), 5, colour.filled()))?;
        }
        // Each label takes the first place round its point that is still free.
        let label = format!(
            "{}{}",
            row.name,
            if row.metrics.angle.value.is_finite() { "" } else { " (gives NaN)" }
        );
        let (font, width) = (("sans-serif", 15).into_font(), 7 * label.len() as i32);
        let places = [
            (9, 0),
            (-9 - width, 0),
            (-width / 2, -15),
            (-width / 2, 15),
            (4, -14),
            (4, 14),
            (-width / 2, -29),
            (-width / 2, 29),
        ];
        let areas = places.map(|(dx, dy)| [x + dx, y + dy - 6, x + dx + width, y + dy + 6]);
        let is_free = |a: &[i32; 4]| {
            taken.iter().all(|b| a[2] < b[0] || b[2] < a[0] || a[3] < b[1] || b[3] < a[1])
        };
        let area = areas.into_iter().find(is_free).unwrap_or(areas[0]);
        let font = if row.is_ours() { font.style(FontStyle::Bold) } else { font };
        picture.draw_text(
            &label,
            &font.color(&colour).pos(Pos::new(HPos::Center, VPos::Center)),
            (area[0] + width / 2, area[1] + 6),
        )?;
        taken.push(area);
    }
    Ok(picture.present()?)
}
