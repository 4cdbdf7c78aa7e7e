//! Charts with axes, as SVG. Each is `None` when there is nothing to draw.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::study::Datum;

const WIDTH: u32 = 960;
const INK: RGBColor = RGBColor(0x3a, 0x44, 0x52);
const GRID: RGBColor = RGBColor(0xe3, 0xe7, 0xec);
/// Told apart with any kind of colour vision.
const COLOURS: [RGBColor; 4] =
    [RGBColor(0x23, 0x68, 0xb8), RGBColor(0xd9, 0x6a, 0x0b), RGBColor(0x8f, 0x3f, 0x97), RGBColor(0x3a, 0x44, 0x52)];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn font() -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK)
}

fn draw(height: u32, paint: impl FnOnce(&Area<'_>) -> Result<(), Box<dyn Error>>) -> Option<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    paint(&area).ok()?;
    drop(area);
    Some(svg)
}

/// Draws the axes and grid in the common style. It is a macro because the chart's type depends on its coordinates.
/// Asked for no light lines at all, plotters overflows.
macro_rules! axes {
    ($chart:ident $(. $method:ident($($argument:expr),*))*) => {
        $chart.configure_mesh().label_style(font()).axis_desc_style(font()).axis_style(INK)
            .bold_line_style(GRID).light_line_style(TRANSPARENT).max_light_lines(1)$(.$method($($argument),*))*.draw()?
    };
}

fn frame<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(14).margin_right(30).x_label_area_size(48).y_label_area_size(84);
    builder
}

/// Columns of `width` about each value that occurs. The axis shows `decimals`.
pub(super) fn histogram(axis: &str, bins: &[(f64, u64)], width: f64, decimals: usize) -> Option<String> {
    let (first, last, most) = (bins.first()?.0, bins.last()?.0, bins.iter().map(|&(_, count)| count).max()?);
    // A few values must not make columns as wide as the page.
    let last = last.max(first + 15.0 * width);
    draw(320, |area| {
        let mut chart = frame(area).build_cartesian_2d(first - width..last + width, 0..most + most / 20 + 1)?;
        let ticks = (((last - first) / width) as usize + 3).min(24);
        let (value, count) =
            (|value: &f64| format!("{value:.decimals$}"), |&count: &u64| Datum::Count(count).to_string());
        axes!(
            chart
                .disable_x_mesh()
                .x_desc(axis)
                .y_desc("puzzles")
                .x_labels(ticks)
                .y_labels(6)
                .x_label_formatter(&value)
                .y_label_formatter(&count)
        );
        // A rare value still gets a column that can be seen.
        let column = |&(at, count): &(f64, u64)| [(at - 0.42 * width, 0), (at + 0.42 * width, count.max(most / 150))];
        chart.draw_series(bins.iter().map(|bin| Rectangle::new(column(bin), COLOURS[0].filled())))?;
        Ok(())
    })
}

pub(super) struct Curve<'a> {
    pub(super) name: &'a str,
    /// A point's label may be empty.
    pub(super) points: Vec<(u32, f64, &'a str)>,
}

/// Lines over whole numbers. Labels stand below and to the right of their points, where a rising curve leaves room.
pub(super) fn lines(axes: (&str, &str), top: f64, tick: fn(f64) -> String, series: &[Curve<'_>]) -> Option<String> {
    let places = || series.iter().flat_map(|series| &series.points).map(|point| point.0);
    let (first, last) = (places().min()?, places().max()?);
    let labelled = series.iter().flat_map(|series| &series.points).filter(|point| !point.2.is_empty());
    let room = labelled.map(|point| point.0 + last / 6).max().unwrap_or(0);
    draw(420, |area| {
        let mut chart = frame(area).build_cartesian_2d(first..last.max(first + 1).max(room), 0.0..top)?;
        let tick = |&value: &f64| tick(value);
        axes!(chart.x_desc(axes.0).y_desc(axes.1).y_labels(11).y_label_formatter(&tick));
        for (Curve { name, points }, colour) in series.iter().zip(COLOURS) {
            let line = LineSeries::new(points.iter().map(|&(x, y, _)| (x, y)), colour.stroke_width(2));
            let key = move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(3));
            chart.draw_series(line)?.label(*name).legend(key);
            let style = ("sans-serif", 15).into_font().color(&colour).pos(Pos::new(HPos::Left, VPos::Top));
            chart.draw_series(points.iter().map(|&(x, y, label)| {
                EmptyElement::at((x, y))
                    + Circle::new((0, 0), if label.is_empty() { 2 } else { 4 }, colour.filled())
                    + Text::new(label.to_owned(), (6, 5), style.clone())
            }))?;
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::LowerRight).label_font(font()).background_style(WHITE).border_style(GRID);
        Ok(legend.draw()?)
    })
}

/// A row for each band, with its median, 90th and 99th percentiles and maximum on a logarithmic axis of time.
pub(super) fn latencies(bands: &[(String, [u64; 4])]) -> Option<String> {
    let decade = |nanos: u64| (nanos.max(1) as f64).log10();
    let least = decade(bands.iter().map(|(_, nanos)| nanos[0]).min()?).floor();
    let most = decade(bands.iter().map(|(_, nanos)| nanos[3]).max()?).floor() + 1.0;
    let rows = bands.len() as f64;
    draw(110 + 28 * bands.len() as u32, |area| {
        let mut frame = frame(area);
        let mut chart = frame.margin_left(50).build_cartesian_2d(least..most, rows..-1.4)?;
        let time = |&decade: &f64| {
            let is_whole = (decade - decade.round()).abs() < 1e-6;
            if is_whole {
                Datum::Nanos(10_f64.powf(decade)).to_string().replace(".00", "").replace(".0", "")
            } else {
                String::new()
            }
        };
        axes!(
            chart
                .disable_y_mesh()
                .disable_y_axis()
                .x_desc("time a puzzle")
                .x_labels((most - least) as usize + 1)
                .x_label_formatter(&time)
        );
        let text = |anchor| font().pos(Pos::new(anchor, VPos::Center));
        for (row, (name, nanos)) in bands.iter().enumerate() {
            let at = |quantile: usize| (decade(nanos[quantile]), row as f64);
            // Each is larger than the one before, so that equal times show as rings.
            let dot =
                |quantile: usize| Circle::new(at(quantile), 4 + 3 * quantile as u32 / 2, COLOURS[quantile].filled());
            let (x, y) = chart.backend_coord(&(least, row as f64));
            area.draw(&Text::new(name.as_str(), (x - 12, y), text(HPos::Right)))?;
            chart.draw_series([PathElement::new([(least, row as f64), (most, row as f64)], GRID)])?;
            chart.draw_series([PathElement::new([at(0), at(3)], INK.mix(0.4).stroke_width(3))])?;
            chart.draw_series((0..4).rev().map(dot))?;
        }
        for ((name, colour), x) in
            ["median", "p90", "p99", "maximum"].into_iter().zip(COLOURS).zip((360..).step_by(100))
        {
            area.draw(&Circle::new((x, 7), 5, colour.filled()))?;
            area.draw(&Text::new(name, (x + 10, 7), text(HPos::Left)))?;
        }
        Ok(())
    })
}
