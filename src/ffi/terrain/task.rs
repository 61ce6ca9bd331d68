//! Tasks, which say what they need of a landscape before they run.

use std::{path::Path, sync::Arc};

use libc::{c_char, c_void};
use parking_lot::Mutex;

use super::{
    LSM_PLANE_EDIT_LAYER, LSM_PLANE_HEIGHTS, LSM_PLANE_WEIGHTS, LsmTerrainPart,
    input::{
        LsmLandscape, LsmSelection, read_edit_layer, read_landscape, read_raster, read_raster_like,
        read_selection,
    },
    saved::earlier_delta,
};
use crate::{
    Error, Job,
    ffi::{
        handles::{self, LsmHandle, Object},
        job::job_or_default,
        memory::{Growable, Out, OutArray, optional_text, read_packed, read_struct, text},
        status::{Failure, LsmError, LsmStatus, Outcome, guard},
    },
    formats::terrain::{
        export::{self, HeightSource},
        operators::{self, LevelRef},
    },
    terrain::{
        Edited, Export, History, Landscape, Raster, Update,
        apply::Application,
        export::Exporting,
        import::{Importing, Samples},
        limits,
        surface::{Needs, Surface},
    },
};

/// An operator list.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LsmOperators {
    /// `sizeof(LsmOperators)`.
    pub struct_size: u32,
    /// 0.
    pub reserved: u32,
    /// The list, as in a file: `{"version": 1, "ops": [{"op": "raise", "height": 100}]}`.
    pub json: *const c_char,
    /// The folder from which a flatten's `"scene"` is found. May be null.
    pub folder: *const c_char,
    /// Cooked levels. A flatten names one by its index, as `"snapshot": 0`, in place of a scene.
    pub snapshots: *const LsmHandle,
    /// How many there are.
    pub snapshot_count: usize,
}

/// An export as another process has edited it: a folder, or arrays. What is null is unchanged.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LsmEdited {
    /// `sizeof(LsmEdited)`.
    pub struct_size: u32,
    /// 1 to add the change to what others have done since the export; 0 to be refused then, with
    /// `LSM_ERROR_CONFLICT`.
    pub rebase: u32,
    /// The folder of `lsm_terrain_write_files`. With it, the arrays must be null.
    pub folder: *const c_char,
    /// With a folder: a file to read in place of its `height.png`.
    pub height_file: *const c_char,
    /// Two world heights: those of black and white in the file, or of 0 and 65535 in `heights`.
    /// Null for the landscape's own range.
    pub range: *const f64,
    /// Heights over the export's rectangle.
    pub heights: *const u16,
    /// Or the same in metres above the landscape actor.
    pub metres: *const f32,
    /// For each of the export's layers, its weights or null.
    pub weights: *const *const u8,
    /// How many pointers `weights` has: 0, or the number of the export's layers.
    pub layer_count: usize,
    /// How many values each of these arrays has.
    pub vertex_count: usize,
}

unsafe impl Growable for LsmOperators {}
unsafe impl Growable for LsmEdited {}

enum Work {
    Apply(Application),
    Export(Exporting),
    Import(Importing),
}

impl Work {
    fn needs(&self) -> &Needs {
        match self {
            Self::Apply(work) => &work.needs,
            Self::Export(work) => &work.needs,
            Self::Import(work) => &work.needs,
        }
    }

    fn baseline(&self) -> Option<&Surface> {
        if let Self::Import(work) = self { Some(&work.edited.export.baseline) } else { None }
    }
}

#[derive(Clone)]
enum Supplied {
    Heights(Raster<u16>),
    Weights(Raster<u8>),
}

struct Task {
    landscape: Landscape,
    work: Work,
    edit_layer_alpha: Option<f64>,
    /// The region's heights, then the edit layer's, then the probes, then each layer's weights.
    reads: Vec<LsmTerrainPart>,
    supplied: Mutex<Vec<Option<Supplied>>>,
}

impl Object for Task {
    const NAME: &'static str = "terrain task";
}

impl Task {
    fn begin(landscape: Landscape, work: Work, edit_layer_alpha: Option<f64>) -> LsmHandle {
        let Needs { region, paint, probes } = work.needs();
        let read = |rect, plane, layer| LsmTerrainPart::new(rect, plane, layer, [0; 2]);
        let mut reads = vec![read(*region, LSM_PLANE_HEIGHTS, 0)];
        reads.extend(edit_layer_alpha.map(|_| read(*region, LSM_PLANE_EDIT_LAYER, 0)));
        reads.extend(probes.iter().map(|&rect| read(rect, LSM_PLANE_HEIGHTS, 0)));
        let layers = (0..landscape.layers().len()).filter(|_| *paint);
        reads.extend(layers.map(|layer| read(*region, LSM_PLANE_WEIGHTS, layer)));
        let supplied = Mutex::new(vec![None; reads.len()]);
        handles::insert::<Self>(Self { landscape, work, edit_layer_alpha, reads, supplied })
    }

    fn finish(&self, job: &Job) -> Outcome<LsmHandle> {
        let (mut heights, mut weights) = (Vec::new(), Vec::new());
        for (index, supplied) in self.supplied.lock().clone().into_iter().enumerate() {
            match supplied {
                Some(Supplied::Heights(values)) => heights.push(values),
                Some(Supplied::Weights(values)) => weights.push(values),
                None => return Err(Failure::invalid(format!("read {index} was not supplied."))),
            }
        }
        let current = Surface { heights: heights.remove(0), weights };
        let edit_layer = self.edit_layer_alpha.map(|_| heights.remove(0));
        let (landscape, alpha) = (&self.landscape, self.edit_layer_alpha.unwrap_or(1.0));
        let draft = match &self.work {
            Work::Apply(work) => work.run(landscape, current, heights, alpha, job)?,
            Work::Import(work) => work.run(landscape, current, alpha, job)?,
            Work::Export(work) => {
                return Ok(handles::insert::<Export>(work.run(landscape, &current, job)?));
            }
        };
        Ok(handles::insert::<Update>(Update::new(landscape, draft, edit_layer.as_ref())))
    }
}

/// Begins a task that runs operators on a selection, and finishes as an update.
///
/// A task is used in this order: `lsm_terrain_reads`, `lsm_terrain_supply` for each read, then
/// `lsm_terrain_finish`. Free it with `lsm_destroy`.
///
/// `earlier` is 0, or an update or loaded delta that the landscape holds now, in the same edit
/// layer. The new update takes back just that, even outside the selection, and keeps what others
/// have done since. With an empty operator list it only takes back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_terrain_begin_apply(
    landscape: *const LsmLandscape,
    selection: *const LsmSelection,
    operators: *const LsmOperators,
    earlier: LsmHandle,
    task: *mut LsmHandle,
    error: *mut LsmError,
) -> LsmStatus {
    unsafe {
        guard(error, || {
            let task = Out::new(task, "task")?;
            let (alpha, landscape) = (read_edit_layer(landscape)?, read_landscape(landscape)?);
            let (selection, operators) = (read_selection(selection)?, read_operators(operators)?);
            let work =
                Application::new(&landscape, &selection, operators, earlier_delta(earlier)?)?;
            task.set(Task::begin(landscape, Work::Apply(work), alpha));
            Ok(())
        })
    }
}

/// Begins a task that merges a selection into one heightfield, and finishes as an export.
///
/// `margin` adds that many vertices of read-only context. `pad`, unless 0, extends the export to a
/// square of that side. The task is used as that of `lsm_terrain_begin_apply`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_terrain_begin_export(
    landscape: *const LsmLandscape,
    selection: *const LsmSelection,
    margin: u32,
    pad: u32,
    task: *mut LsmHandle,
    error: *mut LsmError,
) -> LsmStatus {
    unsafe {
        guard(error, || {
            let task = Out::new(task, "task")?;
            let (landscape, selection) = (read_landscape(landscape)?, read_selection(selection)?);
            let work = Exporting::new(&landscape, &selection, margin, (pad > 0).then_some(pad))?;
            task.set(Task::begin(landscape, Work::Export(work), None));
            Ok(())
        })
    }
}

/// Begins a task that brings an edited export back, and finishes as an update.
///
/// The result is baseline + mask x change. `exported` may be 0 if `edited` names a folder; if both
/// are given, they must be the same export. `earlier` is 0, or the update or loaded delta that was
/// last written. If it came from this export, the new update replaces it; otherwise it is ignored.
/// The task is used as that of `lsm_terrain_begin_apply`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_terrain_begin_import(
    landscape: *const LsmLandscape,
    exported: LsmHandle,
    edited: *const LsmEdited,
    earlier: LsmHandle,
    task: *mut LsmHandle,
    error: *mut LsmError,
) -> LsmStatus {
    unsafe {
        guard(error, || {
            let task = Out::new(task, "task")?;
            let (alpha, landscape) = (read_edit_layer(landscape)?, read_landscape(landscape)?);
            let source = read_struct(edited, "edited")?;
            let edited = match optional_text(source.folder, "folder")? {
                Some(folder) => edited_in_folder(exported, folder, &source)?,
                None => edited_in_arrays(&*handles::get(exported)?, &source)?,
            };
            let history =
                History { deltas: Vec::from_iter(earlier_delta(earlier)?), certain: true };
            let work = Importing::new(&landscape, edited, &history, source.rebase != 0)?;
            task.set(Task::begin(landscape, Work::Import(work), alpha));
            Ok(())
        })
    }
}

/// Lists what a task needs the host to read: `LSM_PLANE_HEIGHTS`, `LSM_PLANE_EDIT_LAYER` and
/// `LSM_PLANE_WEIGHTS`, over the selection and what it reaches, never the whole landscape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_terrain_reads(
    task: LsmHandle,
    buffer: *mut LsmTerrainPart,
    capacity: usize,
    stride: usize,
    count: *mut usize,
    error: *mut LsmError,
) -> LsmStatus {
    unsafe {
        guard(error, || {
            let reads = &handles::get::<Task>(task)?.reads;
            let array = OutArray::strided(buffer, capacity, stride, count, reads.len())?;
            array.into_iter().for_each(|array| array.fill(reads.iter().copied()));
            Ok(())
        })
    }
}

/// Hands in the values of the read with the given index: one for each vertex of its rectangle, so
/// `count` is width x height. Where no loaded component owns a vertex, its value is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_terrain_supply(
    task: LsmHandle,
    read: usize,
    values: *const c_void,
    count: usize,
    error: *mut LsmError,
) -> LsmStatus {
    unsafe {
        guard(error, || {
            let task = handles::get::<Task>(task)?;
            let unknown = || Failure::invalid(format!("the task has no read {read}."));
            let part = *task.reads.get(read).ok_or_else(unknown)?;
            let (rect, baseline) = (part.rect.into(), task.work.baseline());
            let values = if part.plane == LSM_PLANE_WEIGHTS {
                let likely = baseline.and_then(|it| it.weights.get(part.layer as usize));
                Supplied::Weights(read_raster_like(values.cast(), rect, count, likely)?)
            } else {
                let likely = baseline.map(|it| &it.heights);
                Supplied::Heights(read_raster_like(values.cast(), rect, count, likely)?)
            };
            task.supplied.lock()[read] = Some(values);
            Ok(())
        })
    }
}

/// Runs a task whose reads are all supplied, and gives its export or update.
///
/// This is the only long call; `job` may be 0. Free the result with `lsm_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_terrain_finish(
    task: LsmHandle,
    job: LsmHandle,
    result: *mut LsmHandle,
    error: *mut LsmError,
) -> LsmStatus {
    unsafe {
        guard(error, || {
            let result = Out::new(result, "result")?;
            result.set(handles::get::<Task>(task)?.finish(&*job_or_default(job)?)?);
            Ok(())
        })
    }
}

unsafe fn read_operators(source: *const LsmOperators) -> Outcome<crate::terrain::Operators> {
    let LsmOperators { json, folder, snapshots, snapshot_count, .. } =
        unsafe { read_struct(source, "operators") }?;
    let (json, folder) = unsafe { (text(json, "json")?, optional_text(folder, "folder")?) };
    let snapshots =
        unsafe { read_packed(snapshots, snapshot_count, limits::OPERATORS, "snapshots") }?;
    Ok(operators::parse_with(json.as_bytes(), &|level, storey| match level {
        LevelRef::Scene(path) => {
            operators::scene_footprint(path, folder.map(Path::new), storey, &Job::new())
        }
        LevelRef::Snapshot(index) => {
            Err(Error::invalid(format!("there is no snapshot {index} among {}.", snapshots.len())))
        }
    })?)
}

unsafe fn read_range(source: &LsmEdited) -> Option<[f64; 2]> {
    (!source.range.is_null()).then(|| unsafe { source.range.cast::<[f64; 2]>().read_unaligned() })
}

unsafe fn edited_in_folder(
    exported: LsmHandle,
    folder: &str,
    source: &LsmEdited,
) -> Outcome<Edited> {
    if !source.heights.is_null() || !source.metres.is_null() || source.layer_count > 0 {
        return Err(Failure::invalid("`edited` has both a folder and arrays. Give only one."));
    }
    let expected: Option<Arc<Export>> =
        (exported != 0).then(|| handles::get(exported)).transpose()?;
    let file = unsafe { optional_text(source.height_file, "height_file") }?.map(Path::new);
    let heights = HeightSource { file, range: unsafe { read_range(source) } };
    let (edited, _) = export::read(folder.as_ref(), heights)?;
    if expected.is_some_and(|expected| expected.id() != edited.export.id()) {
        return Err(Failure::invalid(format!(
            "{folder} holds another export. Export there again."
        )));
    }
    Ok(edited)
}

unsafe fn edited_in_arrays(export: &Export, source: &LsmEdited) -> Outcome<Edited> {
    let LsmEdited { heights, metres, weights, layer_count, vertex_count, .. } = *source;
    let (mut edited, rect, range) =
        (Edited::new(export), export.rect(), unsafe { read_range(source) });
    if !metres.is_null() && (!heights.is_null() || range.is_some()) {
        return Err(Failure::invalid(
            "`edited` has `metres`, so it takes no `heights` or `range`.",
        ));
    } else if !metres.is_null() {
        edited.set_metres(unsafe { read_raster(metres, rect, vertex_count) }?)?;
    } else if !heights.is_null() {
        let heights =
            unsafe { read_raster_like(heights, rect, vertex_count, Some(export.heights())) }?;
        edited.set_samples(Samples::Whole(heights), range)?;
    }
    let layers = export.weights().len();
    if ![0, layers].contains(&layer_count) {
        let message = format!("`edited` has {layer_count} layers, but the export has {layers}.");
        return Err(Failure::invalid(message));
    }
    let weights = unsafe { read_packed(weights, layer_count, layers, "weights") }?;
    for (layer, values) in weights.into_iter().enumerate().filter(|(_, it)| !it.is_null()) {
        let likely = export.weights().get(layer);
        edited
            .set_weights(layer, unsafe { read_raster_like(values, rect, vertex_count, likely) }?)?;
    }
    Ok(edited)
}
