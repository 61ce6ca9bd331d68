//! Carries what the largest streams have cut to where they slow down, and lays it there as fans.

use glam::{DVec2, Vec2};

use super::{
    fan::{BACKED_LINKS, Fan, RADIUS_CELLS},
    ground::{Ground, Measures, ease, least, most},
    streams::Streams,
    tier::Tier,
    wander::{Drift, Warp},
};
use crate::{
    base::Result,
    terrain::{Rect, raster::Band, threads::Threads},
};

/// Silt that finds no level ground within this many links is washed away.
const CARRIED_LINKS: usize = 6;
/// A stream drops its silt where the slope falls to this share of the steepest that it has passed.
const SLACK: f32 = 0.17;
/// The silt of a node, over its cut times its cell. Side valleys add to it, and fans overlap.
const YIELD: f32 = 3.0;
/// As shares of the depth: the thickness over which fans run together, and their channels' depth.
const BLEND: f32 = 0.2;
const CHANNEL_DEPTH: f32 = 0.04;
/// How strongly a channel shows in the flow field.
const CHANNEL_FLOW: f32 = 180.0;

pub(super) struct Silt {
    fans: Vec<Fan>,
    measures: Measures,
    warp: Warp,
}

/// The silt on a row of vertices.
struct SiltRow {
    thickness: Vec<f32>,
    /// The index of the fan that lies on top, and how far that is above the next.
    fan: Vec<u32>,
    lead: Vec<f32>,
}

/// From how far away a height can affect the silt of the first `tier`.
pub(super) fn reach(tier: &Tier) -> f64 {
    // An apex lies up to 0.35 outside its cell. From there it is some links down to the mouth, and
    // some up to where the silt was cut, by a stream that is found as in `Tier::reach`.
    let links = BACKED_LINKS + (CARRIED_LINKS - 1) + tier.habit.links as usize;
    (RADIUS_CELLS + 0.35 + links as f64 + 2.0) * tier.cell
}

impl Silt {
    /// The fans of the first `tier` that may reach into `rect`.
    pub fn new(tier: &Tier, rect: Rect, original: Ground, threads: Threads) -> Result<Self> {
        let (measures, mut fans) = (tier.measures, Vec::new());
        let streams = Streams::new(tier, measures.corners(rect), reach(tier), [original; 2]);
        for (mouth, volume) in loads(&streams, tier).into_iter().enumerate().filter(|it| it.1 > 0.0)
        {
            threads.check()?;
            fans.extend(Fan::holding(volume, mouth, &streams, tier, original));
        }
        let drift = Drift { key: tier.key("fans"), length: 0.6 * tier.cell };
        Ok(Self { fans, measures, warp: Warp { drift, size: 0.13 * tier.cell as f32 } })
    }

    /// Raises `heights`. Under the fans, their channels take the place of the streams in `flows`.
    pub fn lay(
        &self,
        mut heights: Band<f32>,
        mut flows: Option<Band<u8>>,
        threads: Threads,
    ) -> Result<()> {
        let (rect, Measures { scale, depth, spacing, .. }) = (heights.rect, self.measures);
        let within = |fan: &Fan| {
            self.measures
                .vertices([-1.0, 1.0].map(|it| fan.apex + it * f64::from(fan.radius)), rect)
        };
        let fans: Vec<_> = self.fans.iter().filter_map(|fan| Some((fan, within(fan)?))).collect();
        if fans.is_empty() {
            return Ok(());
        }
        let (width, blend) = (rect.width(), BLEND * depth);
        let shifts = self.warp.shifts(rect, &self.measures);
        for (y, heights) in heights.rows() {
            threads.check()?;
            let offset = |fan: &Fan, x: i32| DVec2::new(x.into(), y.into()) * spacing - fan.apex;
            let mut cover = SiltRow {
                thickness: vec![0.0; width],
                fan: vec![0; width],
                lead: vec![0.0; width],
            };
            for (index, &(fan, part)) in
                fans.iter().enumerate().filter(|it| it.1.1.rows().contains(&y))
            {
                spread(fan, index as u32, part.row(y), rect, &self.measures, heights, &mut cover);
            }
            for (x, &silt) in cover.thickness.iter().enumerate().filter(|it| *it.1 > 0.0) {
                let fan = fans[cover.fan[x] as usize].0;
                let shift =
                    Vec2::from(shifts.each_ref().map(|it| it[(y - rect.y1) as usize * width + x]));
                let channel =
                    fan.channel(offset(fan, rect.x1 + x as i32).as_vec2(), shift, scale as f32)
                        * ease(2.0 * cover.lead[x] / blend);
                heights[x] += silt - channel * least(CHANNEL_DEPTH * depth, 0.5 * silt);
                if let Some(flows) = &mut flows {
                    let flow = &mut flows.span(rect, y)[x];
                    let old = f32::from(*flow);
                    *flow = (old + (CHANNEL_FLOW * channel - old) * ease(silt / blend)) as u8;
                }
            }
        }
        Ok(())
    }
}

/// The volume that each node drops as the mouth of a valley.
fn loads(streams: &Streams, tier: &Tier) -> Vec<f32> {
    let (nodes, cell) = (&streams.nodes, tier.cell as f32);
    let mut loads = vec![0.0; nodes.len()];
    for (source, bed) in streams.beds.iter().enumerate().filter(|(_, bed)| bed.cut > 0.0) {
        let (mut index, mut steepest) = (source, 0.0);
        for _ in 0..CARRIED_LINKS {
            let (node, next) = (&nodes[index], &nodes[nodes[index].next as usize]);
            if next.height.is_nan() {
                break;
            }
            steepest = most(node.slope, steepest);
            if next.slope < SLACK * steepest || next.fall == 0.0 {
                loads[index] += YIELD * tier.measures.silt * bed.cut * cell * cell;
                break;
            }
            index = node.next as usize;
        }
    }
    loads
}

vectorised! {
    /// Adds the fan with this `index` to `part` of a row, whose columns are those of `band`.
    fn spread(
        fan: &Fan,
        index: u32,
        part: Rect,
        band: Rect,
        measures: &Measures,
        heights: &[f32],
        cover: &mut SiltRow,
    ) {
        let (fan, columns, blend) = (*fan, band.offsets(part), BLEND * measures.depth);
        let (spacing, heights) = (measures.spacing, &heights[columns.clone()]);
        let thickness = &mut cover.thickness[columns.clone()];
        let (tops, leads) = (&mut cover.fan[columns.clone()], &mut cover.lead[columns]);
        let down = (f64::from(part.y1) * spacing.y - fan.apex.y) as f32;
        for x in 0..heights.len() {
            let across = (f64::from(part.x1 + x as i32) * spacing.x - fan.apex.x) as f32;
            let own = fan.thickness(Vec2::new(across, down), heights[x]);
            let (before, gap) = (thickness[x], (own - thickness[x]).abs());
            // A plain maximum would leave a crease between neighbours.
            let rounding = least(blend, least(own, before));
            let overlap = most(rounding - gap, 0.0);
            thickness[x] = most(own, before) + overlap * overlap / most(4.0 * rounding, 1e-9);
            tops[x] = if own > before { index } else { tops[x] };
            leads[x] = if own > before { gap } else { least(gap, leads[x]) };
        }
    }
}
