"""What can be shown of a run. Each scene's module is imported only when it is drawn."""

SCENES = {
    "fit": "animate.scenes.fit:Fit",
    "loss": "animate.scenes.loss:Loss",
    "units": "animate.scenes.units:Units",
    "buildup": "animate.scenes.buildup:Buildup",
    "centres": "animate.scenes.centres:Centres",
    "network": "animate.scenes.network:Diagram",
    "landscape": "animate.scenes.landscape:Landscape",
    "overview": "animate.scenes.overview:Overview",
}
