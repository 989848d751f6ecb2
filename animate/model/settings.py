"""`run.settings`: a run's facts as one read-only mapping, for users to look through."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from animate.model.parts import Parts


def settings_of(run: Parts) -> Mapping[str, Any]:
    data = run.data
    facts = {name: value for name, value in vars(run.about).items() if value is not None}
    facts |= {name: list(value) for name, value in facts.items() if isinstance(value, tuple)}
    facts |= {
        "diverged": run.about.diverged,
        "xlabel": ", ".join(each.name for each in data.inputs),
        "ylabel": data.output.name,
        "dates": data.inputs[0].dates,
        "skipped": data.skipped,
        "noise": data.noise,
    }
    if run.history and len(data.inputs) == 1:
        scaling = run.history.scaling
        x_mean, x_spread = scaling.x_mean.item(), scaling.x_spread.item()
        facts["scale"] = [x_mean, x_spread, scaling.y_mean, scaling.y_spread]
    return MappingProxyType(facts)
