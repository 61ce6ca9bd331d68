//! The first image of a TIFF file.

use std::io::Cursor;

use tiff::{
    ColorType, TiffError,
    decoder::{ChunkType, DecodingResult, Limits},
    tags::Tag,
};

use super::{geotiff, require_grey, require_room};
use crate::{
    base::{Error, Result},
    formats::terrain::samples::{Depth, Sampled},
    terrain::{Raster, Rect},
};

pub(super) type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

/// The value of `PlanarConfiguration` when each channel is stored whole, after the one before.
const PLANAR: u32 = 2;
/// The most bytes that one strip or tile may decode to.
const LARGEST_DECODED: usize = 4 << 30;

pub(super) fn unreadable(cause: TiffError) -> Error {
    Error::invalid(match cause {
        TiffError::UnsupportedError(cause) => format!(
            "this kind of TIFF is not read ({cause}). Save it in grey, with LZW, Deflate or no \
             compression."
        ),
        cause => format!("not a whole TIFF image ({cause}). Save it again."),
    })
}

fn open(bytes: &[u8]) -> Result<(Decoder<'_>, Rect)> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (LARGEST_DECODED, bytes.len());
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (width, height) = decoder.dimensions().map_err(unreadable)?;
    Ok((decoder.with_limits(limits), Rect::of_size(width as usize, height as usize)?))
}

pub fn rect_of(bytes: &[u8]) -> Result<Rect> {
    Ok(open(bytes)?.1)
}

pub fn decode(bytes: &[u8]) -> Result<Sampled> {
    let (mut decoder, rect) = open(bytes)?;
    // The tags are read under the crate's own limits, which are too low for the pixels.
    let tags = geotiff::GeoTags::read(&mut Decoder::new(Cursor::new(bytes)).map_err(unreadable)?)?;
    let (bits, channels, colours) = match decoder.colortype().map_err(unreadable)? {
        ColorType::Gray(bits @ 8..) => (bits, 1, 1),
        ColorType::Multiband { bit_depth: bits @ 8.., num_samples: 2 } => (bits, 2, 1),
        ColorType::Multiband { bit_depth: bits @ 8.., num_samples: all @ 3..=4 } => (bits, all, 3),
        ColorType::RGB(bits @ 8..) => (bits, 3, 3),
        ColorType::RGBA(bits @ 8..) => (bits, 4, 3),
        other => return Err(not_grey(&format!("{other:?}"))),
    };
    if !bits.is_power_of_two() {
        return Err(not_grey(&format!("{bits} bits deep")));
    }
    let is_tiled = decoder.get_chunk_type() == ChunkType::Tile;
    let (width, height) = decoder.chunk_dimensions();
    let rows = if is_tiled { height as usize } else { rect.height().min(height as usize) };
    let pixels = rect.area().max(rows.saturating_mul(width as usize));
    require_room(pixels.saturating_mul(usize::from(channels) * usize::from(bits / 8)), bytes)?;
    let counts = if is_tiled { Tag::TileByteCounts } else { Tag::StripByteCounts };
    let mut chunks = Chunks {
        lengths: decoder.get_tag_u64_vec(counts).map_err(unreadable)?,
        is_planar: decoder.get_tag_u32(Tag::PlanarConfiguration).is_ok_and(|it| it == PLANAR),
        size: [width as usize, rows].map(|side| side.max(1)),
        decoder,
        rect,
    };
    let (values, depth) = chunks.channel(0)?;
    (1..colours).try_for_each(|index| require_grey(&values, &chunks.channel(index)?.0))?;
    let mut sampled = Sampled::new(Raster::new(rect, values)?, depth);
    tags.describe(&mut sampled);
    Ok(sampled)
}

/// The strips or tiles of an image. The crate's own loop over them fails on planar and sparse tiles.
struct Chunks<'a> {
    decoder: Decoder<'a>,
    rect: Rect,
    size: [usize; 2],
    /// The bytes of each in the file. GDAL leaves out those that hold only voids.
    lengths: Vec<u64>,
    is_planar: bool,
}

impl Chunks<'_> {
    fn channel(&mut self, channel: usize) -> Result<(Vec<f32>, Depth)> {
        let (width, height) = (self.rect.width(), self.rect.height());
        let across = width.div_ceil(self.size[0]);
        let count = across * height.div_ceil(self.size[1]);
        let (first, offset) = if self.is_planar { (channel * count, 0) } else { (0, channel) };
        let lengths = self.lengths.get(first..first + count);
        let lengths = lengths.ok_or_else(|| Error::invalid("some of its pixels are missing."))?;
        let (mut values, mut depth) = (vec![f32::NAN; width * height], Depth::Number);
        for place in (0..count).filter(|&place| lengths[place] > 0) {
            let index = (first + place) as u32;
            let samples;
            (samples, depth) = floats(self.decoder.read_chunk(index).map_err(unreadable)?);
            let (columns, rows) = self.decoder.chunk_data_dimensions(index);
            let step = (samples.len() / (columns as usize * rows as usize).max(1)).max(1);
            let (x, y) = (place % across * self.size[0], place / across * self.size[1]);
            let sources = samples.chunks((columns as usize * step).max(1));
            for (row, source) in values.chunks_mut(width).skip(y).zip(sources) {
                let source = source.iter().skip(offset).step_by(step);
                row[x..].iter_mut().zip(source).for_each(|(value, &sample)| *value = sample);
            }
        }
        Ok((values, depth))
    }
}

fn not_grey(what: &str) -> Error {
    Error::invalid(format!("its pixels are {what}. Save it in grey, with 16 or 32 bits."))
}

fn floats(decoded: DecodingResult) -> (Vec<f32>, Depth) {
    macro_rules! cast {
        ($values:ident) => {
            $values.iter().map(|&value| value as f32).collect()
        };
    }
    match decoded {
        DecodingResult::U8(values) => (cast!(values), Depth::Narrow),
        DecodingResult::U16(values) => (cast!(values), Depth::Wide),
        DecodingResult::U32(values) => (cast!(values), Depth::Number),
        DecodingResult::U64(values) => (cast!(values), Depth::Number),
        DecodingResult::I8(values) => (cast!(values), Depth::Number),
        DecodingResult::I16(values) => (cast!(values), Depth::Number),
        DecodingResult::I32(values) => (cast!(values), Depth::Number),
        DecodingResult::I64(values) => (cast!(values), Depth::Number),
        DecodingResult::F16(values) => (values.iter().map(|it| it.to_f32()).collect(), Depth::Half),
        DecodingResult::F32(values) => (values, Depth::Number),
        DecodingResult::F64(values) => (cast!(values), Depth::Number),
    }
}
