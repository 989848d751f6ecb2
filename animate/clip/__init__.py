"""From a scene to a Clip, and from a Clip to files."""
