use crate::app::App;
use crate::inspect::{Scene, TraceView};
use crate::view::text::prose;
use tertium_interchange::{Difference, SavedRun};
use tertium_protocol::{PagedTrace, Shared};
use tertium_report::SourceFile;
use yew::prelude::*;

/// A file that `tertium test` wrote. It needs no model, and leaves the workspace alone.
pub struct FailingRun {
    message: String,
    hints: Vec<String>,
    differences: Vec<Difference>,
    trace: Shared<PagedTrace>,
}

impl FailingRun {
    pub fn read(file: &SourceFile) -> Result<FailingRun, String> {
        let SavedRun { message, hints, differences, trace, .. } =
            SavedRun::read(&file.text).map_err(|fault| format!("`{}` {fault}.", file.name))?;
        Ok(FailingRun { message, hints, differences, trace: PagedTrace::new(&trace).into() })
    }

    pub fn view(&self, app: &App) -> Html {
        let scene = Scene::new(app);
        let row = |Difference { name, expected, observed }: &Difference| {
            html! { <tr><th scope="row">{name}</th><td>{expected}</td><td class="observed">{observed}</td></tr> }
        };
        html! {
            <div class="failing-run">
                <div class="verdict bad">
                    <p><b>{prose(&self.message)}</b></p>
                    {for self.hints.iter().map(|hint| html! { <p>{prose(hint)}</p> })}
                    if !self.differences.is_empty() {
                        <table aria-label="What differs in the last state">
                            <tr>
                                {for ["Variable", "Expected", "Observed"].map(|it| html! { <th scope="col">{it}</th> })}
                            </tr>
                            {for self.differences.iter().map(row)}
                        </table>
                    }
                </div>
                <TraceView {scene} trace={self.trace.clone()} title="What the program reported" />
            </div>
        }
    }
}
