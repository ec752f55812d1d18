//! What a turn tells the page.

use std::collections::BTreeMap;

use serde::Serialize;
use vitrine_player_core::menu::Page;
use vitrine_runtime::report::ErrorReport;

use super::controls::Devices;
use super::room::RoomState;
use super::sound::Order;
use super::viewer::ViewerState;

/// `page/protocol.d.ts` explains the fields.
#[derive(Default, Serialize)]
pub struct News {
    pub tick: u64,
    pub title: String,
    pub frame: Option<Frame>,
    pub menu: Option<OpenMenu>,
    pub devices: Option<Devices>,
    pub bindings: Option<String>,
    pub chosen: Vec<&'static str>,
    pub log: Vec<String>,
    pub notices: Vec<String>,
    pub saves: BTreeMap<String, Option<String>>,
    pub sounds: Vec<Order>,
    pub viewer: Option<ViewerState>,
    pub room: Option<RoomState>,
    pub resumed: bool,
    pub quit: bool,
    pub failure: Option<ErrorReport>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub size: [u32; 2],
    pub place: [u32; 4],
    pub on_gpu: bool,
}

#[derive(Serialize)]
pub struct OpenMenu {
    rows: Vec<(String, String)>,
    cursor: usize,
    listens: bool,
}

impl From<Page> for OpenMenu {
    fn from(page: Page) -> Self {
        Self {
            rows: page.rows,
            cursor: page.cursor,
            listens: page.is_listening,
        }
    }
}
