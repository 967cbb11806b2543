//! An exercise and a submission to it, read and graded.

use crate::{Budget, MEMORY_MB, file};
use tertium::coursework::{
    EXERCISE_LINK, Exercise, HAND_IN_LINK, Row, Stored, Table, collect, grade, read_exercise,
};

pub fn files(text: &str) {
    let [exercise, submission] = crate::files(text);
    mark(read_exercise(&file("exercise.toml", exercise)).ok(), submission);
}

pub fn links(text: &str) {
    let [exercise, hand_in] = crate::files(text);
    mark(Exercise::find(exercise).and_then(Result::ok).filter(|_| exercise.contains("#exercise")), hand_in);
    // Mutations alone would seldom get past the checksum.
    let exercise = EXERCISE_LINK.encode(exercise).and_then(|link| Exercise::from_link(&link).ok());
    mark(exercise, &format!("#{}", HAND_IN_LINK.encode(hand_in).unwrap_or_default()));
}

fn mark(exercise: Option<Exercise>, submitted: &str) {
    let submissions = collect("submission", None, submitted.as_bytes());
    let Some(exercise) = exercise else { return };
    let rows = submissions.iter().filter_map(|submission| {
        let grade = grade(&exercise, submission.hand_in.as_ref().ok()?, Some(MEMORY_MB), Budget::new(None));
        Some(Row::new(&exercise, submission, grade))
    });
    Table::new(&exercise, &rows.collect::<Vec<_>>()).to_csv();
}
