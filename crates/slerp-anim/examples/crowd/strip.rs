//! A strip of stick figures, as an SVG picture.

use crate::scene::Scene;
use glam::{Mat4, Quat, Vec2};

const POSES: usize = 6;
const CELL: f32 = 200.0;
const MARGIN: f32 = 14.0;

/// A row of poses through each of the two clips, seen from the side and a little in front.
pub fn draw(Scene { skeleton, skin, clips, .. }: &Scene) -> String {
    let (mut pose, mut model) = (skeleton.rest_pose(), vec![[0.0; 16]; skeleton.len()]);
    let view = Quat::from_rotation_x(0.2) * Quat::from_rotation_y(1.0);
    let mut figures = Vec::new();
    for (clip, step) in clips.iter().flat_map(|clip| (0..POSES).map(move |step| (clip, step))) {
        clip.sample(clip.duration() * step as f64 / POSES as f64, &mut pose);
        skeleton.model_matrices(&pose, &mut model);
        let point = |joint: usize| {
            (view * Mat4::from_cols_array(&model[joint]).w_axis.truncate()).truncate()
        };
        let bone = |&joint: &usize| {
            let parent = skeleton.parent(joint).filter(|parent| skin.joints().contains(parent));
            [point(parent.unwrap_or(joint)), point(joint)]
        };
        figures.push(skin.joints().iter().map(bone).collect::<Vec<_>>());
    }
    let points = || figures.iter().flatten().flatten().copied();
    let [low, high] = [Vec2::min, Vec2::max].map(|pick| points().reduce(pick).unwrap_or_default());
    let zoom = (CELL - 2.0 * MARGIN) / (high - low).max_element().max(1e-20);

    let (width, height) = (CELL * POSES as f32, 2.0 * (CELL + MARGIN));
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='14'>\n\
         <rect width='100%' height='100%' fill='white'/>\n"
    );
    for (row, (clip, figures)) in clips.iter().zip(figures.chunks(POSES)).enumerate() {
        let (top, name) = (row as f32 * (CELL + MARGIN) + MARGIN, as_text(clip.name()));
        svg += &format!(
            "<text x='{MARGIN}' y='{}'>{name} ({:.2} s)</text>\n",
            top + 4.0,
            clip.duration()
        );
        for (column, bones) in figures.iter().enumerate() {
            let middle = Vec2::new(column as f32 * CELL, top) + CELL / 2.0;
            let place =
                |point: Vec2| middle + (point - (low + high) / 2.0) * Vec2::new(zoom, -zoom);
            let line = |bone: &[Vec2; 2]| {
                let [from, to] = bone.map(place);
                format!("M{:.1} {:.1}L{:.1} {:.1}", from.x, from.y, to.x, to.y)
            };
            let path: String = bones.iter().map(line).collect();
            svg += &format!(
                "<path d='{path}' stroke='#1f5fa8' stroke-width='3' stroke-linecap='round'/>\n"
            );
        }
    }
    svg + "</svg>\n"
}

/// A name from the file, as XML text that cannot be markup.
fn as_text(name: &str) -> String {
    name.replace(
        |letter: char| letter.is_control() || letter > '\u{fffd}' && letter < '\u{10000}',
        " ",
    )
    .replace('&', "&amp;")
    .replace('<', "&lt;")
    .replace('>', "&gt;")
}
