"""The parts of the story scene: its script, the tiles of the neurons, and the large picture."""
