//! Runs operators on a selection.

use std::sync::Arc;

use super::{
    Landscape, Operators, Raster, Rect, Selection,
    blend::blend_heights,
    crew::Crew,
    delta::Delta,
    landscape::ZERO_LEVEL,
    limits,
    ops::{Canvas, Probe},
    paint::blend_paint,
    selection::{Area, touches},
    surface::{Needs, Surface},
    update::Draft,
};
use crate::{Job, Result, Warning};

/// Operators that are known to suit a selection, waiting for the host's values.
pub(crate) struct Application {
    area: Area,
    operators: Operators,
    earlier: Option<Arc<Delta>>,
    /// The selection with all that the operators reach.
    window: Rect,
    probes: Vec<Probe>,
    pub needs: Needs,
}

impl Application {
    /// The run replaces `earlier`, wherever that was.
    pub fn new(
        landscape: &Landscape,
        selection: &Selection,
        operators: Operators,
        earlier: Option<Arc<Delta>>,
    ) -> Result<Self> {
        operators.check(landscape)?;
        let area = Area::new(landscape, selection)?;
        let reach = operators.reach(landscape.frame());
        area.require_loaded(landscape, reach)?;
        landscape.require_writable(&area.components)?;
        let window = landscape.around(area.rect, reach);
        let (mut region, mut paint) = (window, operators.paint());
        if let Some(earlier) = &earlier {
            earlier.require_reversible(landscape)?;
            let rect = earlier.rect().and_then(|rect| rect.intersection(landscape.extent()));
            region = rect.map_or(region, |rect| rect.union(region));
            paint |= !earlier.paint.is_empty();
        }
        region.checked()?;
        limits::check_weights(region.area(), if paint { landscape.layers().len() } else { 0 })?;
        let probes = operators.probes(landscape)?;
        let needs = Needs { region, paint, probes: probes.iter().map(Probe::rect).collect() };
        Ok(Self { area, operators, earlier, window, probes, needs })
    }

    /// `current` and `probed` answer the needs. `alpha` is the target edit layer's, or 1.
    pub fn run(
        &self,
        landscape: &Landscape,
        current: Surface,
        mut probed: Vec<Raster<u16>>,
        alpha: f64,
        job: &Job,
    ) -> Result<Draft> {
        let mut base = current.clone();
        if let Some(earlier) = &self.earlier {
            earlier.take_back_heights(&mut base.heights, alpha);
            earlier.take_back_paint(landscape, &mut base.weights);
            probed.iter_mut().for_each(|heights| earlier.take_back_heights(heights, alpha));
        }
        let ground = self.probes.iter().zip(&probed).map(|(probe, heights)| probe.sample(heights));
        let mask = self.area.mask(landscape, job)?;
        let mut after = base.clone();
        let cost = self.operators.cost(landscape.frame());
        let (clamped, mut warnings) = Crew::hire(job, self.window, cost, |crew| -> Result<_> {
            let all = cost + 3.0;
            let start = crew.part(0.0, 1.0, all);
            let mut canvas = Canvas::new(landscape, &base, self.window, ground.collect(), start)?;
            self.operators.run(&mut canvas, crew.part(1.0, cost, all))?;
            let finish = crew.part(cost + 1.0, 1.0, all);
            let clamped;
            (after.heights, clamped) = blend_heights(&base.heights, &mask, finish, |y, steps| {
                let rect = mask.rect();
                subtract(canvas.heights.span(rect, y), base.heights.span(rect, y), steps);
            })?;
            let (change, finish) = ([&*base.weights, &*canvas.weights], crew.part(all, 0.0, all));
            blend_paint(landscape.layers(), &mut after.weights, change, &mask, finish)?;
            Ok((clamped, canvas.warnings))
        })?;
        warnings.extend(empty_mask_warning(&mask));
        job.set_progress(1.0);
        let taken_back = self.earlier.clone();
        Ok(Draft { current, base, after, mask, taken_back, alpha, export: None, clamped, warnings })
    }
}

pub(super) fn empty_mask_warning(mask: &Raster<u8>) -> Option<Warning> {
    let message = "no vertex may change, since the brush covers nothing inside the selected \
                   components. Paint the brush white where the change should go.";
    (!touches(mask, mask.rect())).then(|| Warning::new("nothing_writable", message))
}

vectorised! {
    fn subtract(proposed: &[f32], base: &[u16], steps: &mut [f32]) {
        for ((step, proposed), &base) in steps.iter_mut().zip(proposed).zip(base) {
            *step = proposed - (f32::from(base) - ZERO_LEVEL);
        }
    }
}
