//! Baselines, deltas and works as bytes, for a host to keep with an actor or in an export's folder.
//!
//! The bytes are a signature, then parts that each start with their length as a little-endian
//! `u64`: a JSON header, the header's hash, and a grey PNG for each raster that the header implies.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{
    VERSION,
    image::{self, Sample},
};
use crate::{
    base::{Error, Result, hash},
    formats::json,
    terrain::{
        Border, Export, Frame, History, Key, Layer, Raster, Rect, Work,
        delta::{Change, Delta},
        landscape::sort_keys,
        limits,
        surface::Surface,
        work::{Edge, part::Part},
    },
};

const SIGNATURE: &[u8] = b"\x89LSM terrain\r\n\x1a\n";

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Header {
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    export: Option<ExportHeader>,
    deltas: Vec<DeltaHeader>,
    #[serde(skip_serializing_if = "Option::is_none")]
    work: Option<WorkHeader>,
}

/// Makes the deltas one work. Its parts follow them.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct WorkHeader {
    natural: bool,
    feather: u32,
    /// How many of the deltas each stage has.
    stages: Vec<usize>,
    parts: Vec<PartHeader>,
}

/// Followed by each raster that it has: the brush, the upper and the lower 16 bits of the rise,
/// the built ground, and each layer before and after.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct PartHeader {
    components: Vec<Key>,
    rect: [i32; 4],
    brush: bool,
    rise: bool,
    built: bool,
    paint: PaintHeader,
    recipe: Option<u64>,
}

/// The rectangle and the names of the painted layers.
type PaintHeader = Option<([i32; 4], Vec<String>)>;

/// Followed by the heights, the mask, each layer and any brush.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ExportHeader {
    component_quads: u32,
    scale: [f64; 3],
    origin: [f64; 3],
    yaw: f64,
    rect: [i32; 4],
    components: Vec<Key>,
    layers: Vec<(String, bool)>,
    /// The feather, and whether there is a brush.
    outline: Option<(u32, bool)>,
}

/// Followed by the values before and after, for the heights, each layer and the edit layer.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct DeltaHeader {
    export: Option<u64>,
    alpha: f64,
    heights: Option<[i32; 4]>,
    paint: PaintHeader,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<[i32; 4]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    measured: bool,
}

/// What some saved bytes held.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saved {
    /// An export's baseline.
    pub export: Option<Export>,
    /// What updates contributed.
    pub history: History,
    /// A recorded update.
    pub work: Option<Work>,
}

/// Reads the bytes of `baseline.lsm`, of `imports.lsm`, of a work or of `lsm_terrain_save`.
pub fn parse(bytes: &[u8]) -> Result<Saved> {
    let mut parts = Reader(bytes.strip_prefix(SIGNATURE).ok_or_else(damaged)?);
    let text = str::from_utf8(parts.next()?).map_err(|_| damaged())?;
    if parts.next()? != hash::of_text(text).to_le_bytes() {
        return Err(damaged());
    }
    let header: Header = json::parse_versioned(text.as_bytes(), "saved terrain data", VERSION)?;
    let most = if header.work.is_some() { limits::COMPONENTS } else { History::KEPT };
    limits::at_most("the number of deltas", header.deltas.len(), most)?;
    let export = header.export.map(|header| parts.export(header)).transpose()?;
    let deltas = header.deltas.into_iter().map(|header| parts.delta(header).map(Arc::new));
    let mut deltas: Vec<_> = deltas.collect::<Result<_>>()?;
    let work = header.work.map(|header| parts.work(header, std::mem::take(&mut deltas)));
    Ok(Saved { export, history: History { deltas, certain: false }, work: work.transpose()? })
}

pub(crate) fn to_bytes(export: Option<&Export>, deltas: &[Arc<Delta>]) -> Result<Vec<u8>> {
    write(export, deltas, None)
}

pub(crate) fn work_to_bytes(work: &Work) -> Result<Vec<u8>> {
    write(None, &Vec::from_iter(work.deltas().cloned()), Some(work))
}

fn write(export: Option<&Export>, deltas: &[Arc<Delta>], work: Option<&Work>) -> Result<Vec<u8>> {
    let header = Header {
        version: VERSION,
        export: export.map(export_header),
        deltas: deltas.iter().map(|delta| delta_header(delta)).collect(),
        work: work.map(work_header),
    };
    let text = json::compact(&header).map_err(|error| Error::invalid(error.to_string()))?;
    let mut parts = Writer(SIGNATURE.to_vec());
    parts.add(text.as_bytes());
    parts.add(&hash::of_text(&text).to_le_bytes());
    if let Some(export) = export {
        parts.raster(export.heights())?;
        let brush = export.outline.iter().flat_map(|(_, brush)| brush);
        let mut planes = [export.mask()].into_iter().chain(export.weights()).chain(brush);
        planes.try_for_each(|plane| parts.raster(plane))?;
    }
    for delta in deltas {
        delta.heights.iter().try_for_each(|change| parts.change(change))?;
        delta.paint.iter().try_for_each(|(_, change)| parts.change(change))?;
        delta.layer.iter().try_for_each(|change| parts.change(change))?;
    }
    for part in work.iter().flat_map(|work| &work.parts) {
        part.brush.iter().try_for_each(|brush| parts.raster(brush))?;
        if let Some(rise) = &part.rise {
            parts.raster(&rise.map(|rise| (rise.to_bits() >> 16) as u16))?;
            parts.raster(&rise.map(|rise| rise.to_bits() as u16))?;
        }
        part.built.iter().try_for_each(|built| parts.raster(built))?;
        part.paint.iter().try_for_each(|(_, change)| parts.change(change))?;
    }
    Ok(parts.0)
}

fn work_header(work: &Work) -> WorkHeader {
    let part = |part: &Part| PartHeader {
        components: part.components.clone(),
        rect: part.rect.into(),
        brush: part.brush.is_some(),
        rise: part.rise.is_some(),
        built: part.built.is_some(),
        paint: paint_header(&part.paint),
        recipe: part.recipe,
    };
    WorkHeader {
        natural: work.edge.border == Border::Natural,
        feather: work.edge.feather,
        stages: work.stages.iter().map(Vec::len).collect(),
        parts: work.parts.iter().map(part).collect(),
    }
}

fn paint_header(paint: &[(String, Change<u8>)]) -> PaintHeader {
    let names = paint.iter().map(|(name, _)| name.clone()).collect();
    paint.first().map(|(_, change)| (change.rect().into(), names))
}

fn export_header(export: &Export) -> ExportHeader {
    let Frame { component_quads, scale, origin, yaw } = export.frame;
    ExportHeader {
        component_quads,
        scale: scale.into(),
        origin: origin.into(),
        yaw,
        rect: export.rect().into(),
        components: export.components.clone(),
        layers: export.layers.iter().map(|layer| (layer.name.clone(), layer.blended)).collect(),
        outline: export.outline.as_ref().map(|(feather, brush)| (*feather, brush.is_some())),
    }
}

fn delta_header(delta: &Delta) -> DeltaHeader {
    DeltaHeader {
        export: delta.export,
        alpha: delta.alpha,
        heights: delta.heights.as_ref().map(|change| change.rect().into()),
        paint: paint_header(&delta.paint),
        layer: delta.layer.as_ref().map(|change| change.rect().into()),
        measured: delta.is_measured,
    }
}

fn damaged() -> Error {
    Error::invalid("the saved terrain data is damaged. Restore it, or export again.")
}

fn check_weights(rect: [i32; 4], layers: usize) -> Result<()> {
    limits::check_weights(Rect::from(rect).checked().map_err(|_| damaged())?.area(), layers)
}

struct Writer(Vec<u8>);

impl Writer {
    fn add(&mut self, part: &[u8]) {
        self.0.extend((part.len() as u64).to_le_bytes());
        self.0.extend(part);
    }

    fn raster<T: Sample>(&mut self, values: &Raster<T>) -> Result<()> {
        let mut png = Vec::new();
        image::write_grey(values, &mut png).map_err(|error| Error::invalid(error.to_string()))?;
        self.add(&png);
        Ok(())
    }

    fn change<T: Sample>(&mut self, change: &Change<T>) -> Result<()> {
        self.raster(&change.before).and_then(|()| self.raster(&change.after))
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<&'a [u8]> {
        let (length, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        let length = usize::try_from(u64::from_le_bytes(*length)).map_err(|_| damaged())?;
        let part;
        (part, self.0) = rest.split_at_checked(length).ok_or_else(damaged)?;
        Ok(part)
    }

    fn raster<T: Sample>(&mut self, rect: [i32; 4]) -> Result<Raster<T>> {
        let rect = Rect::from(rect).checked().map_err(|_| damaged())?;
        image::read_grey(self.next()?, rect).ok_or_else(damaged)
    }

    fn raster_if<T: Sample>(
        &mut self,
        is_there: bool,
        rect: [i32; 4],
    ) -> Result<Option<Raster<T>>> {
        is_there.then(|| self.raster(rect)).transpose()
    }

    fn change<T: Sample>(&mut self, rect: [i32; 4]) -> Result<Change<T>> {
        Ok(Change { before: self.raster(rect)?, after: self.raster(rect)? })
    }

    fn export(&mut self, header: ExportHeader) -> Result<Export> {
        let ExportHeader { component_quads, scale, origin, yaw, rect, mut components, .. } = header;
        let frame = Frame { component_quads, scale: scale.into(), origin: origin.into(), yaw };
        let layers: Vec<_> = header.layers.into_iter().map(|it| Layer::new(it.0, it.1)).collect();
        frame.check().and(Layer::check_all(&layers))?;
        check_weights(rect, layers.len())?;
        let (heights, mask) = (self.raster(rect)?, self.raster(rect)?);
        let fits =
            |&key: &Key| frame.check_key(key).is_ok() && mask.rect().covers(frame.rect_of(key));
        if components.is_empty() || !components.iter().all(fits) {
            return Err(damaged());
        }
        sort_keys(&mut components);
        let weights = layers.iter().map(|_| self.raster(rect)).collect::<Result<_>>()?;
        let baseline = Surface { heights, weights };
        let outline = match header.outline {
            Some((feather, _)) if feather > limits::FEATHER => return Err(damaged()),
            Some((feather, has_brush)) => Some((feather, self.raster_if(has_brush, rect)?)),
            None => None,
        };
        Ok(Export { frame, layers, components, baseline, mask, outline, id: OnceLock::new() })
    }

    fn delta(&mut self, header: DeltaHeader) -> Result<Delta> {
        crate::terrain::edit_layer::check("", header.alpha, None).map_err(|_| damaged())?;
        let heights = header.heights.map(|rect| self.change(rect)).transpose()?;
        let paint = self.paint(header.paint)?;
        let layer = header.layer.map(|rect| self.change(rect)).transpose()?;
        let DeltaHeader { export, alpha, measured: is_measured, .. } = header;
        Ok(Delta { export, alpha, heights, is_measured, layer, paint })
    }

    fn paint(&mut self, header: PaintHeader) -> Result<Vec<(String, Change<u8>)>> {
        let (rect, names) = header.unwrap_or_default();
        limits::at_most("the number of paint layers", names.len(), limits::LAYERS)?;
        check_weights(rect, names.len())?;
        names.into_iter().map(|name| Ok((name, self.change(rect)?))).collect()
    }

    fn work(&mut self, header: WorkHeader, deltas: Vec<Arc<Delta>>) -> Result<Work> {
        limits::at_most("the number of parts of a work", header.parts.len(), limits::WORK_PARTS)?;
        let counted = header.stages.iter().try_fold(0, |sum: usize, &count| sum.checked_add(count));
        if counted != Some(deltas.len())
            || !(1..=limits::WORK_STAGES).contains(&header.stages.len())
            || header.feather > limits::FEATHER
        {
            return Err(damaged());
        }
        let mut deltas = deltas.into_iter();
        let stages = header.stages.iter().map(|&count| deltas.by_ref().take(count).collect());
        let parts = header.parts.into_iter().map(|header| self.part(header));
        let border = if header.natural { Border::Natural } else { Border::Even };
        let edge = Edge { border, feather: header.feather };
        Ok(Work { stages: stages.collect(), parts: parts.collect::<Result<_>>()?, edge })
    }

    fn part(&mut self, header: PartHeader) -> Result<Part> {
        let PartHeader { mut components, rect: corners, recipe, .. } = header;
        let rect = Rect::from(corners).checked().map_err(|_| damaged())?;
        let brush = self.raster_if(header.brush, corners)?;
        let upper = self.raster_if::<u16>(header.rise, corners)?;
        let rise = upper.zip(self.raster_if::<u16>(header.rise, corners)?).map(|(upper, lower)| {
            upper.zip(&lower, |upper, lower| {
                f32::from_bits(u32::from(upper) << 16 | u32::from(lower))
            })
        });
        let (built, paint) = (self.raster_if(header.built, corners)?, self.paint(header.paint)?);
        let is_in_range = |rise: &f32| rise.abs() <= Part::FARTHEST;
        if components.is_empty()
            || paint.iter().any(|(_, change)| !rect.covers(change.rect()))
            || rise.iter().any(|rise| !rise.values().iter().all(is_in_range))
        {
            return Err(damaged());
        }
        sort_keys(&mut components);
        Ok(Part { components, rect, brush, rise, built, paint, recipe })
    }
}
