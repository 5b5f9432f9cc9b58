//! The races under criterion, to follow one kernel from change to change.

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for race in engrave_benches::races() {
        let mut group = criterion.benchmark_group(race.title);
        for mut job in race.jobs {
            group.bench_function(&job.name, |bencher| bencher.iter(&mut job.run));
        }
    }
    criterion.final_summary();
}
