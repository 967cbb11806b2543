//! The algebra editor's draft, which outlasts the dialog.

use super::App;
use crate::algebra::{self, Draft, Edit};
use crate::browser;
use crate::work::Change;
use tertium_algebra::Description;
use tertium_lower::read_algebra_description;
use tertium_report::{AlgebraChoice, SourceFile};

impl App {
    /// Until something is typed, it is the workspace's algebra.
    pub fn draft(&self) -> Draft {
        let of_workspace = || Draft::new(&self.algebra_named("").ok()?).ok();
        self.draft.clone().or_else(of_workspace).unwrap_or_default()
    }

    pub(super) fn edit_algebra(&mut self, edit: Edit) {
        self.notify(None);
        let edited = self.try_edit(edit);
        self.report(edited);
    }

    pub(super) fn import_draft(&mut self, file: &SourceFile) -> Result<(), String> {
        self.draft = Some(Draft::new(&read(file)?)?);
        Ok(())
    }

    fn try_edit(&mut self, edit: Edit) -> Result<(), String> {
        match edit {
            Edit::Type(draft) => self.draft = Some(draft),
            Edit::StartFrom(name) => self.draft = Some(Draft::new(&self.algebra_named(&name)?)?),
            Edit::MultiplyBy(name) => {
                let factors = [self.draft().description()?, self.algebra_named(&name)?];
                if factors.iter().any(|factor| factor.validate().is_err()) {
                    return Err("Both algebras must obey the laws before they are multiplied.".into());
                }
                self.draft = Some(Draft::new(&algebra::product(&factors[0], &factors[1])?)?);
            }
            Edit::Export => browser::download(&self.drafted_file()?),
            Edit::Use => {
                self.change(Change::Algebra(Some(AlgebraChoice::File(self.drafted_file()?))));
                (self.draft, self.dialog) = (None, None);
            }
        }
        Ok(())
    }

    /// It keeps the name of the file that it came from, to which the model may link.
    fn drafted_file(&self) -> Result<SourceFile, String> {
        let description = self.draft().description()?;
        let is_origin = |file: &&SourceFile| read(file).is_ok_and(|it| it.name == description.name);
        let origin = self.workspace.algebra_file().filter(is_origin);
        let name = origin.map_or_else(|| format!("{}-logic.xml", description.name), |file| file.name.clone());
        Ok(SourceFile { name, text: algebra::write_gxl(&description) })
    }

    fn algebra_named(&self, name: &str) -> Result<Description, String> {
        let checked = self.results.lattice.as_ref().zip(self.results.overview.item.algebra.as_ref());
        match (algebra::built_in(name), self.workspace.algebra_file(), checked) {
            (Some(description), ..) => Ok(description),
            (None, Some(file), _) => read(file),
            (None, None, Some((lattice, name))) => Ok(algebra::of_lattice(name, lattice)),
            (None, None, None) => Err("The workspace has no algebra until its model can be read.".into()),
        }
    }
}

fn read(file: &SourceFile) -> Result<Description, String> {
    read_algebra_description(file).map_err(|reason| format!("`{}` could not be read: {reason}.", file.name))
}
