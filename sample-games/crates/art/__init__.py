"""Makes the game's models and sounds. Everything is in the game's axes: metres, with +Y up."""
