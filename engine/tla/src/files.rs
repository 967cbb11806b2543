//! Finds the root module, its configuration and the modules that it uses.

use crate::syntax::config::{Config, read_config};
use crate::syntax::read_module;
use crate::syntax::tree::{Module, Unit};
use crate::{Job, limits};
use std::rc::Rc;
use tertium_report::SourceFile;
use tertium_source::{Diagnostic, FileId, Span};

pub struct Files {
    pub root: Rc<Module>,
    /// The name of the root module's file.
    pub name: String,
    pub config: Option<Config>,
    /// By name. One that has errors is `None`.
    modules: Vec<(String, Option<Rc<Module>>)>,
}

fn fits(id: FileId, text: &str, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let message = format!("this file is larger than {} MB", limits::FILE_BYTES >> 20);
    let error = || {
        Diagnostic::error(Span::new(id, 0, 0), message)
            .hint("operators and quantifiers can say much in little text")
    };
    diagnostics.extend((text.len() > limits::FILE_BYTES).then(error));
    text.len() <= limits::FILE_BYTES
}

fn module(id: FileId, text: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<Rc<Module>> {
    fits(id, text, diagnostics).then(|| read_module(id, text, diagnostics).map(Rc::new))?
}

fn uses(module: &Module, name: &str) -> bool {
    module.units.iter().any(|unit| match unit {
        Unit::Extends(names) => names.iter().any(|it| it.text == name),
        Unit::Instance(instance) => instance.module.text == name,
        _ => false,
    })
}

impl Files {
    pub fn read(job: &mut Job, diagnostics: &mut Vec<Diagnostic>) -> Option<Files> {
        let (configs, others): (Vec<_>, Vec<_>) =
            job.request.files.iter().zip(job.files).partition(|(file, _)| file.is_companion());
        let modules: Vec<_> =
            others.iter().map(|&(file, &id)| Some((file, module(id, &file.text, diagnostics)?))).collect();
        let modules: Vec<(&SourceFile, Rc<Module>)> = modules.into_iter().collect::<Option<_>>()?;
        let is_used = |name: &str| modules.iter().any(|(_, module)| uses(module, name));
        let has_config = |file: &SourceFile| configs.iter().any(|(config, _)| config.stem() == file.stem());
        let rank =
            |(file, module): &&(&SourceFile, Rc<Module>)| (!has_config(file), is_used(&module.name.text));
        let Some((file, root)) = modules.iter().min_by_key(rank) else {
            let error =
                Diagnostic::error(Span::new(job.files[0], 0, 0), "this is a configuration, not a module");
            diagnostics.push(error.hint("give the `.tla` file too"));
            return None;
        };
        let given = configs.iter().min_by_key(|(config, _)| config.stem() != file.stem());
        let config = given.map(|&(config, &id)| (id, config.text.clone())).or_else(|| {
            let found = [file.stem(), &root.name.text]
                .iter()
                .find_map(|stem| (job.linked_file)(&file.name, &format!("{stem}.cfg")))?;
            Some((job.sources.add(found.name, &found.text), found.text))
        });
        for &(other, &id) in &configs {
            let warning = Diagnostic::warning(Span::new(id, 0, 0), "this configuration is not used");
            let hint = format!("one is read at a time, and that is the one for `{}`", root.name.text);
            diagnostics
                .extend(given.filter(|(chosen, _)| chosen.name != other.name).map(|_| warning.hint(hint)));
        }
        for (_, other) in modules.iter().filter(|(_, it)| !Rc::ptr_eq(it, root) && !is_used(&it.name.text)) {
            let warning = Diagnostic::warning(
                other.name.span,
                format!("the module `{}` is not checked", other.name.text),
            );
            diagnostics
                .push(warning.hint(format!("one is checked at a time, and that is `{}`", root.name.text)));
        }
        let config = match config.filter(|(_, text)| !text.trim().is_empty()) {
            Some((id, text)) => {
                Some(fits(id, &text, diagnostics).then(|| read_config(id, &text, diagnostics))?)
            }
            None => None,
        };
        let (root, name) = (root.clone(), file.name.clone());
        Some(Files {
            root,
            name,
            config,
            modules: modules.into_iter().map(|(_, it)| (it.name.text.clone(), Some(it))).collect(),
        })
    }

    /// None if there is no such module, and `Some(None)` if it has errors.
    pub fn module(
        &mut self,
        name: &str,
        job: &mut Job,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Option<Rc<Module>>> {
        if let Some((_, known)) = self.modules.iter().find(|(known, _)| known == name) {
            return Some(known.clone());
        }
        let file = (job.linked_file)(&self.name, &format!("{name}.tla"))?;
        let found = module(job.sources.add(file.name, &file.text), &file.text, diagnostics);
        self.modules.push((name.into(), found.clone()));
        Some(found)
    }
}
