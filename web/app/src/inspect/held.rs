use crate::app::App;
use yew::prelude::*;

/// Keeps a costly part of the page as it was until a newly opened model's verdicts are on the screen,
/// or prove slow. Its parent should be inert meanwhile.
pub fn after_verdicts(app: &App, content: Html) -> Html {
    html! { <Held is_held={app.results.hurry.is_some()}>{content}</Held> }
}

#[derive(PartialEq, Properties)]
struct Props {
    is_held: bool,
    children: Html,
}

struct Held;

impl Component for Held {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Held {
        Held
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        !context.props().is_held
    }

    fn view(&self, context: &Context<Self>) -> Html {
        context.props().children.clone()
    }
}
