//! Traces that were saved once must stay paths of their examples, and show what they showed.
//!
//! To add some, run `tertium check --json NAME > NAME.json` in `examples`, and put the file in `traces`.

use serde_json::{Value, from_value};
use std::fs;
use std::path::Path;
use tertium::{Request, SourceFile, Trace};
use tertium_audit::{Audit, Limits};

#[test]
fn saved_traces_replay() {
    let (root, mut count) = (Path::new(env!("CARGO_MANIFEST_DIR")), 0);
    let example = |name: &str| {
        Some(SourceFile {
            name: name.into(),
            text: fs::read_to_string(root.join("../../examples").join(name)).ok()?,
        })
    };
    for file in fs::read_dir(root.join("tests/audit/traces")).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let request = Request { files: vec![example(name).unwrap()], ..Request::default() };
        let model = tertium_lower::lower(&request, &|_, link| example(link)).model.unwrap();
        let audit = Audit::new(&model, Limits::default()).unwrap();

        let saved: Value = serde_json::from_str(&fs::read_to_string(&file).unwrap()).unwrap();
        if let Ok(trace) = from_value::<Trace>(saved["dead_end_trace"].clone()) {
            assert_eq!(audit.replay_dead_end(&trace), Ok(()), "{name}");
            count += 1;
        }
        for property in saved["properties"].as_array().unwrap() {
            let (text, verdict) = (&property["text"], from_value(property["verdict"].clone()).unwrap());
            let more = property["more_traces"].as_array().into_iter().flatten();
            for trace in property.get("trace").into_iter().chain(more) {
                let index = model
                    .properties
                    .iter()
                    .position(|it| text == it.text.as_str())
                    .expect("it is still there");
                let trace = from_value(trace.clone()).unwrap();
                assert_eq!(audit.replay(index, verdict, &trace), Ok(()), "{name}: {text}");
                count += 1;
            }
        }
    }
    assert!(count >= 30, "only {count} traces were found");
}
