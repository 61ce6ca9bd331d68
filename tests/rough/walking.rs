//! Rough drawings can be walked. For a long run, `LSM_DRAWINGS=0..1000` gives the seeds, and
//! `LSM_KIT` a kit file. With `LSM_SCENES` set, the drawings are printed as scenes instead.

use std::{env, ops::Range, path::Path, sync::Arc};

use levelsmith::formats;

use super::drawings::{drawing, scene};
use crate::support::scene::*;

fn seeds() -> Range<u64> {
    let text = env::var("LSM_DRAWINGS").unwrap_or("0..100".into());
    let (first, end) = text.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

fn walk(layout: &str) {
    if env::var_os("LSM_SCENES").is_some() {
        return seeds().for_each(|seed| println!("{}", scene(seed)));
    }
    let kit =
        env::var_os("LSM_KIT").map(|path| Arc::new(formats::kit::read(Path::new(&path)).unwrap()));
    let (mut failed, mut silent, mut false_alarms) = (0, 0, 0);
    for seed in seeds() {
        let mut level = level(&drawing(seed), &format!("layout={layout} seed={seed}"));
        kit.iter().for_each(|kit| level.set_kit(kit.clone()));
        let snapshot = recook(&level);
        let faults = check(&snapshot).faults;
        // That one is about the kit, not about the drawing.
        let warning = snapshot.warnings().iter().find(|it| it.code != "missing_length");
        failed += usize::from(!faults.is_empty());
        silent += usize::from(!faults.is_empty() && warning.is_none());
        false_alarms += usize::from(faults.is_empty() && warning.is_some());
        if !faults.is_empty() || warning.is_some() {
            let [fault, warning] = [faults.first(), warning].map(|it| it.map(ToString::to_string));
            println!("{layout} {seed}: fault {fault:?}, warning {warning:?}");
        }
    }
    let count = seeds().count();
    println!(
        "{layout}: of {count}, {failed} fail, {silent} in silence; {false_alarms} pass and warn"
    );
    assert!(failed * 100 <= count * 3 && silent == 0 && false_alarms * 10 <= count);
}

#[test]
fn rough_drawings_can_be_walked_on_the_grid() {
    walk("grid");
}

#[test]
fn rough_drawings_can_be_walked_in_the_free_layout() {
    walk("free");
}
