//! Every benchmark, each as a ratio to a baseline measured in the same run.

mod searches;

fn main() {
    searches::run();
}
