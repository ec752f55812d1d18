//! Plays in a window: its events on this thread, the game on another.

mod devices;

use std::sync::Arc;
use std::time::Instant;

use vitrine_host::assets::Image;
use vitrine_host::format::{Pointer, Project};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, Ime, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Icon, Window, WindowId};

use self::devices::{Modes, add_typed, key_at};
use crate::controls::{ControlEvent, Key, Keys, Source};
use crate::pads::Pads;
use crate::player::OWN_TITLE;
use crate::soft_window::SoftWindow;
use crate::{Display, Notes, PlayError, Player, Program, Settings, Viewport};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 40.0;
const ICON_SIDE: u32 = 64;

/// Connects to the desktop.
pub fn connect() -> Result<EventLoop<()>, PlayError> {
    EventLoop::new().map_err(no_window)
}

/// winit's messages begin with a place in its own source.
fn no_window(cause: impl ToString) -> PlayError {
    let cause = cause.to_string();
    let plain = cause
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "));
    PlayError::NoWindow(
        plain
            .map_or(&*cause, |(_, plain)| plain)
            .trim_end_matches('.')
            .into(),
    )
}

pub fn play(
    desktop: EventLoop<()>,
    program: Program,
    settings: Settings,
    notes: &Notes,
) -> Result<(), PlayError> {
    let pads = Pads::open().inspect_err(|error| notes.warn(error));
    let mut app = App {
        waiting: Some((program, settings)),
        open: None,
        result: Ok(()),
        notes,
        pads: pads.ok(),
        keys: Keys::default(),
        events: Vec::new(),
        has_focus: false,
        modes: Modes::default(),
    };
    let ran = desktop.run_app(&mut app);
    app.result.and(ran.map_err(no_window))
}

struct App<'a> {
    waiting: Option<(Program, Settings)>,
    open: Option<(Player, Arc<SoftWindow>)>,
    result: Result<(), PlayError>,
    notes: &'a Notes,
    pads: Option<Pads>,
    keys: Keys,
    events: Vec<ControlEvent>,
    has_focus: bool,
    modes: Modes,
}

fn open(
    desktop: &ActiveEventLoop,
    (program, settings): (Program, Settings),
    notes: &Notes,
) -> Result<(Player, Arc<SoftWindow>), PlayError> {
    let [width, height] = Viewport::first_window(program.resolution());
    let project = program.project();
    let attributes = Window::default_attributes()
        .with_title(project.map_or(OWN_TITLE, |it| &it.manifest.title))
        .with_window_icon(project.and_then(icon))
        .with_inner_size(LogicalSize::new(width, height))
        .with_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
    let window = desktop.create_window(attributes).map_err(no_window)?;
    let window = Arc::new(SoftWindow::new(window));
    let display = Display::window(&window, settings.renderer, notes);
    Ok((Player::start(program, settings, display, notes)?, window))
}

fn icon(project: &Project) -> Option<Icon> {
    let image = Image::decode_icon(project.icon()?).ok()?.squared(ICON_SIDE);
    let rgba = |pixel: &u32| pixel.rotate_left(8).to_be_bytes();
    let samples = image.pixels.iter().flat_map(rgba).collect();
    Icon::from_rgba(samples, ICON_SIDE, ICON_SIDE).ok()
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, desktop: &ActiveEventLoop) {
        let waiting = self.waiting.take();
        match waiting.map(|waiting| open(desktop, waiting, self.notes)) {
            None => {}
            Some(Ok(open)) => self.open = Some(open),
            Some(Err(error)) => {
                self.result = Err(error);
                desktop.exit();
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((player, window)) = &mut self.open else {
            return;
        };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => player.quit(),
            WindowEvent::Resized(size) => player.resize(size.into()),
            WindowEvent::Moved(_) => player.set_screen_rate(screen_rate(&window.window)),
            WindowEvent::RedrawRequested => {
                player.set_screen_rate(screen_rate(&window.window));
                player.redraw();
            }
            WindowEvent::Focused(true) => self.has_focus = true,
            WindowEvent::Focused(false) if self.has_focus => {
                self.has_focus = false;
                self.keys.release_all(&mut self.events);
                player.lose_focus();
            }
            // Synthetic presses are of keys that went down in another window, such as Alt+Tab's.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: true,
                ..
            } if event.state.is_pressed() => {}
            WindowEvent::KeyboardInput { event, .. } => {
                let down = event.state.is_pressed();
                match key_at(event.physical_key).filter(|_| !event.repeat) {
                    Some(Key::F11) if down => {
                        let window = &window.window;
                        let is_windowed = window.fullscreen().is_none();
                        window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
                    }
                    Some(key) => self.keys.set(key, down, &mut self.events),
                    None => {}
                }
                if down {
                    add_typed(&event, &self.keys, &mut self.events);
                }
            }
            WindowEvent::Ime(Ime::Commit(text)) => {
                let typed = |character| ControlEvent::typed(Source::Screen, character);
                self.events.extend(text.chars().map(typed));
            }
            WindowEvent::CursorMoved { position, .. } => player.move_pointer(position.into()),
            WindowEvent::MouseInput { state, button, .. } => {
                let bit = match button {
                    MouseButton::Left => Pointer::LEFT,
                    MouseButton::Right => Pointer::RIGHT,
                    MouseButton::Middle => Pointer::MIDDLE,
                    _ => return,
                };
                player.pointer_button(bit, state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => player.turn_wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                MouseScrollDelta::PixelDelta(moved) => moved.y / PIXELS_A_NOTCH,
            }),
            _ => {}
        }
        self.events
            .drain(..)
            .for_each(|event| player.control(event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some((player, _))) = (event, &self.open)
            && let Some(by) = self.modes.motion(delta)
        {
            player.move_mouse(by);
        }
    }

    fn about_to_wait(&mut self, desktop: &ActiveEventLoop) {
        let Some((player, window)) = &mut self.open else {
            return;
        };
        if let Some(pads) = &mut self.pads {
            pads.poll(&mut self.events);
        }
        self.events
            .drain(..)
            .for_each(|event| player.control(event));
        let captures = self.has_focus && player.captures();
        self.modes.set_capture(&window.window, captures, self.notes);
        self.modes.set_typing(&window.window, player.is_typing());
        if let Some(title) = player.new_title() {
            window.window.set_title(title);
        }
        if window.open_if_wanted() {
            player.redraw();
        }
        desktop.set_control_flow(ControlFlow::WaitUntil(Instant::now() + Player::POLL_EVERY));
        if let Some(result) = player.poll() {
            // A surface must go before the connection to the desktop does.
            (self.result, self.open) = (result, None);
            desktop.exit();
        }
    }

    /// After Cmd+Q, macOS ends the process as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some((player, _window)) = self.open.take() {
            self.result = player.end();
        }
    }
}

fn screen_rate(window: &Window) -> Option<f32> {
    let millihertz = window.current_monitor()?.refresh_rate_millihertz()?;
    Some(millihertz as f32 / 1000.0).filter(|rate| (10.0..=1000.0).contains(rate))
}
