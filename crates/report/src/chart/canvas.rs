//! What every panel shares: its size, type, title, grid and markers.

use super::axis::Axis;
use super::look::Key;
use crate::text;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::borrow::Cow;
use unicode_width::UnicodeWidthStr;

/// Plotters rounds to whole units, so a unit is a fraction of a pixel, or curves would be jagged.
pub(super) const UNITS_PER_PIXEL: i32 = 4;

/// A title with one line of detail, and what each further line adds.
const TITLE_HEIGHT: i32 = 44;
const DETAIL_LINE: i32 = 15;

/// The space above a plot without a title, for its top label and any arrow.
const BARE_TOP: i32 = 10;
pub(super) const X_AXIS_HEIGHT: i32 = 42;

pub(super) const FONT: &str = "Helvetica, Arial, sans-serif";
pub(super) const INK: RGBColor = RGBColor(0x1F, 0x23, 0x28);
pub(super) const MUTED: RGBColor = RGBColor(0x59, 0x63, 0x6E);
pub(super) const GRID: RGBColor = RGBColor(0xE4, 0xE7, 0xEB);

pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, Axis>>;

/// A place on a canvas, in units.
pub(super) type Point = (i32, i32);

/// Where a panel will be seen. Lengths are in pixels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Size {
    pub(super) width: i32,
    /// The height of a plot of curves, with its x axis.
    pub(super) plot_height: i32,
    pub(super) most_ticks: usize,
    has_title: bool,
}

impl Size {
    /// Two fit across a page, and one is legible on a phone.
    pub(crate) const PAGE: Self =
        Self { width: 440, plot_height: 266, most_ticks: 7, has_title: true };
    /// Narrower, so that its type is still legible in a paper's column.
    pub(crate) const PAPER: Self =
        Self { width: 360, plot_height: 220, most_ticks: 6, has_title: false };

    /// How many characters of ordinary text fit across, beside `taken` pixels of something else.
    pub(super) fn columns(self, taken: i32, font_size: i32) -> usize {
        (f64::from(self.width - taken) / (f64::from(font_size) * 0.52)) as usize
    }
}

/// One finished plot.
#[derive(Debug, Clone)]
pub(crate) struct Panel {
    pub(crate) title: String,
    pub(crate) svg: String,
    pub(super) height: i32,
}

impl Panel {
    /// `body_height` leaves out the title.
    pub(super) fn draw(
        size: Size,
        title: &Title,
        body_height: i32,
        content: impl FnOnce(&Canvas) -> Drawn,
    ) -> Self {
        let detail = text::printable(&title.detail);
        let detail = textwrap::wrap(&detail, size.columns(20, 12));
        let title_height = TITLE_HEIGHT + (detail.len() as i32 - 1) * DETAIL_LINE;
        let top = if size.has_title { title_height } else { BARE_TOP };
        let (width, height) = (size.width, top + body_height);
        let mut svg = String::new();
        let units = (px(width) as u32, px(height) as u32);
        let area = SVGBackend::with_string(&mut svg, units).into_drawing_area();
        let canvas = Canvas { area, width, height, top };
        let titled = if size.has_title { canvas.title(&title.main, &detail) } else { Ok(()) };
        let drawn = titled.and_then(|()| content(&canvas));
        drawn.expect("drawing into a string does no input or output");
        drop(canvas);
        Self { title: format!("{}: {}", title.main, title.detail), svg, height }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Title {
    pub(super) main: String,
    pub(super) detail: String,
}

/// The space round a plot's data, in pixels. The bottom excludes the x axis.
#[derive(Debug, Clone, Copy)]
pub(super) struct Margins {
    pub(super) left: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

pub(super) const fn px(pixels: i32) -> i32 {
    pixels * UNITS_PER_PIXEL
}

pub(super) fn font(pixels: i32, colour: &RGBColor) -> TextStyle<'static> {
    typeface(pixels).color(colour)
}

pub(super) fn bold(pixels: i32) -> TextStyle<'static> {
    typeface(pixels).style(FontStyle::Bold).color(&INK)
}

fn typeface(pixels: i32) -> FontDesc<'static> {
    // The SVG back end divides sizes by 1.24.
    (FONT, f64::from(px(pixels)) * 1.24).into_font()
}

/// The viewer picks the font, so this allows for a wide one.
pub(super) fn text_width(text: &str, pixels: i32) -> i32 {
    (text.width() as f64 * f64::from(pixels) * 0.6).ceil() as i32
}

pub(super) fn rectangle((left, top): Point, (right, bottom): Point) -> Vec<Point> {
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}

/// A panel being drawn. Lengths are in pixels.
pub(super) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    pub(super) width: i32,
    pub(super) height: i32,
    /// Where the plot starts.
    top: i32,
}

impl<'b> Canvas<'b> {
    fn title(&self, main: &str, detail: &[Cow<str>]) -> Drawn {
        self.text(&text::shorten(main, 44), (px(2), px(11)), HPos::Left, bold(15))?;
        detail.iter().zip(0..).try_for_each(|(line, number)| {
            self.text(line, (px(2), px(29 + number * DETAIL_LINE)), HPos::Left, font(12, &MUTED))
        })
    }

    /// Shades every other row of a plot whose y axis counts rows.
    pub(super) fn stripe(&self, plot: &Plot, row: usize) -> Drawn {
        if row % 2 == 1 {
            return Ok(());
        }
        let [top, bottom] = [row, row + 1].map(|edge| plot.backend_coord(&(1.0, edge as f64)).1);
        self.fill(rectangle((0, top), (px(self.width), bottom)), MUTED.mix(0.06))
    }

    /// Draws the grid and the axes' labels. Without a `y_title` there is no y axis.
    pub(super) fn plot<'a>(
        &'a self,
        margins: Margins,
        (x, x_title): (&Axis, &str),
        (y, y_title): (&Axis, Option<&str>),
    ) -> Drawn<Plot<'a, 'b>> {
        let y_labels = if y_title.is_some() { margins.left } else { 0 };
        let mut plot = ChartBuilder::on(&self.area)
            .margin_top(px(self.top))
            .margin_left(px(margins.left - y_labels))
            .margin_right(px(margins.right))
            .margin_bottom(px(margins.bottom))
            .x_label_area_size(px(X_AXIS_HEIGHT - 4))
            .y_label_area_size(px(y_labels))
            .build_cartesian_2d(x.clone(), y.clone())?;
        plot.configure_mesh()
            .bold_line_style(GRID.stroke_width(px(1) as u32))
            .light_line_style(GRID.stroke_width(px(1) as u32))
            .axis_style(TRANSPARENT)
            .set_all_tick_mark_size(px(3))
            .label_style(font(12, &MUTED))
            .x_desc(x_title)
            .y_desc(y_title.unwrap_or_default())
            .draw()?;
        Ok(plot)
    }

    pub(super) fn text(&self, text: &str, at: Point, anchor: HPos, style: TextStyle) -> Drawn {
        self.area.draw_text(text, &style.pos(Pos::new(anchor, VPos::Center)), at)
    }

    pub(super) fn line(&self, points: Vec<Point>, colour: impl Color, pixels: f64) -> Drawn {
        let width = (pixels * f64::from(UNITS_PER_PIXEL)) as u32;
        self.area.draw(&PathElement::new(points, colour.stroke_width(width)))
    }

    pub(super) fn fill(&self, corners: Vec<Point>, colour: impl Color) -> Drawn {
        self.area.draw(&Polygon::new(corners, colour.filled()))
    }

    pub(super) fn marker(&self, (x, y): Point, key: &Key, radius: f64) -> Drawn {
        let length = |part: f64| (part * radius * f64::from(UNITS_PER_PIXEL)).round() as i32;
        let outline = key.look.marker.outline().into_iter();
        self.shape(outline.map(|(dx, dy)| (x + length(dx), y + length(dy))).collect(), key)
    }

    pub(super) fn shape(&self, corners: Vec<Point>, key: &Key) -> Drawn {
        if !key.is_sample {
            return self.fill(corners, key.look.colour);
        }
        let outline = [&corners[..], &corners[..2]].concat();
        self.fill(corners, WHITE)?;
        self.line(outline, key.look.colour, 1.5)
    }
}
