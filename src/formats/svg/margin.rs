//! What surrounds the panels: the verdict above; the key, the scale and the notes below.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use glam::{DVec2, dvec2};

use super::{
    Drawing,
    markup::{escaped, frame, place, text_width},
    notes::LISTED,
    panel::Tints,
    sheet::EDGE,
};
use crate::{model::Role, place::is_overhead};

/// In pixels.
const FONT: f64 = 13.0;
const ROW: f64 = 22.0;
const SWATCH: DVec2 = dvec2(18.0, 12.0);

pub(super) struct Margin<'drawing> {
    drawing: &'drawing Drawing<'drawing>,
    /// Where each entry of the key starts, its name, and the attributes of its swatch.
    key: Vec<(DVec2, String, String)>,
    /// Where each note starts, and its lines.
    list: Vec<(DVec2, Vec<String>)>,
    bottom: f64,
}

impl<'drawing> Margin<'drawing> {
    pub fn new(drawing: &'drawing Drawing) -> Self {
        let size = drawing.sheet.size;
        let (mut key, mut list, mut next) =
            (Vec::new(), Vec::new(), dvec2(EDGE, size.y + ROW / 2.0));
        for (name, style) in key_entries(drawing) {
            let width = SWATCH.x + FONT * text_width(&name) + 20.0;
            if next.x + width > size.x - EDGE {
                next = dvec2(EDGE, next.y + ROW);
            }
            key.push((next, name, style));
            next.x += width;
        }
        next = dvec2(EDGE, next.y + 1.6 * ROW);
        let notes = &drawing.notes.0;
        let more = notes.len().checked_sub(LISTED).filter(|&count| count > 0);
        let more = more.map(|count| format!("and {count} more: point at a dot to read it."));
        for text in notes.iter().take(LISTED).map(|note| note.warning.to_string()).chain(more) {
            let lines = wrapped(&text, (size.x - 3.0 * EDGE) / FONT);
            let height = ROW * lines.len() as f64;
            list.push((next, lines));
            next.y += height;
        }
        Self { drawing, key, list, bottom: next.y.ceil() }
    }

    pub fn bottom(&self) -> f64 {
        self.bottom
    }

    pub fn draw(&self, out: &mut dyn Write) -> io::Result<()> {
        let verdict = match self.drawing.check {
            Some(check) => check.to_string(),
            None => "not checked".into(),
        };
        let passes = self.drawing.check.map(|check| check.faults.is_empty());
        let colour = passes.map_or("#7b8494", |passes| if passes { "#2e9e5b" } else { "#d7263d" });
        writeln!(out, r#"<circle cx="{}" cy="29.5" r="6" fill="{colour}"/>"#, EDGE + 6.0)?;
        write_text(dvec2(EDGE + 20.0, 34.0), &verdict, out)?;
        self.draw_scale(out)?;
        for (at, name, style) in &self.key {
            writeln!(out, "<rect {} {style}/>", frame(*at - DVec2::Y * (SWATCH.y - 1.0), SWATCH))?;
            write_text(*at + DVec2::X * (SWATCH.x + 6.0), name, out)?;
        }
        for (index, (at, lines)) in self.list.iter().enumerate() {
            if index < LISTED {
                self.drawing.notes.0[index].draw_bullet(index, *at + dvec2(9.0, -4.5), out)?;
            }
            for (row, line) in lines.iter().enumerate() {
                write_text(*at + dvec2(SWATCH.x + 6.0, ROW * row as f64), line, out)?;
            }
        }
        Ok(())
    }

    fn draw_scale(&self, out: &mut dyn Write) -> io::Result<()> {
        let sheet = &self.drawing.sheet;
        let length = sheet.round_length(50.0);
        let bar = dvec2(length * sheet.scale, 4.0);
        let corner = dvec2(sheet.size.x - EDGE - bar.x, 28.0);
        writeln!(out, r#"<rect class="bar" {}/>"#, frame(corner, bar))?;
        let (at, metres) = (place(corner + dvec2(-8.0, 6.0)), length / 100.0);
        write!(out, r#"<text class="note" text-anchor="end" {at}>"#)?;
        writeln!(out, r#"<tspan class="faint">X and Y in cm ·</tspan> {metres} m</text>"#)
    }
}

fn write_text(at: DVec2, text: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<text class="note" {}>{}</text>"#, place(at), escaped(text))
}

fn key_entries(drawing: &Drawing) -> Vec<(String, String)> {
    let floors = [("room", Tints::ROOM), ("corridor", Tints::CORRIDOR)];
    let floors = floors.into_iter().chain(drawing.tints.themes());
    let floors = floors.map(|(name, tint)| (name.into(), format!(r#"fill="{tint}""#)));
    let pieces = [
        ("wall", "wall"),
        ("pillar", "pillar"),
        ("door", "door"),
        ("opening", "threshold"),
        ("prop", "prop"),
        ("stairs up", "stairs"),
        ("stairs down", "well"),
        ("drawn curve", "curve"),
    ];
    let mut extras = BTreeSet::new();
    drawing.snapshot.instances().for_each(|instance| match instance.role {
        Role::Window | Role::Railing => _ = extras.insert([instance.role.name(); 2].into()),
        Role::Dressing if is_overhead(instance.id) => {
            _ = extras.insert(("overhead", "dressing overhead"))
        }
        Role::Dressing => _ = extras.insert(("furniture", "dressing")),
        _ => {}
    });
    let styled = |(name, class): (&str, &str)| {
        let dash = if class.ends_with("overhead") { "3 2" } else { "none" };
        (name.into(), format!(r#"class="{class}" style="stroke-width:1;stroke-dasharray:{dash}""#))
    };
    let cut_off = drawing.check.filter(|check| !check.unreachable.is_empty());
    let cut_off = cut_off.map(|_| ("unreachable".into(), r##"fill="#eda9a9""##.into()));
    floors.chain(pieces.into_iter().chain(extras).map(styled)).chain(cut_off).collect()
}

/// `text` in lines that are at most `width` times the font's size.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| text_width(line) + text_width(word) < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}
