"""The parts of the backprop scene: its numbers, its equations, and where they are written."""
