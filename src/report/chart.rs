//! Charts with axes, as SVG. Each is `None` when there is nothing to draw.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::study::{Datum, Estimate};

/// A chart is drawn for a laptop and for a phone, since text does not survive scaling from one to the other.
const WIDE: u32 = 960;
const NARROW: u32 = 380;
const INK: RGBColor = RGBColor(0x3a, 0x44, 0x52);
const GRID: RGBColor = RGBColor(0xe3, 0xe7, 0xec);
/// The first four are told apart with any kind of colour vision.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x23, 0x68, 0xb8),
    RGBColor(0xd9, 0x6a, 0x0b),
    RGBColor(0x8f, 0x3f, 0x97),
    INK,
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0xc9, 0xa8, 0x00),
    RGBColor(0xcc, 0x79, 0xa7),
];

pub(super) struct Chart {
    pub(super) wide: String,
    pub(super) narrow: String,
    /// Names, which may be the user's, and their colours.
    pub(super) legend: Vec<(String, String)>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn font() -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK)
}

fn colour(series: usize) -> RGBColor {
    COLOURS[series % COLOURS.len()]
}

/// `paint` is told whether the area is narrow.
fn draw(height: u32, names: &[&str], paint: impl Fn(&Area<'_>, bool) -> Result<(), Box<dyn Error>>) -> Option<Chart> {
    let svg = |width| {
        let mut svg = String::new();
        paint(&SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area(), width == NARROW).ok()?;
        Some(svg)
    };
    let css = |RGBColor(red, green, blue)| format!("#{red:02x}{green:02x}{blue:02x}");
    let legend = names.iter().enumerate().map(|(series, &name)| (name.to_owned(), css(colour(series)))).collect();
    Some(Chart { wide: svg(WIDE)?, narrow: svg(NARROW)?, legend })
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
    builder.margin(10).margin_left(6).margin_right(26).x_label_area_size(46).y_label_area_size(80);
    builder
}

/// Columns of `width` about each value that occurs. The axis shows `decimals`.
pub(super) fn histogram(axis: &str, bins: &[(f64, u64)], width: f64, decimals: usize) -> Option<Chart> {
    let (first, last, most) = (bins.first()?.0, bins.last()?.0, bins.iter().map(|&(_, count)| count).max()?);
    // A few values must not make columns as wide as the page.
    let last = last.max(first + 15.0 * width);
    draw(280, &[], |area, is_narrow| {
        let mut chart = frame(area).build_cartesian_2d(first - width..last + width, 0..most + most / 20 + 1)?;
        let ticks = (((last - first) / width) as usize + 3).min(if is_narrow { 6 } else { 24 });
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
        chart.draw_series(bins.iter().map(|bin| Rectangle::new(column(bin), colour(0).filled())))?;
        Ok(())
    })
}

pub(super) struct Curve<'a> {
    pub(super) name: &'a str,
    /// A point's label may be empty.
    pub(super) points: Vec<(u32, f64, &'a str)>,
}

/// Lines over whole numbers. Labels stand below and to the right of their points, where a rising curve leaves room.
pub(super) fn lines(axes: (&str, &str), top: f64, tick: fn(f64) -> String, curves: &[Curve<'_>]) -> Option<Chart> {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let (first, last) = (points().map(|point| point.0).min()?, points().map(|point| point.0).max()?);
    let names: Vec<_> = curves.iter().map(|curve| curve.name).collect();
    draw(360, &names, |area, is_narrow| {
        let room = points().filter(|point| !point.2.is_empty()).map(|point| point.0 + last / 5).max();
        let end = last.max(first + 1).max(room.filter(|_| !is_narrow).unwrap_or(0));
        let mut chart = frame(area).y_label_area_size(66).build_cartesian_2d(first..end, 0.0..top)?;
        let tick = |&value: &f64| tick(value);
        axes!(
            chart
                .x_desc(axes.0)
                .y_desc(axes.1)
                .x_labels(if is_narrow { 7 } else { 12 })
                .y_labels(11)
                .y_label_formatter(&tick)
        );
        for (Curve { points, .. }, colour) in curves.iter().zip(COLOURS) {
            chart.draw_series(LineSeries::new(points.iter().map(|&(x, y, _)| (x, y)), colour.stroke_width(2)))?;
            let style = ("sans-serif", 15).into_font().color(&colour).pos(Pos::new(HPos::Left, VPos::Top));
            chart.draw_series(points.iter().map(|&(x, y, label)| {
                EmptyElement::at((x, y))
                    + Circle::new((0, 0), if label.is_empty() { 2 } else { 4 }, colour.filled())
                    + Text::new(if is_narrow { "" } else { label }.to_owned(), (6, 5), style.clone())
            }))?;
        }
        Ok(())
    })
}

/// A row for each band, and in it a line for each name that leads to its nanoseconds on a logarithmic axis.
pub(super) fn times(axis: &str, names: &[&str], bands: &[(String, Vec<Option<f64>>)]) -> Option<Chart> {
    const LABEL: usize = 24;
    const PITCH: usize = 9;
    let decades = || bands.iter().flat_map(|(_, times)| times).flatten().map(|nanos| nanos.max(1.0).log10());
    let (least, most) = (decades().reduce(f64::min)?.floor(), decades().reduce(f64::max)?.floor() + 1.0);
    let row = LABEL + PITCH * names.len();
    let height = row * bands.len() + PITCH;
    draw(height as u32 + 66, names, |area, is_narrow| {
        let mut chart =
            frame(area).y_label_area_size(0).margin_left(26).build_cartesian_2d(least..most, height as f64..0.0)?;
        let time = |&decade: &f64| {
            let is_whole = (decade - decade.round()).abs() < 1e-6;
            let text = is_whole.then(|| Datum::Nanos(10_f64.powf(decade)).to_string());
            text.unwrap_or_default().replace(".00", "").replace(".0", "")
        };
        let ticks = ((most - least) as usize + 1).min(if is_narrow { 6 } else { 12 });
        axes!(chart.disable_y_mesh().disable_y_axis().x_desc(axis).x_labels(ticks).x_label_formatter(&time));
        for (index, (band, times)) in bands.iter().enumerate() {
            // The end of a long path tells the most.
            let label: String = band.chars().skip(band.chars().count().saturating_sub(36)).collect();
            let style = font().pos(Pos::new(HPos::Left, VPos::Center));
            chart.draw_series([
                EmptyElement::at((least, (row * index + LABEL - PITCH) as f64)) + Text::new(label, (4, 0), style)
            ])?;
            for (series, nanos) in times.iter().enumerate() {
                let Some(nanos) = nanos else { continue };
                let (x, y) = (nanos.max(1.0).log10(), (row * index + LABEL + PITCH * series + PITCH / 2) as f64);
                chart
                    .draw_series([PathElement::new([(least, y), (x, y)], colour(series).mix(0.35).stroke_width(2))])?;
                chart.draw_series([Circle::new((x, y), 4, colour(series).filled())])?;
            }
        }
        Ok(())
    })
}

/// A bar from 0 for each name, with its interval if it has one.
pub(super) fn bars(axis: &str, top: f64, kind: fn(f64) -> Datum, bars: &[(String, Estimate)]) -> Option<Chart> {
    bars.first()?;
    draw(90 + 26 * bars.len() as u32, &[], |area, is_narrow| {
        let mut frame = frame(area);
        let mut chart = frame
            .margin_left(if is_narrow { 30 } else { 110 })
            .build_cartesian_2d(0.0..top, bars.len() as f64 - 0.4..-0.6)?;
        let tick = |&value: &f64| kind(value).to_string();
        axes!(
            chart
                .disable_y_mesh()
                .disable_y_axis()
                .x_desc(axis)
                .x_labels(if is_narrow { 4 } else { 11 })
                .x_label_formatter(&tick)
        );
        for (row, (name, Estimate { value, bounds })) in (0..).map(f64::from).zip(bars) {
            let (x, y) = chart.backend_coord(&(0.0, row));
            let name: String = name.chars().take(if is_narrow { 11 } else { 22 }).collect();
            area.draw(&Text::new(name, (x - 12, y), font().pos(Pos::new(HPos::Right, VPos::Center))))?;
            chart.draw_series([Rectangle::new([(0.0, row - 0.36), (*value, row + 0.36)], COLOURS[0].filled())])?;
            let whisker = |(low, high)| PathElement::new([(low, row), (high, row)], COLOURS[1].stroke_width(3));
            chart.draw_series(bounds.map(whisker))?;
        }
        Ok(())
    })
}
