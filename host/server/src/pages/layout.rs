//! What all pages have in common.

use axum::Extension;
use axum::response::{IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use crate::store::builds::Build;

#[derive(Clone)]
pub struct Page {
    title: String,
    body: Markup,
    /// A module among the assets.
    script: &'static str,
    /// The build that it plays.
    build: Option<Build>,
}

/// [`finish`](super::finish) renders it.
impl IntoResponse for Page {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

impl Page {
    pub fn new(title: &str, body: Markup) -> Self {
        Self {
            title: title.into(),
            body,
            script: "common.js",
            build: None,
        }
    }

    pub fn with_script(self, script: &'static str) -> Self {
        Self { script, ..self }
    }

    pub fn playing(self, build: &Build) -> Self {
        let build = Some(build.clone());
        Self { build, ..self }
    }

    /// `assets` is their folder.
    pub fn render(&self, assets: &str) -> String {
        let icon = self.build.as_ref().filter(|build| build.has_icon);
        let icon = icon.map_or_else(
            || format!("{assets}/icon.svg"),
            |build| build.path("icon.png"),
        );
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    link rel="icon" href=(icon);
                    link rel="stylesheet" href={ (assets) "/arcade.css" };
                    @if self.build.is_some() {
                        script defer src={ (assets) "/vitrine.js" } {}
                    }
                    script type="module" src={ (assets) "/" (self.script) } {}
                }
                body.playing[self.build.is_some()] {
                    a.skip href="#main" { "Skip to the content" }
                    header {
                        a.brand href="/" { img src={ (assets) "/icon.svg" } alt="" width="28" height="28"; "Arcade" }
                        form.join action="/join" {
                            input name="code" placeholder="Room code" aria-label="Room code" required
                                size="9" autocomplete="off" autocapitalize="characters" spellcheck="false";
                            button { "Join" }
                        }
                        a #me href="/me" { "Your name" }
                    }
                    main #main {
                        noscript { p.problem { "Playing and watching need JavaScript." } }
                        (self.body)
                    }
                }
            }
        };
        page.into_string()
    }
}

/// A heading that leads back to a game.
pub fn heading(id: &str, build: &Build, what: Markup) -> Markup {
    html! {
        h1.trail { a href={ "/g/" (id) } { bdi { (build.facts.title) } } span { (what) } }
    }
}

pub fn picture(build: &Build) -> Markup {
    html! {
        span.picture {
            @if build.has_picture {
                img src=(build.path("picture.png")) alt="" loading="lazy";
            } @else if build.has_icon {
                img.icon src=(build.path("icon.png")) alt="";
            }
        }
    }
}

/// Which keys do what.
pub fn keys(build: &Build) -> Markup {
    html! {
        p.keys {
            @if build.facts.has_controls {
                kbd { "Home" } " opens the menu, where Controls lists this game's keys. "
            } @else {
                kbd { "Arrows" } " move, " kbd { "Space" } " is A, " kbd { "X" } " is B, "
                kbd { "Enter" } " is Select and " kbd { "Esc" } " is Cancel. " kbd { "Home" } " opens the menu. "
            }
            kbd { "Tab" } " leaves the game."
        }
    }
}

/// It is hidden until a script needs a name.
pub fn name_form(button: &str) -> Markup {
    html! {
        form #name-form .card hidden {
            label for="name" { "Your name on the boards" }
            div.row {
                input #name name="name" required maxlength="24" autocomplete="nickname";
                button.primary { (button) }
            }
            p.problem role="alert" {}
            p.hint { "There is no password: this browser keeps a secret that proves the name." }
        }
    }
}
