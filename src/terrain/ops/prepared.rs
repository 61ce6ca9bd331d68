//! An operator list with all worked out that is the same for every strip, and how it runs.

use super::{
    Action, Canvas, Operators, Step, Threads, cost_of,
    earthwork::{Bed, Feature, cut_short, river, road},
    in_step,
    probe::{Probe, merged},
    reach_of,
};
use crate::{
    base::{Result, Warning},
    terrain::{Key, Landscape, Raster, Rect, surface::Surface},
};

/// Operators that are ready to run on any strip of a landscape.
pub(crate) struct Prepared<'a> {
    landscape: &'a Landscape,
    steps: &'a [Step],
    /// For each step, the steps above the actor at its ground points.
    ground: Vec<Vec<f64>>,
    /// For each step, the bed of its earthwork. A step whose bed is not yet known is passed over.
    beds: Vec<Option<Bed>>,
    /// The share of the progress that preparing has left.
    share: f64,
    pub warnings: Vec<Warning>,
}

/// What a list must know of the landscape, wherever the selection is.
struct Probes {
    /// For each step, where it needs the ground.
    points: Vec<Vec<Probe>>,
    draped_roads: GroundSurvey,
    rivers: GroundSurvey,
}

/// Where some steps need the ground as the steps before them leave it.
#[derive(Default)]
struct GroundSurvey {
    /// The indices of those steps, in order.
    steps: Vec<usize>,
    rects: Vec<Rect>,
    /// Each of `rects` with all that the earlier steps reach.
    windows: Vec<Rect>,
}

impl GroundSurvey {
    fn add(&mut self, step: usize, rects: impl IntoIterator<Item = Rect>) {
        self.steps.push(step);
        self.rects.extend(rects);
    }

    fn finish(mut self, landscape: &Landscape, steps: &[Step]) -> Result<Self> {
        let Some(&last) = self.steps.last() else { return Ok(self) };
        let reach = reach_of(&steps[..last], landscape.frame());
        self.rects = merged(self.rects, reach);
        for &rect in &self.rects {
            let window = landscape.around(rect, reach).checked().map_err(in_step(last))?;
            landscape.require_loaded(landscape.owners_of(window)).map_err(in_step(last))?;
            self.windows.push(window);
        }
        Ok(self)
    }
}

impl Probes {
    fn of(steps: &[Step], landscape: &Landscape) -> Result<Self> {
        let (mut points, mut draped, mut rivers) =
            (Vec::new(), GroundSurvey::default(), GroundSurvey::default());
        for (index, step) in steps.iter().enumerate() {
            let places = match &step.action {
                Action::Operator(operator) => operator.ground_points(),
                Action::Earthwork(earthwork) => earthwork.ground_points(),
            };
            let probes = places.into_iter().map(|place| Probe::under(landscape, place));
            let probes = probes.collect::<Result<Vec<_>>>()?;
            match step.earthwork().map(|earthwork| &earthwork.shape) {
                Some(Feature::Road(road)) if road.drape => {
                    draped.add(index, probes.iter().map(Probe::rect));
                }
                Some(Feature::River(river)) => rivers.add(index, river.corridor(landscape)),
                _ => {}
            }
            points.push(probes);
        }
        let (draped_roads, rivers) =
            (draped.finish(landscape, steps)?, rivers.finish(landscape, steps)?);
        Ok(Self { points, draped_roads, rivers })
    }
}

impl Operators {
    /// The rectangles that [`Self::prepare`] needs. They may lie far from the selection.
    pub(in crate::terrain) fn probes(&self, landscape: &Landscape) -> Result<Vec<Rect>> {
        let Probes { points, draped_roads, rivers } = Probes::of(&self.steps, landscape)?;
        let points = points.iter().flatten().map(Probe::rect);
        Ok(points.chain(draped_roads.windows).chain(rivers.windows).collect())
    }

    /// Fits the earthworks to the ground and to each other. `probed` answers [`Self::probes`].
    pub(in crate::terrain) fn prepare<'a>(
        &'a self,
        landscape: &'a Landscape,
        probed: &[Surface],
        threads: Threads,
    ) -> Result<Prepared<'a>> {
        let (steps, frame) = (&self.steps[..], landscape.frame());
        let Probes { points, draped_roads, rivers } = Probes::of(steps, landscape)?;
        let mut probed = probed.iter();
        let mut ground: Vec<Vec<f64>> = Vec::new();
        for probes in &points {
            let pairs = probes.iter().zip(&mut probed);
            ground.push(pairs.map(|(probe, it)| probe.sample_stored(&it.heights)).collect());
        }
        let shapes = || steps.iter().map(|step| step.earthwork().map(|it| &it.shape));
        let beds = shapes().map(|shape| match shape {
            Some(Feature::Pad(pad)) => Some(pad.bed(frame)),
            _ => None,
        });
        let (beds, warnings) = (beds.collect(), self.warnings.clone());
        let mut ready =
            Prepared { landscape, steps, ground: ground.clone(), beds, share: 1.0, warnings };

        ready.survey(&draped_roads, &mut probed, threads, &mut |step, heights, rect| {
            for (probe, height) in points[step].iter().zip(&mut ground[step]) {
                if rect.covers(probe.rect()) {
                    *height = probe.sample(&|vertex| heights.at(vertex));
                }
            }
            Ok(())
        })?;
        let roads = shapes().enumerate().filter_map(|(step, shape)| match shape {
            Some(Feature::Road(road)) => Some((step, road, &ground[step][..])),
            _ => None,
        });
        road::resolve(roads.collect(), &mut ready.beds, frame, &mut ready.warnings, threads)?;

        let mut courses = Vec::new();
        for (step, shape) in shapes().enumerate() {
            if let Some(Feature::River(river)) = shape {
                courses.push(river::Course::new(step, river, frame));
            }
        }
        ready.survey(&rivers, &mut probed, threads, &mut |step, heights, rect| {
            let mut courses = courses.iter_mut().filter(|course| course.step == step);
            courses.try_for_each(|course| course.measure(heights, rect, threads))
        })?;
        river::resolve(courses, &mut ready.beds, frame, &mut ready.warnings, threads)?;
        Ok(ready)
    }
}

/// Is shown a step's index, the heights as that step finds them, and where those are right.
type Surveyor<'a> = &'a mut dyn FnMut(usize, &Raster<f32>, Rect) -> Result<()>;

impl Prepared<'_> {
    /// Leaves the right values in `wanted`.
    pub fn run(&self, canvas: &mut Canvas, wanted: Rect, threads: Threads) -> Result<()> {
        let (count, threads) = (self.steps.len(), threads.part(self.share));
        (0..count).try_for_each(|step| self.run_step(step, count, canvas, wanted, threads))
    }

    /// Lays only the paint of the list, on heights that are already final.
    ///
    /// The canvas holds a vertex more than `wanted` on each side, and the fields of the first run.
    pub fn paint_again(&self, canvas: &mut Canvas, wanted: Rect, threads: Threads) -> Result<()> {
        let painters = self.steps.iter().filter(|step| step.paints()).count();
        let threads = threads.part(1.0 / painters.max(1) as f64);
        canvas.wanted = wanted;
        for (index, step) in self.steps.iter().enumerate().filter(|(_, step)| step.paints()) {
            self.begin_step(index, canvas, threads)?;
            match (&step.action, &self.beds[index]) {
                (Action::Operator(operator), _) => operator.run(canvas, threads)?,
                (Action::Earthwork(earthwork), Some(bed)) => {
                    earthwork.paint(bed, canvas, threads)?
                }
                (Action::Earthwork(_), None) => {}
            }
        }
        Ok(())
    }

    /// Warns of each earthwork that `selected` holds only in part. `fade` is the width in vertices
    /// over which its change fades out towards the selection's border.
    pub fn cut_short(&self, selected: &[Key], fade: u32) -> Vec<Warning> {
        let beds = self.beds.iter().zip(self.steps).enumerate();
        let warnings = beds.filter_map(|(index, (bed, step))| {
            let name = format!("the {} of operator {}", step.earthwork()?.shape.name(), index + 1);
            cut_short::warning(&name, bed.as_ref()?, self.landscape, selected, fade)
        });
        warnings.collect()
    }

    /// Runs the steps before those of `survey` on each of its rectangles.
    fn survey(
        &mut self,
        survey: &GroundSurvey,
        probed: &mut std::slice::Iter<Surface>,
        threads: Threads,
        surveyor: Surveyor,
    ) -> Result<()> {
        let Some(&last) = survey.steps.last() else { return Ok(()) };
        let frame = self.landscape.frame();
        let share = self.share / 2.0 * cost_of(&self.steps[..last], frame)
            / cost_of(self.steps, frame)
            * f64::from(!survey.rects.is_empty());
        self.share -= share;
        let threads = threads.part(share / survey.rects.len().max(1) as f64);
        for (&rect, surface) in survey.rects.iter().zip(probed) {
            let mut canvas = Canvas::new(self.landscape, surface, surface.rect(), true);
            for step in 0..=last {
                if survey.steps.contains(&step) {
                    surveyor(step, &canvas.heights, rect)?;
                }
                if step < last {
                    self.run_step(step, last, &mut canvas, rect, threads)?;
                }
            }
        }
        Ok(())
    }

    /// Runs one of the first `count` steps, which together leave the right values in `wanted`.
    fn run_step(
        &self,
        index: usize,
        count: usize,
        canvas: &mut Canvas,
        wanted: Rect,
        threads: Threads,
    ) -> Result<()> {
        let (step, later, frame) =
            (&self.steps[index], &self.steps[index + 1..count], canvas.frame());
        let threads = threads.part(step.cost(frame) / cost_of(&self.steps[..count], frame));
        canvas.wanted = wanted.grown(reach_of(later, frame));
        canvas.wants_fields = later.iter().any(|step| step.mask.reads_fields());
        self.begin_step(index, canvas, threads)?;
        let before = canvas.mask.as_ref().map(|mask| canvas.heights.cropped(mask.rect()));
        match (&step.action, &self.beds[index]) {
            (Action::Operator(operator), _) => operator.run(canvas, threads)?,
            (Action::Earthwork(earthwork), Some(bed)) => {
                let earlier: Vec<&Bed> = self.beds[..index].iter().flatten().collect();
                earthwork.lay(bed, &earlier, canvas, threads)?;
                earthwork.paint(bed, canvas, threads.part(0.0))?;
            }
            (Action::Earthwork(_), None) => {}
        }
        before.inspect(|before| canvas.hold_back(before));
        Ok(())
    }

    fn begin_step(&self, index: usize, canvas: &mut Canvas, threads: Threads) -> Result<()> {
        let erosions = self.steps[..index].iter().filter(|step| step.gives_fields()).count();
        canvas.mask = self.steps[index].mask.shares(canvas, erosions, threads.part(0.0))?;
        canvas.ground.clone_from(&self.ground[index]);
        Ok(())
    }
}
