//! Changes paint so that blended layers sum to exactly 255.

use smallvec::SmallVec;

use super::{
    Layer, Raster, Rect,
    crew::{BAND_ROWS, Crew},
};
use crate::Result;

const FULL: u32 = 255;

/// One number for each layer, at one vertex.
pub(super) type Stack<T = u8> = SmallVec<[T; 16]>;

pub(super) fn stack_at(weights: &[Raster<u8>], vertex: [i32; 2]) -> Stack {
    weights.iter().map(|layer| layer.at(vertex)).collect()
}

/// Lets `edit` change the weights at each vertex of `rect` that is `wanted`.
pub(super) fn repaint(
    weights: &mut [Raster<u8>],
    rect: Rect,
    crew: Crew,
    wanted: impl Fn([i32; 2]) -> bool + Sync + Send,
    edit: impl Fn([i32; 2], &mut [u8]) + Sync + Send,
) -> Result<()> {
    crew.each(Raster::bands_of_all(weights, BAND_ROWS), |mut bands| {
        for y in bands[0].rect.rows().filter(|y| rect.rows().contains(y)) {
            let mut rows: Vec<_> = bands.iter_mut().map(|band| band.span(rect, y)).collect();
            for (column, x) in rect.columns().enumerate().filter(|&(_, x)| wanted([x, y])) {
                let mut stack: Stack = rows.iter().map(|row| row[column]).collect();
                edit([x, y], &mut stack);
                rows.iter_mut().zip(stack).for_each(|(row, weight)| row[column] = weight);
            }
        }
        Ok(())
    })
}

/// Makes the blended layers of `edited` sum to 255, if any of them differs from `original`.
///
/// As under Unreal's brush, the layers that were painted keep their weight and the others share
/// what is left.
pub(super) fn rebalance(layers: &[Layer], original: &[u8], edited: &mut [u8]) {
    let blended = || (0..layers.len()).filter(|&index| layers[index].blended);
    let (painted, others): (Stack<usize>, Stack<usize>) =
        blended().partition(|&index| edited[index] != original[index]);
    if painted.is_empty() {
        return;
    }
    let weights: Stack<u32> = edited.iter().map(|&weight| weight.into()).collect();
    let taken: u32 = painted.iter().map(|&index| weights[index]).sum();
    if !share_out(FULL.saturating_sub(taken), &others, &weights, edited) || taken > FULL {
        // Erasing the only paint would leave the ground black.
        if !share_out(FULL, &painted, &weights, edited) {
            painted.iter().for_each(|&index| edited[index] = original[index]);
        }
    }
}

/// Adds the masked change from `from` to `to` to the weights of `base`.
pub(super) fn blend_paint(
    layers: &[Layer],
    base: &mut [Raster<u8>],
    [from, to]: [&[Raster<u8>]; 2],
    mask: &Raster<u8>,
    crew: Crew,
) -> Result<()> {
    let changes = from.iter().zip(to).filter_map(|(from, to)| from.difference(to, mask.rect()));
    let Some(rect) = changes.reduce(Rect::union) else { return Ok(()) };
    let changes = |vertex| from.iter().zip(to).any(|(from, to)| from.at(vertex) != to.at(vertex));
    let wanted = |vertex| mask.at(vertex) > 0 && changes(vertex);
    repaint(base, rect, crew, wanted, |vertex, weights| {
        let (from, mut to) = (stack_at(from, vertex), stack_at(to, vertex));
        rebalance(layers, &from, &mut to);
        add_change(layers, weights, [&from, &to], mask.at(vertex));
    })
}

fn add_change(layers: &[Layer], weights: &mut [u8], [from, to]: [&[u8]; 2], share: u8) {
    // In 255ths of a weight, so that nothing is rounded before the end.
    let exact = |index: usize| {
        let change = (i32::from(to[index]) - i32::from(from[index])) * i32::from(share);
        (i32::from(weights[index]) * 255 + change).clamp(0, 255 * 255) as u32
    };
    let exact: Stack<u32> = (0..layers.len()).map(exact).collect();
    let rounded = |index: usize| ((exact[index] + 127) / 255) as u8;
    let (blended, apart): (Stack<usize>, Stack<usize>) =
        (0..layers.len()).partition(|&index| layers[index].blended);
    apart.into_iter().for_each(|index| weights[index] = rounded(index));
    if blended.iter().any(|&index| rounded(index) != weights[index]) {
        share_out(FULL, &blended, &exact, weights);
    }
}

/// Splits `total` among `takers` in proportion to `claims`, by largest remainder. Does nothing and
/// gives `false` if they claim nothing.
fn share_out(total: u32, takers: &[usize], claims: &[u32], weights: &mut [u8]) -> bool {
    let claimed: u32 = takers.iter().map(|&index| claims[index]).sum();
    if claimed == 0 {
        return false;
    }
    let mut left = total;
    let mut remainders = Stack::new();
    for &index in takers {
        let scaled = claims[index] * total;
        weights[index] = (scaled / claimed) as u8;
        left -= scaled / claimed;
        remainders.push((claimed - scaled % claimed, index));
    }
    remainders.sort_unstable();
    remainders.iter().take(left as usize).for_each(|&(_, index)| weights[index] += 1);
    true
}
