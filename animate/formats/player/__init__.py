"""The parts of the player. Python lays out and packs every frame; the scripts paint and play."""
