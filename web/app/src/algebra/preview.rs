//! What a draft comes to: its diagram, and either its truth tables or the laws that it breaks.

use super::Draft;
use super::order::Order;
use crate::diagram::Hasse;
use crate::view::icon::Icon;
use crate::view::text::prose;
use tertium_algebra::{Algebra, Element};
use tertium_protocol::Shared;
use tertium_report::Lattice;
use yew::prelude::*;

const MAX_TABULATED: usize = 32;

pub struct Preview {
    diagram: Option<Shared<Lattice>>,
    /// The places in the diagram of the values that break a law.
    culprits: Vec<usize>,
    algebra: Result<Algebra, Vec<String>>,
}

impl Preview {
    pub fn new(draft: &Draft) -> Preview {
        let description = match draft.description() {
            Ok(description) => description,
            Err(mistake) => {
                return Preview { diagram: None, culprits: Vec::new(), algebra: Err(vec![mistake]) };
            }
        };
        let diagram = Order::new(&description).diagram(&description.values);
        let algebra = description.validate();
        let culprits = algebra.as_ref().err().into_iter().flatten().flat_map(|flaw| &flaw.values);
        let place =
            |&value: &usize| diagram.as_ref()?.values.iter().position(|it| *it == description.values[value]);
        Preview {
            culprits: culprits.filter_map(place).collect(),
            diagram: diagram.map(Shared::from),
            algebra: algebra.map_err(|flaws| flaws.into_iter().map(|flaw| sentence(flaw.message)).collect()),
        }
    }

    pub fn is_lawful(&self) -> bool {
        self.algebra.is_ok()
    }

    pub fn diagram(&self) -> Html {
        html! {
            if let Some(lattice) = self.diagram.clone() {
                <Hasse {lattice} name={None::<String>} marked={self.culprits.clone()} />
            }
        }
    }

    pub fn verdict(&self) -> Html {
        let line = |tone, icon: Icon, text: &str| {
            html! { <li class={classes!("problem", tone)}>{icon.html()}<p>{prose(text)}</p></li> }
        };
        let lines: Html = match &self.algebra {
            Ok(algebra) => {
                line("good", Icon::Tick, &format!("These {} values obey every law.", algebra.size()))
            }
            Err(flaws) => flaws.iter().take(5).map(|flaw| line("bad", Icon::Stop, flaw)).collect(),
        };
        html! { <ul class="laws" aria-label="Laws" aria-live="polite">{lines}</ul> }
    }

    pub fn tables(&self) -> Html {
        let Ok(algebra) = &self.algebra else { return Html::default() };
        if algebra.size() > MAX_TABULATED {
            return html! { <p>{format!("Truth tables are shown for up to {MAX_TABULATED} values.")}</p> };
        }
        let all: Vec<Element> = algebra.elements().collect();
        let binary = |caption, symbol, operation: &dyn Fn(Element, Element) -> Element| {
            let heads = all.iter().map(|&b| algebra.name_of(b)).collect();
            table(algebra, caption, symbol, heads, &|a, column| operation(a, all[column]))
        };
        html! {
            <div class="tables scroller" tabindex="0" role="group" aria-label="Truth tables">
                {table(algebra, "not", "a", vec!["!a"], &|a, _| algebra.not(a))}
                {binary("and", "&", &|a, b| algebra.meet(a, b))}
                {binary("or", "|", &|a, b| algebra.join(a, b))}
                {binary("implies", "->", &|a, b| algebra.join(algebra.not(a), b))}
            </div>
        }
    }
}

fn table(
    algebra: &Algebra,
    caption: &'static str,
    corner: &'static str,
    heads: Vec<&str>,
    cell: &dyn Fn(Element, usize) -> Element,
) -> Html {
    html! {
        <table>
            <caption>{caption}</caption>
            <tr>
                <th scope="col">{corner}</th>
                for head in &heads { <th scope="col">{*head}</th> }
            </tr>
            for a in algebra.elements() {
                <tr>
                    <th scope="row">{algebra.name_of(a)}</th>
                    for column in 0..heads.len() { <td>{algebra.name_of(cell(a, column))}</td> }
                </tr>
            }
        </table>
    }
}

fn sentence(mut message: String) -> String {
    message.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    message + "."
}
