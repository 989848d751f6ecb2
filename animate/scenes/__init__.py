"""What can be shown of a run. Each scene's module is imported only when it is drawn.

These are the scenes of a curve. For other runs, `planes.PLANES` has its own under the same names.
"""

SCENES = {
    "fit": "animate.scenes.curves.fit:Fit",
    "loss": "animate.scenes.loss:Loss",
    "units": "animate.scenes.curves.units:Units",
    "buildup": "animate.scenes.curves.buildup:Buildup",
    "centres": "animate.scenes.curves.centres:Centres",
    "network": "animate.scenes.curves.network:Diagram",
    "space": "animate.scenes.planes.space:Space",
    "landscape": "animate.scenes.landscape:Landscape",
    "overview": "animate.scenes.overview:Overview",
    "neuron": "animate.scenes.explainers.neuron:Neuron",
    "story": "animate.scenes.explainers.story:Story",
    "backprop": "animate.scenes.explainers.backprop:Backprop",
}

# Compared runs get a panel each, except in these.
COMPARED = {
    "loss": "animate.scenes.compare:Losses",
    "overview": "animate.scenes.compare:Both",
    "landscape": "animate.scenes.race:race_or_panels",
}
