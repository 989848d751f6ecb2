"""From a run to the set of files that a destination wants."""
