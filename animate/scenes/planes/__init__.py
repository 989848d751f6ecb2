"""The scenes of classes and of several inputs: of every run that is not a curve of one input."""

PLANES = {
    "fit": "animate.scenes.planes.fit:Fit",
    "units": "animate.scenes.planes.units:Units",
    "buildup": "animate.scenes.planes.buildup:Buildup",
    "centres": "animate.scenes.planes.centres:Centres",
    "network": "animate.scenes.planes.network:Network",
    "space": "animate.scenes.planes.space:Space",
}
