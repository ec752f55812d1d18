//! Plays a game's first tick under its rules, so that its owner hears of a slip before a player.

use vitrine_host::{RejectionKind, Verification};

use super::listing::Listing;
use crate::helper::process::Helper;
use crate::helper::protocol::{Answer, Replay, Task};
use crate::settings::Settings;

const SEED: u64 = 1;

/// What seems wrong. It is only a doubt: a value may appear later, and another seed may work.
pub async fn doubt(settings: &Settings, listing: &Listing) -> Option<String> {
    let recording = match listing.start(SEED) {
        Ok(start) => start.into_bytes(),
        Err(why) => return Some(why.error),
    };
    let task = Task::Score(Replay {
        file: settings.build_path(listing.build.hash),
        rules: listing.rules.text.clone().into(),
        recording,
        seed: SEED,
    });
    let mut helper = Helper::start(settings, false).await.ok()?;
    let found: Verification = match helper.ask(&task, settings.deadline).await {
        Ok(Answer::Verdict(Ok(json))) => serde_json::from_str(&json).ok()?,
        Ok(Answer::Verdict(Err(why))) => return Some(why),
        Ok(_) => return None,
        Err(lost) => return Some(format!("in its first tick, {lost}")),
    };
    let Some(rejection) = found.rejection else {
        let score = found.values.get(&listing.scoring()?.value)?;
        return (!score.is_number()).then(|| "at tick 1 its score is not a number".into());
    };
    Some(match rejection.kind {
        RejectionKind::Value if rejection.reason.contains("\"game.state.") => {
            format!("{rejection}; Lua's game.state.NAME has the path game.NAME")
        }
        RejectionKind::Value => format!("at tick 1 {rejection}"),
        _ => rejection.reason,
    })
}
