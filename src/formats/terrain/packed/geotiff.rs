//! The tags by which a GeoTIFF gives its spacing, its units and its voids.

use glam::{DMat2, DVec2};
use tiff::{TiffResult, decoder::ifd::Value, tags::Tag};

use super::tiff::{Decoder, unreadable};
use crate::{
    base::{Result, Warning},
    formats::terrain::{globe, samples::Sampled},
};

const MODEL_TYPE: u16 = 1024;
const PROJECTION: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_UNIT: u16 = 4099;
const GEOGRAPHIC: u16 = 2;
const WEB_MERCATOR: u16 = 3857;
const FOOT: u16 = 9002;
const SURVEY_FOOT: u16 = 9003;
/// The vertical system, and the codes of NAVD88 in either foot, which name no unit beside them.
const VERTICAL_SYSTEM: u16 = 4096;
const NAVD88_FEET: u16 = 8228;
const NAVD88_SURVEY_FEET: u16 = 6360;
const GDAL_METADATA: u16 = 42112;

pub(super) struct GeoTags {
    /// The map's X and Y for a step of one column and of one row, and for the first pixel.
    placement: Option<(DMat2, DVec2)>,
    /// Rows of four numbers: a key, the tag that holds its value or else 0, a count and the value.
    keys: Vec<u16>,
    void: String,
    /// The name of the map's system, and after a plus sign that of its heights.
    citation: String,
    /// GDAL's XML, which may scale and offset the values.
    metadata: String,
}

impl GeoTags {
    pub fn read(decoder: &mut Decoder) -> Result<Self> {
        Self::from_tags(decoder).map_err(unreadable)
    }

    fn from_tags(decoder: &mut Decoder) -> TiffResult<Self> {
        let mut numbers = |tag| decoder.find_tag(tag)?.map_or(Ok(Vec::new()), Value::into_f64_vec);
        let matrix = numbers(Tag::ModelTransformationTag)?;
        let (scale, tie) = (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?);
        let placement = match (&matrix[..], &scale[..]) {
            (&[a, b, _, x, c, d, _, y, ..], _) => {
                Some((DMat2::from_cols_array(&[a, c, b, d]), DVec2::new(x, y)))
            }
            (_, &[across, down, ..]) => {
                let steps = DMat2::from_diagonal(DVec2::new(across, -down));
                let [column, row, _, x, y] = tie.first_chunk().copied().unwrap_or_default();
                Some((steps, DVec2::new(x, y) - steps * DVec2::new(column, row)))
            }
            _ => None,
        };
        let keys = decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
        let mut text = |tag| decoder.get_tag_ascii_string(tag).unwrap_or_default();
        let (void, metadata) = (text(Tag::GdalNodata), text(Tag::Unknown(GDAL_METADATA)));
        Ok(Self { placement, keys, void, citation: text(Tag::GeoAsciiParamsTag), metadata })
    }

    pub fn describe(&self, sampled: &mut Sampled) {
        sampled.void = self.void.trim().parse().ok();
        let vertical = self.vertical_unit();
        let number = |role| self.item(role)?.parse().ok().filter(|it: &f64| it.is_finite());
        let line = [number("offset").unwrap_or(0.0), number("scale").unwrap_or(1.0)];
        sampled.line = Some(line.map(|it| it * vertical.unwrap_or(100.0)));
        let Some((steps, first)) = self.placement else { return };
        let rect = sampled.values.rect();
        let middle = first + steps * DVec2::new(rect.x2.into(), rect.y2.into()) / 2.0;
        let pixel = DVec2::new(steps.x_axis.length(), steps.y_axis.length());
        let horizontal = centimetres_in(self.key(LINEAR_UNIT).or(self.cited_unit()));
        let is_degrees = match self.key(MODEL_TYPE) {
            Some(model) => model == GEOGRAPHIC,
            None => globe::looks_like_degrees(pixel, middle),
        };
        sampled.spacing = Some(match self.key(PROJECTION) {
            _ if is_degrees => pixel * globe::degree_at(middle.y),
            Some(WEB_MERCATOR) => pixel * globe::mercator_metre_at(middle.y),
            _ => pixel * horizontal,
        });
        if horizontal != 100.0 && vertical.is_none() {
            let message = "its map is in feet, but it gives no unit for heights, which are taken as \
                           metres. For feet, give --range 0,30.48.";
            sampled.warnings.push(Warning::new("range_assumed", message));
        }
        // Rows that run northwards would mirror the ground.
        if steps.determinant() > 0.0 {
            let values = sampled.values.values_mut();
            values.reverse();
            values.chunks_mut(rect.width()).for_each(<[f32]>::reverse);
        }
    }

    fn key(&self, wanted: u16) -> Option<u16> {
        let mut rows = self.keys.as_chunks().0.iter().skip(1);
        rows.find_map(|&[key, tag, _, value]| (key == wanted && tag == 0).then_some(value))
    }

    /// The text of the first `<Item role="...">` of the metadata.
    fn item(&self, role: &str) -> Option<&str> {
        let (_, rest) = self.metadata.split_once(&format!("role=\"{role}\""))?;
        Some(rest.split_once('>')?.1.split_once('<')?.0.trim())
    }

    /// GeoTIFF 1.1 leaves out the unit of a registered system, but the names of those in feet say so.
    fn cited_unit(&self) -> Option<u16> {
        let map = self.citation.split(" + ").next()?;
        let units = [("(ftUS)", SURVEY_FOOT), ("(ft)", FOOT)];
        units.into_iter().find_map(|(name, unit)| map.contains(name).then_some(unit))
    }

    fn vertical_unit(&self) -> Option<f64> {
        let unit = match (self.key(VERTICAL_SYSTEM), self.item("unittype")) {
            (Some(NAVD88_FEET), _) | (_, Some("ft" | "foot" | "feet")) => Some(FOOT),
            (Some(NAVD88_SURVEY_FEET), _) | (_, Some("US survey foot")) => Some(SURVEY_FOOT),
            (_, Some("m" | "metre" | "meter")) => return Some(100.0),
            _ => self.key(VERTICAL_UNIT),
        };
        unit.map(|unit| centimetres_in(Some(unit)))
    }
}

fn centimetres_in(unit: Option<u16>) -> f64 {
    match unit {
        Some(FOOT) => 30.48,
        Some(SURVEY_FOOT) => 120_000.0 / 3937.0,
        _ => 100.0,
    }
}
