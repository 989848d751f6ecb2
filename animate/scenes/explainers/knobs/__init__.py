"""The parts of the neuron scene: the unit, the turns of its knobs, and where they are shown."""
