use std::{error::Error, thread};

use vitrine_host::{Game, Input, Options, Shot, Start, Studio, format::Button};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// Plays a game from four seeds at once, and gives a PNG of each run.
pub fn explore(wasm: &[u8]) -> Result<Vec<Vec<u8>>> {
    let game = &Game::load(wasm, &Options::default())?;
    thread::scope(|scope| {
        let runs = [1, 2, 3, 4].map(|seed| scope.spawn(move || play(game, seed)));
        runs.into_iter().map(|run| run.join().unwrap()).collect()
    })
}

fn play(game: &Game, seed: u64) -> Result<Vec<u8>> {
    let mut run = game.start(&Start {
        seed,
        ..game.default_start()
    })?;
    let beginning = run.snapshot()?;

    let mut input = Input::default();
    input.players[0].held = Button::Right.bit();
    for _ in 0..60 {
        run.step(&input)?;
        for event in run.world().events().iter() {
            println!("tick {}: {}", run.tick(), event.to_json());
        }
    }
    for entity in run.world().entities() {
        println!("{} is at {:?}", entity.name(), entity.world_position());
    }

    run.restore(&beginning)?;
    let mut studio = Studio::new(1);
    let picture = studio.shoot(&mut run, &Shot::new(320, 240))?;
    Ok(picture.image.encode_png())
}
