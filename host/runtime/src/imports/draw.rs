//! The functions of `draw` that ask about the frame.

use super::call::misuse;
use super::declare::imports;
use crate::cost;
use crate::wit::Camera;

const INTERFACE: &str = "draw";

imports!(
    fn frame_size(call: Call) -> (u32, u32) {
        call.on_stage(|_, stage| Ok((stage.frame.width, stage.frame.height)))
    }

    fn has_display(call: Call) -> bool {
        call.on_stage(|_, stage| Ok(stage.has_display))
    }

    fn camera(call: Call) -> Camera {
        call.on_stage(|_, stage| Ok(stage.frame.view.camera))
    }

    fn stats(call: Call) -> (u64, u64, u64) {
        // Each call may make the next new glyph copy its page.
        const MOST_CALLS: u32 = 8;
        call.on_stage(|call, stage| {
            stage.times_counted += 1;
            if stage.times_counted > MOST_CALLS {
                return Err(misuse(format!(
                    "a frame may ask at most {MOST_CALLS} times; keep the answer"
                )));
            }
            call.charge(stage.queue.items(), cost::COUNTED)?;
            let counts = stage.queue.count(&mut stage.frame);
            Ok((counts.draws, counts.instances, counts.culled))
        })
    }
);
