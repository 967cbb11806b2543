//! Random models and properties, as source text.

mod algebra;
mod expr;
mod formula;
mod gclang;
pub mod memory;
mod smv;
mod syntax;
mod xml;

use fastrand::Rng;
use tertium_report::{AlgebraChoice, Language, Request, SourceFile};

/// The same arguments give the same request. With `two_valued`, it is in the algebra `2`.
pub fn request(language: Language, seed: u64, two_valued: bool) -> Request {
    let rng = &mut Rng::with_seed(seed);
    let is_multi_valued = !two_valued && language != Language::Smv && rng.chance(75);
    let algebra = if is_multi_valued { algebra::random(rng) } else { algebra::built_in("2") };
    let (name, text, mut request) = match language {
        Language::Smv => return Request { files: smv::model(rng), ..Request::default() },
        Language::Gclang => ("random.gc", gclang::model(rng, &algebra.values), Request::default()),
        Language::Tla | Language::Ada => unreachable!("its crate has a generator of its own"),
        Language::Xml => {
            let (text, request) = xml::model(rng, &algebra.values);
            ("random.xml", text, request)
        }
    };
    request.algebra = Some(algebra.choice);
    with_file(request, name, text)
}

fn with_file(request: Request, name: &str, text: String) -> Request {
    Request { files: vec![SourceFile { name: name.into(), text }], ..request }
}

/// All that is needed to repeat a request from the command line.
pub fn describe(request: &Request) -> String {
    let algebra = match &request.algebra {
        None => String::new(),
        Some(AlgebraChoice::BuiltIn(name)) => format!("--algebra {name}\n"),
        Some(AlgebraChoice::File(file)) => format!("--algebra, a file with:\n{}\n", file.text),
    };
    let fairness = request.fairness.iter().map(|text| format!("--fair '{text}'\n"));
    let properties = request.properties.iter().map(|each| format!("{:?}: {}\n", each.logic, each.text));
    let texts: String = request.files.iter().map(|file| file.text.as_str()).collect();
    texts + &algebra + &fairness.chain(properties).collect::<String>()
}

trait Dice {
    fn chance(&mut self, percent: u32) -> bool;
    fn pick<T: Clone>(&mut self, items: &[T]) -> T;
}

impl Dice for Rng {
    fn chance(&mut self, percent: u32) -> bool {
        self.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.u32(..items.len() as u32) as usize].clone()
    }
}
