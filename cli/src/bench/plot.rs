//! The rows as a chart of speed against size.

use anyhow::Result;
use plotters::prelude::*;

use super::table::Row;
use crate::units::plural;

const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(0, 0, 0),
];

/// An SVG picture. Rows that differ only in size make a line, and their limits a dashed one.
pub fn draw(cpu: &str, rows: &[Row]) -> Result<String> {
    let mut svg = String::new();
    draw_into(&mut svg, cpu, rows)?;
    Ok(svg)
}

fn draw_into(svg: &mut String, cpu: &str, rows: &[Row]) -> Result<()> {
    let sizes = distinct(rows.iter().map(|row| row.setup.size));
    let names = distinct(rows.iter().map(name));
    let limit = |row: &Row| row.speeds.limit.map(|(gcups, _)| gcups);
    let top = rows.iter().flat_map(limit).chain(rows.iter().map(|row| row.speeds.best));
    // The sizes lie at the even numbers, which leaves a margin on either side.
    let places = Vec::from_iter((0..sizes.len() as i32).map(|index| 2 * index));
    let across = (-1..(2 * sizes.len() as i32 - 1).max(1)).with_key_points(places.clone());

    let (width, legend_height) = (800.max(90 * sizes.len() as u32), 20 * names.len() as u32 + 10);
    let page = SVGBackend::with_string(svg, (width, 400 + legend_height)).into_drawing_area();
    page.fill(&WHITE)?;
    let (above, legend) = page.split_vertically(400);
    let mut chart = ChartBuilder::on(&above)
        .caption(cpu, ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(30)
        .y_label_area_size(60)
        .build_cartesian_2d(across, 0.0..1.05 * top.fold(1e-3, f64::max))?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 15))
        .x_label_formatter(&|&place| sizes[place as usize / 2].to_string())
        .y_desc("Gcups; a dashed line is the limit")
        .draw()?;
    for ((line, colour), y) in names.iter().zip(COLOURS.iter().cycle()).zip((10..).step_by(20)) {
        let points = |gcups: &dyn Fn(&Row) -> Option<f64>| {
            let point = |(&place, size)| {
                let row = rows.iter().find(|row| &row.setup.size == size && name(row) == *line)?;
                Some((place, gcups(row)?))
            };
            Vec::from_iter(places.iter().zip(&sizes).filter_map(point))
        };
        let (solid, limits) = (colour.filled().stroke_width(2), points(&limit));
        chart.draw_series(
            LineSeries::new(points(&|row| Some(row.speeds.best)), solid).point_size(3),
        )?;
        // A single size has no line to show.
        chart.draw_series(limits.iter().map(|&point| Circle::new(point, 3, colour)))?;
        chart.draw_series(DashedLineSeries::new(limits, 5, 5, colour.into()))?;
        legend.draw(&PathElement::new([(72, y), (96, y)], solid))?;
        legend.draw(&Text::new(line.as_str(), (104, y - 6), ("sans-serif", 15)))?;
    }
    Ok(page.present()?)
}

fn name(Row { setup, generations, .. }: &Row) -> String {
    let threads = match setup.threads {
        0 => "all cores".into(),
        most => plural(most as u64, "thread"),
    };
    format!(
        "{} a call, {}, {}, {threads}",
        plural(*generations, "generation"),
        setup.rule,
        setup.backend
    )
}

/// In the order in which they first come.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut seen, item| {
        if !seen.contains(&item) {
            seen.push(item);
        }
        seen
    })
}
