//! How long the whole generated kit takes to build. Under 50 ms, it can follow a slider.

use divan::Bencher;
use levelsmith::Kit;

fn main() {
    divan::main();
}

fn generate(bencher: Bencher, settings: &[(&str, f64)]) {
    let mut params = Kit::module_params();
    settings.iter().for_each(|&(name, value)| params.set(name, value).unwrap());
    bencher.bench_local(|| Kit::generate(&params).unwrap());
}

#[divan::bench]
fn default_parameters(bencher: Bencher) {
    generate(bencher, &[]);
}

#[divan::bench]
fn most_detail(bencher: Bencher) {
    let most = [("panels", 5.0), ("pipes", 6.0), ("brackets", 3.0), ("vents", 6.0), ("cuts", 1.0)];
    generate(bencher, &most);
}
