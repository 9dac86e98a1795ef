//! Draws the error of `slerp` over angle and `t`.

use anyhow::Result;
use plotters::prelude::*;
use slerp_oracle::random::Random;
use slerp_oracle::{exact, narrow, widen};

const PICTURE: &str = "docs/images/error-map.svg";
const COLUMNS: u32 = 45;
const ROWS: u32 = 32;
/// The top of the colour scale, in units of 1e-5°.
const LARGEST: f64 = 4.0;

fn main() -> Result<()> {
    let picture = SVGBackend::new(PICTURE, (820, 460)).into_drawing_area();
    picture.fill(&WHITE)?;
    let (map, key) = picture
        .titled("Worst error of f32 slerp, rounding included", ("sans-serif", 22))?
        .split_horizontally(710);
    let colour = |error: f64| ViridisRGB::get_color((error / LARGEST).min(1.0)).filled();

    let mut chart = ChartBuilder::on(&map)
        .margin(14)
        .x_label_area_size(46)
        .y_label_area_size(56)
        .build_cartesian_2d(0.0..180.0, 0.0..1.0)?;
    let mut axes = chart.configure_mesh();
    axes.disable_mesh()
        .label_style(("sans-serif", 15))
        .x_label_formatter(&|degrees| format!("{degrees}°"));
    axes.x_desc("rotation between the inputs").y_desc("t").draw()?;
    let mut random = Random::new(1);
    chart.draw_series((0..COLUMNS * ROWS).map(|cell| {
        let corner = |step| {
            (
                180.0 * f64::from(cell / ROWS + step) / f64::from(COLUMNS),
                f64::from(cell % ROWS + step) / f64::from(ROWS),
            )
        };
        let (low, high) = (corner(0), corner(1));
        let error = |_| {
            let (from, degrees, t) = (
                random.unit(),
                random.between(low.0, high.0.min(179.999)),
                random.between(low.1, high.1) as f32,
            );
            let (from, to) = (narrow(from), narrow(random.turned(from, degrees)));
            exact::degrees(
                widen(slerp::slerp(from, to, t)),
                exact::slerp(widen(from), widen(to), t.into()),
            )
        };
        Rectangle::new([low, high], colour(1e5 * (0..2000).map(error).fold(0.0, f64::max)))
    }))?;

    let mut chart = ChartBuilder::on(&key)
        .margin(14)
        .margin_bottom(60)
        .y_label_area_size(56)
        .build_cartesian_2d(0.0..1.0, 0.0..LARGEST)?;
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style(("sans-serif", 15))
        .y_desc("error, in units of 1e-5°")
        .draw()?;
    let level = |step: i32| LARGEST * f64::from(step) / 40.0;
    chart.draw_series((0..40).map(|step| {
        Rectangle::new([(0.0, level(step)), (1.0, level(step + 1))], colour(level(step)))
    }))?;
    picture.present()?;
    println!("Drew {PICTURE}");
    Ok(())
}
