use yew::{Html, html};

/// Each verdict and severity has a shape of its own, so that colour never tells it alone.
#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Book,
    Clock,
    Code,
    Copy,
    Cross,
    Dots,
    Download,
    Flag,
    Folder,
    Half,
    Info,
    Keyboard,
    Link,
    Lock,
    Moon,
    Pencil,
    Plus,
    Question,
    Shield,
    Stop,
    Sun,
    Tick,
    Warning,
}

impl Icon {
    pub fn html(self) -> Html {
        let path = match self {
            Icon::Book => "M8 4C6.5 3 4 2.8 2 3v9.5c2-.2 4.5 0 6 1 1.5-1 4-1.2 6-1V3c-2-.2-4.5 0-6 1v9.5",
            Icon::Clock => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 5v3l2 2",
            Icon::Code => "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
            Icon::Copy => "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
            Icon::Keyboard => "M1.5 4h13v8h-13zM4.5 6.8h.1M8 6.8h.1M11.5 6.8h.1M5.5 9.5h5",
            Icon::Moon => "M13.5 9.5a5.8 5.8 0 1 1-7-7 5.5 5.5 0 0 0 7 7z",
            Icon::Pencil => "M2.5 13.5l.7-3.2L11 2.5 13.5 5l-7.8 7.8z",
            Icon::Sun => {
                "M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1\
                 M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7"
            }
            Icon::Cross => "M4 4l8 8M12 4l-8 8",
            Icon::Dots => "M3.5 8h.5M7.75 8h.5M12 8h.5",
            Icon::Download => "M8 2v8M5 7l3 3 3-3M3 13h10",
            Icon::Flag => "M4 14V2.5h8.5l-2 3 2 3H4",
            Icon::Folder => "M2 3.5h4l1.5 2H14v7H2z",
            Icon::Half => "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11v11M9.4 3v10M10.8 4v8M12.2 5v6",
            Icon::Info => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 7.5V11M8 5v.1",
            Icon::Link => {
                "M6 10l4-4M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1"
            }
            Icon::Lock => "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
            Icon::Plus => "M8 3v10M3 8h10",
            Icon::Question => "M5.5 5.5A2.5 2.5 0 1 1 8 8v2M8 13v.1",
            Icon::Shield => "M8 1.8l5 1.9V8c0 3-2.2 5.1-5 6.2C5.2 13.1 3 11 3 8V3.7zM5.8 8l1.6 1.6 2.8-3.2",
            Icon::Stop => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM5.5 8h5",
            Icon::Tick => "M3 8.5l3.5 3.5L13 4.5",
            Icon::Warning => "M8 2.5L1.8 13.5h12.4zM8 6.5v3M8 11.5v.1",
        };
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
    }
}
