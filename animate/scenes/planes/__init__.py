"""The scenes of classes and of several inputs: of every run that is not a curve of one input."""

PLANES = {"fit": "animate.scenes.planes.fit:Fit", "units": "animate.scenes.planes.units:Units"}
