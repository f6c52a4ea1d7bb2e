pub fn encode(text: &str) -> Vec<(char, usize)> {
    let mut runs: Vec<(char, usize)> = Vec::new();
    for letter in text.chars() {
        match runs.iter_mut().find(|run| run.0 == letter) {
            Some(run) => run.1 += 1,
            None => runs.push((letter, 1)),
        }
    }
    runs
}
